// A board that was read from a screenshot, while the user checks it.
//
// The draft's cells are always those of the screenshot, and say which tile each piece is. A picture is checked the
// other way round, as a layout, which says which piece belongs in each place.

import { type Cells, dimensionsOf } from "../library";
import type { StoredImage } from "../pieces";
import { type Layout, type Pair, rolled, swapped } from "../vision/layout";
import type { Given, Kind, Reading } from "../vision/reading";
import { type Draft, type Entry, isComplete, isUnsolvable, nextDraft, tilesIn, withDraft } from "./entry";
import { same } from "./moves";

/** All that a reading starts from. */
export interface Request {
  image: StoredImage;
  /** What shows the finished picture, which may be the same image. */
  finished?: StoredImage;
  given: Given;
}

/** What a draft keeps of its screenshot. */
export interface Screenshot
  extends Request, Pick<Reading, "frame" | "kind" | "doubtful" | "suspects" | "twins" | "finishedAt"> {
  /** The board, straightened. */
  board: StoredImage;
  /** The cells as they were read, before any correction. */
  read: Cells;
  /** The number that no tile has, unless it is the last. A picture's pieces are numbered by their places. */
  missing?: number;
}

/** The tiles in order, with the gap in the place of the missing number. */
export const inOrder = (count: number, missing: number): Cells =>
  Array.from({ length: count }, (_, place) => (place + 1 < missing ? place + 1 : place + 1 > missing ? place : 0));

/** Whether the screenshot settles the goal. Numbers with the last one missing may have any. */
export const hasOwnGoal = ({ screenshot }: Draft): boolean =>
  screenshot?.kind === "picture" || screenshot?.missing !== undefined;

export const isAssembled = (draft: Draft): boolean => draft.screenshot?.kind === "picture" && isComplete(draft);

export const layoutOf = ({ goal, cells }: Draft): Layout => goal.map((tile) => cells.indexOf(tile));

/** An empty draft over a screenshot, whose gap belongs in the place of a number. */
function emptyOver(before: Draft, screenshot: Screenshot, gapNumber: number): Draft {
  const { columns, rows } = screenshot.frame;
  const count = columns * rows;
  const missing = gapNumber < count ? gapNumber : undefined;
  const draft = {
    ...nextDraft(before, dimensionsOf(`${columns}x${rows}`).shape),
    screenshot: { ...screenshot, missing },
  };
  return hasOwnGoal(draft) ? { ...draft, goal: inOrder(count, gapNumber), isGoalBorrowed: true } : draft;
}

function laidOut(before: Draft, screenshot: Screenshot, layout: Layout, gap: number): Draft {
  const gapNumber = layout.indexOf(gap) + 1;
  const tiles = inOrder(layout.length, gapNumber);
  return {
    ...emptyOver(before, screenshot, gapNumber),
    cells: layout.map((_, cell) => tiles[layout.indexOf(cell)] ?? 0),
  };
}

export function withReading(entry: Entry, request: Request, reading: Reading, board: StoredImage): Entry {
  const { layout, gap, frame, kind, doubtful, suspects, twins, finishedAt } = reading;
  const screenshot = { ...request, frame, kind, doubtful, suspects, twins, finishedAt, board, read: [] };
  const draft = laidOut(entry.draft, screenshot, layout, gap);
  return withDraft(entry, { ...draft, screenshot: { ...(draft.screenshot ?? screenshot), read: draft.cells } });
}

/** Drops the reading, so that the user can tap 1, 2, 3 on their screenshot. */
export function byHand(entry: Entry, kind: Kind, gapNumber: number): Entry {
  const { screenshot } = entry.draft;
  if (!screenshot) return entry;
  return withDraft(entry, emptyOver(entry.draft, { ...screenshot, kind, doubtful: [] }, gapNumber));
}

function rearranged(entry: Entry, change: (layout: Layout, screenshot: Screenshot) => Layout): Entry {
  const { draft } = entry;
  if (!draft.screenshot || !isAssembled(draft)) return entry;
  const layout = change(layoutOf(draft), draft.screenshot);
  return withDraft(entry, laidOut(draft, draft.screenshot, layout, draft.cells.indexOf(0)));
}

export const rolledBy = (entry: Entry, right: number, down: number): Entry =>
  rearranged(entry, (layout, { frame }) => rolled(layout, frame, right, down));

/** The first tap on a picture chooses a piece, or the gap, and the second swaps their places. */
export function pieceTapped(entry: Entry, cell: number): Entry {
  const { chosen } = entry;
  if (!chosen || !("cell" in chosen)) return { ...entry, chosen: { cell } };
  return rearranged(entry, (layout) => swapped(layout, [chosen.cell, cell]));
}

const isAsRead = ({ cells, screenshot }: Draft, cell: number): boolean => cells[cell] === screenshot?.read[cell];

/** Such a draft holds no work of the user's. */
export const isUnchanged = ({ cells, screenshot }: Draft): boolean => same(cells, screenshot?.read ?? []);

/** The tiles to mark: the two to swap if the reading cannot be solved, or else those in doubt and not changed since. */
export function tilesToCheck(draft: Draft): number[] {
  if (!draft.screenshot) return [];
  if (isUnsolvable(draft)) return tilesToSwap(draft);
  return draft.cells.filter((_, cell) => draft.screenshot?.doubtful.includes(cell) && isAsRead(draft, cell));
}

/**
 * The swap that makes an unsolvable board solvable. Any does, so it is of the likeliest two to have been misread, of
 * those that the user has not changed. With no screenshot it is of the last two, which disturbs the board least.
 */
export function tilesToSwap(draft: Draft): Pair {
  const pairs = draft.screenshot?.suspects.filter((pair) => !tilesIn(draft, pair).includes(0)) ?? [];
  const suspects = pairs.find((pair) => pair.every((cell) => isAsRead(draft, cell))) ?? pairs[0];
  const [first = 0, second = 0] = suspects
    ? tilesIn(draft, suspects)
    : draft.cells.filter((tile) => tile > 0).slice(-2);
  return [first, second];
}

/** The request that reads a screenshot again, with something more given. Its frame stays. */
export function again({ image, finished, given, frame, finishedAt }: Screenshot, change: Given): Request {
  return { image, finished, given: { ...given, frame, finishedAt, ...change } };
}

/** The request that matches the pieces against another finished picture, or against none. */
export function withFinished(screenshot: Screenshot, finished?: StoredImage): Request {
  return { ...again(screenshot, { kind: "picture", finishedAt: undefined }), finished };
}
