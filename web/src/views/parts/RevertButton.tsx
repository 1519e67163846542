// The Undo of a notice that says that work was replaced.

import type { VNode } from "preact";

import { Button } from "./Button";
import type { ViewProps } from "./props";

export function RevertButton({ state: { notice }, dispatch }: ViewProps): VNode | null {
  const work = notice?.replaced;
  if (!work) return null;
  return (
    <Button class="revert" onPress={() => dispatch({ type: "revert", work })}>
      Undo
    </Button>
  );
}
