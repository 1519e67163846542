// A picture as it was put together, for the user to check and rearrange.

import type { VNode } from "preact";

import { readAgain } from "../../services/screenshots";
import { puzzleOf } from "../../state/entry";
import { again, inOrder, layoutOf, tilesToCheck } from "../../state/screenshot";
import { boardEntry } from "../../state/state";
import { Board, type Mark } from "./Board";
import { Button } from "./Button";
import type { ViewProps } from "./props";
import { useKeys } from "./useKeys";

export function Assembled({ state, dispatch }: ViewProps): VNode {
  const { draft, chosen } = boardEntry(state);
  const { screenshot } = draft;
  const puzzle = puzzleOf(draft);
  const layout = layoutOf(draft);
  const held = chosen && "cell" in chosen ? chosen.cell : undefined;
  // Here a piece is named by its cell in the screenshot. That never changes, so it slides when it changes places.
  const names = inOrder(layout.length, draft.cells.indexOf(0) + 1);
  const nameIn = (cell: number): number => names[cell] ?? 0;
  const marks = tilesToCheck(draft).map((tile): Mark => ({
    tile: nameIn(draft.cells.indexOf(tile)),
    tone: "doubtful",
  }));

  const roll = (right: number, down: number): void => dispatch({ type: "roll", right, down });
  useKeys({
    ArrowLeft: () => roll(-1, 0),
    ArrowRight: () => roll(1, 0),
    ArrowUp: () => roll(0, -1),
    ArrowDown: () => roll(0, 1),
  });
  return (
    <>
      <Board
        target={{ ...puzzle, pieces: puzzle.pieces && { ...puzzle.pieces, cells: names, missing: undefined } }}
        cells={layout.map(nameIn)}
        marks={held === undefined ? marks : [{ tile: nameIn(held), tone: "chosen" }, ...marks]}
        mood="assembled"
        onPush={(place) => dispatch({ type: "tapPiece", cell: layout[place] ?? 0 })}
        onRoll={roll}
      />
      <div class="strip">
        {screenshot && held !== undefined && nameIn(held) > 0 ? (
          <Button class="soft" onPress={() => readAgain(again(screenshot, { gap: held }), dispatch)}>
            This is no piece, but my gap
          </Button>
        ) : (
          <p class="tip">If the picture is off to one side, drag it into place.</p>
        )}
      </div>
    </>
  );
}
