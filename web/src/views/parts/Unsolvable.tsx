// What Play and Solve say of a board that cannot reach its goal, as one from a link may not.

import type { VNode } from "preact";

import { UNSOLVABLE } from "../../words/notices";
import type { Verdict } from "../../words/verdict";
import { Button } from "./Button";
import type { ViewProps } from "./props";

export const UNSOLVABLE_STATUS: Verdict = { title: "Is the copy right?", detail: UNSOLVABLE, tone: "bad" };

export function CorrectButton({ dispatch }: ViewProps): VNode {
  return (
    <Button class="soft" icon="pencil" onPress={() => dispatch({ type: "enterGame" })}>
      Correct the board
    </Button>
  );
}
