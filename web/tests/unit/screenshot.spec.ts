// What becomes of a reading, while the user checks it and after.

import { expect, test } from "@playwright/test";

import { inOurNumbers, inTheirNumbers, lookOf } from "../../src/pieces";
import type { Action } from "../../src/state/actions";
import { wantedJob } from "../../src/state/job";
import { layoutOf, tilesToCheck } from "../../src/state/screenshot";
import { boardEntry, firstVisit, type State } from "../../src/state/state";
import type { Reading } from "../../src/vision/reading";
import { aboutGoal } from "../../src/words/entering";
import { after, entering, readAs, reverting, tap } from "./setup";

const DONE: Action = { type: "finishEntry" };
/** One move from solved, and the same with its first two pieces swapped. */
const [SOLVABLE, UNSOLVABLE] = [
  [0, 1, 2, 3, 5, 4],
  [1, 0, 2, 3, 5, 4],
];

const reading = (layout: number[], rest: Partial<Reading> = {}) =>
  after(firstVisit(), readAs({ columns: 3, rows: 2 }, layout, 4, rest));
const draftOf = (state: State) => boardEntry(state).draft;

test("nothing is solved until the reading has been seen", () => {
  const shown = reading(SOLVABLE);
  expect(shown.screen).toBe("enter");
  expect(wantedJob(shown)).toBeUndefined();
  expect(after(shown, DONE).game.puzzle).toMatchObject({ start: [1, 2, 3, 4, 0, 5], goal: [1, 2, 3, 4, 5, 0] });
});

test("a screenshot that replaces a half-entered board can be undone", () => {
  const begun = after(entering("3x3"), tap(4), tap(2));
  const replaced = after(begun, readAs({ columns: 3, rows: 2 }, SOLVABLE, 4));
  expect(draftOf(reverting(replaced))).toEqual(draftOf(begun));
});

test("where the 2 is missing, the gap belongs second and the tiles keep their numbers", () => {
  const { puzzle } = after(reading([0, 4, 2, 3, 1, 5], { kind: "numbers" }), DONE).game;
  expect(puzzle).toMatchObject({ start: [1, 4, 2, 3, 0, 5], goal: [1, 0, 2, 3, 4, 5] });
  expect(lookOf(puzzle).names).toEqual(["1", "3", "4", "5", "6"]);
  expect(inTheirNumbers("1 2 5", puzzle.pieces)).toBe("1 3 6");
  // The missing number must not pass for a tile.
  expect(inOurNumbers("1 3 06 2 7", puzzle.pieces)).toBe("1 2 5 6 7");
});

test("a swap with the gap, or a roll, moves the gap's place and leaves the gap in its cell", () => {
  const swapped = after(reading(SOLVABLE), { type: "tapPiece", cell: 0 }, { type: "tapPiece", cell: 4 });
  expect(layoutOf(draftOf(swapped))).toEqual([4, 1, 2, 3, 5, 0]);
  expect(draftOf(swapped)).toMatchObject({ cells: [5, 1, 2, 3, 0, 4], goal: [0, 1, 2, 3, 4, 5] });
  const rolled = after(reading(SOLVABLE), { type: "roll", right: 0, down: 1 });
  expect(draftOf(rolled)).toMatchObject({ cells: [3, 4, 5, 1, 0, 2], goal: [1, 2, 0, 3, 4, 5] });
});

test("the next board does not take a picture's goal", () => {
  const next = after(reading([0, 4, 2, 3, 1, 5]), DONE, { type: "enterAfresh" });
  expect(draftOf(next)).toEqual({ shape: "3x2", goal: [1, 2, 3, 4, 5, 0], cells: [0, 0, 0, 0, 0, 0] });
});

test("a doubtful tile is marked until the user changes it", () => {
  const shown = reading(SOLVABLE, { kind: "numbers", doubtful: [0, 3] });
  expect(tilesToCheck(draftOf(shown))).toEqual([1, 4]);
  expect(tilesToCheck(draftOf(after(shown, tap(0), tap(1), tap(1), tap(2))))).toEqual([4]);
});

test("an unsolvable reading marks its likeliest two pieces, and swaps them only when asked", () => {
  const shown = reading(UNSOLVABLE, { suspects: [[0, 1]] });
  expect(tilesToCheck(draftOf(shown))).toEqual([2, 1]);
  expect(after(shown, DONE)).toMatchObject({ screen: "enter", sheet: "unsolvable" });
  expect(after(shown, { type: "swapSuspects" }, DONE).game.puzzle.start).toEqual([1, 2, 3, 4, 0, 5]);
});

test("two pieces that look the same take the order that can be solved", () => {
  for (const layout of [SOLVABLE, UNSOLVABLE]) {
    const solving = after(reading(layout, { twins: [0, 1] }), DONE);
    expect(solving).toMatchObject({ screen: "solve", game: { puzzle: { start: [1, 2, 3, 4, 0, 5] } } });
  }
});

test("a second screenshot replaces a reading without a word, unless the user has corrected that", () => {
  const second = readAs({ columns: 3, rows: 2 }, UNSOLVABLE, 4);
  expect(after(reading(SOLVABLE), second).notice).toBeUndefined();
  expect(after(reading(SOLVABLE), { type: "roll", right: 1, down: 0 }, second).notice?.replaced).toBeDefined();
});

test("a reading of numbers says its goal, also one that was chosen for an earlier board", () => {
  const numbers = readAs({ columns: 3, rows: 2 }, SOLVABLE, 4, { kind: "numbers" });
  const chosen = after(entering("3x2"), { type: "setGoal", goal: [0, 1, 2, 3, 4, 5] });
  expect(aboutGoal(draftOf(after(firstVisit(), numbers)))).toContain("“Gap last”");
  expect(aboutGoal(draftOf(after(chosen, numbers)))).toContain("“Gap first”");
});
