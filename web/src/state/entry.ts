// Copying a real puzzle, or a goal, into the page.

import { type Cells, isSolvable, type Puzzle } from "../library";
import { type Pair, swapped } from "../vision/layout";
import { goalIn, type Target, usualGoal } from "./goals";
import type { Screenshot } from "./screenshot";

/** A board as far as it has been entered. Each cell that has no tile yet holds 0. */
export interface Draft extends Target {
  cells: Cells;
  /** Whether the goal came with this board, or as its cure, so that the next board does not take it. */
  isGoalBorrowed?: boolean;
  screenshot?: Screenshot;
}

/** A cell of the board or a tile of the rack, which waits for a second tap. */
export type Choice = { cell: number } | { tile: number };

export interface Entry {
  draft: Draft;
  /** The drafts that Undo goes back to. */
  earlier: Draft[];
  chosen?: Choice;
  /** Whether the draft, as it is now, has become a game. */
  isUsed?: boolean;
}

/** Undo reaches back through a whole entry of the largest shape, with its corrections. */
const MAX_UNDO_STEPS = 128;

const emptyDraft = ({ shape, goal }: Target): Draft => ({ shape, goal, cells: goal.map(() => 0) });
export const newEntry = (target: Target): Entry => ({ draft: emptyDraft(target), earlier: [] });
export const isEmpty = ({ cells }: Draft): boolean => cells.every((tile) => tile === 0);

/** Of two pieces that look the same, either may be either, so they take the order that can be solved. */
export function puzzleOf(draft: Draft): Puzzle {
  const { shape, cells, goal, screenshot } = draft;
  const puzzle = { shape, start: cells, goal };
  if (!screenshot) return puzzle;
  const { kind, board, missing, twins } = screenshot;
  const start = twins && isComplete(draft) && !isSolvable(puzzle) ? swapped(cells, tilesIn(draft, twins)) : cells;
  return { ...puzzle, start, pieces: { kind, image: board, cells: start, missing } };
}

export const tilesIn = ({ cells }: Draft, [first, second]: Pair): Pair => [cells[first] ?? 0, cells[second] ?? 0];

/** The lowest tile that is not on the board. A draft with none is complete. */
export function nextTile({ cells }: Draft): number | undefined {
  return [...cells.keys()].find((tile) => tile > 0 && !cells.includes(tile));
}

export const isComplete = (draft: Draft): boolean => nextTile(draft) === undefined;
export const isUnsolvable = (draft: Draft): boolean => isComplete(draft) && !isSolvable(puzzleOf(draft));

/** Every change goes through here, so Undo takes back any. */
export function withDraft(entry: Entry, draft: Draft): Entry {
  if (JSON.stringify(draft) === JSON.stringify(entry.draft)) return { ...entry, chosen: undefined };
  return { draft, earlier: [...entry.earlier, entry.draft].slice(-MAX_UNDO_STEPS) };
}

const withCells = (entry: Entry, cells: Cells): Entry => withDraft(entry, { ...entry.draft, cells });

export function withGoal(entry: Entry, goal: Cells, isGoalBorrowed: boolean): Entry {
  return withDraft(entry, { ...entry.draft, goal, isGoalBorrowed: isGoalBorrowed || undefined });
}

/** The empty draft for the board after this one. It keeps a goal that the user has chosen. */
export function nextDraft(draft: Draft, shape = draft.shape): Draft {
  return emptyDraft({ shape, goal: draft.isGoalBorrowed ? usualGoal(shape) : goalIn(shape, draft) });
}

export const emptied = (entry: Entry, shape?: string): Entry => withDraft(entry, nextDraft(entry.draft, shape));

export function undone(entry: Entry): Entry {
  return { draft: entry.earlier.at(-1) ?? entry.draft, earlier: entry.earlier.slice(0, -1) };
}

export const resized = (entry: Entry, shape: string): Entry =>
  shape === entry.draft.shape ? entry : emptied(entry, shape);

/** Puts a tile in a cell. The tile that was there takes its old place, or goes back to the rack. */
function placed(entry: Entry, tile: number, cell: number): Entry {
  const { cells } = entry.draft;
  const displaced = cells[cell] ?? 0;
  return withCells(
    entry,
    cells.map((held, at) => (at === cell ? tile : held === tile ? displaced : held)),
  );
}

/** The tile that the user has chosen, on the board or in the rack. */
export function chosenTile({ draft, chosen }: Entry): number | undefined {
  return chosen && ("tile" in chosen ? chosen.tile : draft.cells[chosen.cell]);
}

/**
 * The tile that the page asks for: one chosen in the rack, or else the lowest that is missing. A tile chosen on the
 * board does not take its turn, since that tap may have been a slip.
 */
export function askedTile({ draft, chosen }: Entry): number | undefined {
  return chosen && "tile" in chosen ? chosen.tile : nextTile(draft);
}

export function tapped(entry: Entry, choice: Choice): Entry {
  const { draft, chosen } = entry;
  if (JSON.stringify(choice) === JSON.stringify(chosen)) return { ...entry, chosen: undefined };
  if ("tile" in choice) {
    return chosen && "cell" in chosen ? placed(entry, choice.tile, chosen.cell) : { ...entry, chosen: choice };
  }
  const tile = askedTile(entry) ?? chosenTile(entry);
  const isFilled = draft.cells[choice.cell] !== 0;
  // Only a tile that the user has chosen takes the place of another.
  if (tile && (!isFilled || tile === chosenTile(entry))) return placed(entry, tile, choice.cell);
  return isFilled ? { ...entry, chosen: choice } : entry;
}

export function withoutChosen(entry: Entry): Entry {
  return withCells(
    entry,
    entry.draft.cells.map((tile) => (tile === chosenTile(entry) ? 0 : tile)),
  );
}

export const withSwap = (entry: Entry, tiles: Pair): Entry => withCells(entry, swapped(entry.draft.cells, tiles));
