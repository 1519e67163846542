// The board of the game, at some position, with tiles that slide.

import type { VNode } from "preact";

import { type Cells, dimensionsOf, movable, type Moves, pushed } from "../../library";
import type { State } from "../../state/state";
import { Board, type Mark } from "./Board";

const ABOUT_LAYERS =
  "The outlined tiles can move. A tile changes layers when the gap is in the same spot of the next one.";

interface Props {
  state: State;
  cells: Cells;
  marks: Mark[];
  isWon?: boolean;
  /** Without it, no tile slides. */
  onSlide?: (tiles: Moves) => void;
  /** Is told of a tap on a tile that cannot slide. */
  onMiss?: () => void;
}

export function GameBoard({ state: { game, picture }, cells, marks, isWon, onSlide, onMiss }: Props): VNode {
  const { shape } = game.puzzle;
  const pushedFrom = (cell: number): Moves => (onSlide ? pushed(shape, cells, cell) : []);
  const push = (cell: number): void => {
    const tiles = pushedFrom(cell);
    if (tiles.length > 0) onSlide?.(tiles);
    else if (onSlide && cells[cell] !== 0) onMiss?.();
  };
  // In layers, a tile that is next to the gap need not look it.
  const hasLayers = dimensionsOf(shape).depth > 1;
  const outlined = hasLayers && !isWon ? movable(shape, cells) : [];
  return (
    <Board
      target={game.puzzle}
      cells={cells}
      marks={[...marks, ...outlined.map((tile): Mark => ({ tile, tone: "movable" }))]}
      picture={picture}
      mood={isWon ? "won" : undefined}
      caption={hasLayers ? ABOUT_LAYERS : undefined}
      pushedFrom={pushedFrom}
      onPush={push}
    />
  );
}
