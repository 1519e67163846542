// The ways out when an entered board cannot reach its goal, the likeliest first.

import type { VNode } from "preact";

import { isSolvable } from "../../library";
import { isPicture, lookOf } from "../../pieces";
import { puzzleOf } from "../../state/entry";
import { hasOwnGoal, tilesToSwap } from "../../state/screenshot";
import { boardEntry } from "../../state/state";
import { goalLabel, tileName } from "../../words/terms";
import { Button } from "../parts/Button";
import { MiniBoard } from "../parts/MiniBoard";
import { Piece } from "../parts/Piece";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

export function UnsolvableSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { draft } = boardEntry(state);
  const { screenshot } = draft;
  const look = lookOf(puzzleOf(draft));
  const otherGoals = (hasOwnGoal(draft) ? [] : look.goals)
    .map(({ cells }) => ({ ...draft, goal: cells }))
    .filter((other) => isSolvable(puzzleOf(other)));
  const tiles = tilesToSwap(draft);
  const names = tiles.map((tile) => tileName(look, tile)).join(" and ");
  // A misreading is mended on the page alone, and a board that was copied right on the puzzle too.
  const swap = (
    <Button class="soft" onPress={() => dispatch({ type: screenshot ? "swapSuspects" : "repair" })}>
      Swap {isPicture(look) ? "these two" : names}
      {isPicture(look) && tiles.map((tile) => <Piece look={look} tile={tile} />)}
    </Button>
  );
  const copy = screenshot ? "the reading" : "your copy";
  return (
    <Sheet {...props} title="This board can’t be solved">
      <div class="group">
        <p>Check {copy} first: most likely, two tiles are swapped.</p>
        <Button class="main" onPress={() => dispatch({ type: "open" })}>
          {screenshot ? "Check the reading" : "Check my copy"}
        </Button>
        {screenshot && swap}
      </div>
      <div class="group">
        <p class="tip">
          If {copy} is right, your puzzle has another goal, or two of its tiles must be lifted out and swapped.
        </p>
        {otherGoals.map((target) => (
          <Button class="soft" onPress={() => dispatch({ type: "borrowGoal", goal: target.goal })}>
            <MiniBoard shape={target.shape} cells={target.goal} />
            Take the goal “{goalLabel(target)}”
          </Button>
        ))}
        {!screenshot && swap}
      </div>
    </Sheet>
  );
}
