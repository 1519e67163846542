// The ways out when an entered board cannot reach its goal, the likeliest first.

import type { VNode } from "preact";

import { dimensionsOf, isSolvable } from "../../library";
import { puzzleOf, tilesToSwap } from "../../state/entry";
import { boardEntry } from "../../state/state";
import { goalLabel, tileName } from "../../words/terms";
import { Button } from "../parts/Button";
import { MiniBoard } from "../parts/MiniBoard";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

export function UnsolvableSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { draft } = boardEntry(state);
  const dimensions = dimensionsOf(draft.shape);
  const reachable = dimensions.goals
    .map(({ cells }) => ({ ...draft, goal: cells }))
    .filter((other) => isSolvable(puzzleOf(other)));
  const [first, second] = tilesToSwap(draft).map((tile) => tileName(dimensions, tile));
  return (
    <Sheet {...props} title="This board can’t be solved">
      <div class="group">
        <p>Check your copy first: most likely, two tiles are swapped.</p>
        <Button class="main" onPress={() => dispatch({ type: "open" })}>
          Check my copy
        </Button>
      </div>
      <div class="group">
        <p class="tip">
          If the copy is right, your puzzle has another goal, or two of its tiles must be lifted out and swapped.
        </p>
        {reachable.map((target) => (
          <Button class="soft" onPress={() => dispatch({ type: "borrowGoal", goal: target.goal })}>
            <MiniBoard shape={target.shape} cells={target.goal} />
            Take the goal “{goalLabel(target)}”
          </Button>
        ))}
        <Button class="soft" onPress={() => dispatch({ type: "repair" })}>
          Swap {first} and {second}
        </Button>
      </div>
    </Sheet>
  );
}
