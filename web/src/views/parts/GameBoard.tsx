// The board of the game, at some position, with tiles that slide.

import type { VNode } from "preact";

import { type Cells, type Moves, pushed } from "../../library";
import type { State } from "../../state/state";
import { Board, type Mark } from "./Board";

interface Props {
  state: State;
  cells: Cells;
  marks: Mark[];
  isWon?: boolean;
  /** Whether some tiles may slide. Without it, any may that are in line with the gap. */
  allows?: (tiles: Moves) => boolean;
  onSlide: (tiles: Moves) => void;
}

export function GameBoard({ state: { game, picture }, cells, marks, isWon, allows, onSlide }: Props): VNode {
  const pushedFrom = (cell: number): Moves => {
    const tiles = pushed(game.puzzle.shape, cells, cell);
    return !allows || allows(tiles) ? tiles : [];
  };
  const push = (cell: number): void => {
    const tiles = pushedFrom(cell);
    if (tiles.length > 0) onSlide(tiles);
  };
  return (
    <Board
      target={game.puzzle}
      cells={cells}
      marks={marks}
      picture={picture}
      mood={isWon ? "won" : undefined}
      pushedFrom={pushedFrom}
      onPush={push}
    />
  );
}
