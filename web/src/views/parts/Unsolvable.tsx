// What Play and Solve offer for a board that cannot reach its goal, as one from a link may not.

import type { VNode } from "preact";

import { Button } from "./Button";
import type { ViewProps } from "./props";

export function CorrectButton({ dispatch }: ViewProps): VNode {
  return (
    <Button class="soft" icon="pencil" onPress={() => dispatch({ type: "enterGame" })}>
      Correct the board
    </Button>
  );
}
