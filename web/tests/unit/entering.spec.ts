// Entering a board, and which board each screen then means.

import { expect, test } from "@playwright/test";

import type { Action } from "../../src/state/actions";
import { shownAnswer } from "../../src/state/answers";
import { goalName } from "../../src/state/goals";
import { toHash } from "../../src/state/link";
import { orderOf } from "../../src/state/playing";
import { boardEntry, firstVisit, type State } from "../../src/state/state";
import { THREE_AWAY } from "../user";
import { after, entering, near, pasting, reverting, searched, show, slide, tap, visit } from "./setup";

const DONE: Action = { type: "finishEntry" };
const GAP_FIRST = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const entered = (text: string) => pasting(entering("3x3"), text);
const goalOf = (state: State) => goalName(boardEntry(state).draft);

test("a tile is corrected by a swap, from the rack, or by taking it off", () => {
  const full = after(entering("2x2"), tap(0), tap(1), tap(2));
  const cells = (...actions: Action[]) => after(full, ...actions).entry?.draft.cells;
  expect(cells(tap(0), tap(2))).toEqual([3, 2, 1, 0]);
  expect(cells(tap(0), tap(3))).toEqual([0, 2, 3, 1]);
  expect(cells(tap(0), { type: "tap", choice: { tile: 2 } })).toEqual([2, 1, 3, 0]);
  expect(cells(tap(1), { type: "removeTile" }, tap(3))).toEqual([1, 0, 3, 2]);
  expect(cells({ type: "resize", shape: "5x5" }, { type: "undoEntry" })).toEqual([1, 2, 3, 0]);
});

test("a slip onto filled cells moves no tile, and shifts none", () => {
  const slipped = after(entering("3x3"), tap(0), tap(1), tap(1), tap(0), tap(2), tap(3));
  expect(slipped.entry?.draft.cells).toEqual([1, 2, 3, 4, 0, 0, 0, 0, 0]);
});

test("a plain list takes the chosen size if it fits, and rows keep their own", () => {
  const list = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15";
  const shapeOf = (chosen: string, text: string) => pasting(entering(chosen), text).entry?.draft.shape;
  expect(shapeOf("8x2", list)).toBe("8x2");
  expect(shapeOf("3x3", list)).toBe("4x4");
  expect(shapeOf("8x2", "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15")).toBe("4x4");
  expect(shapeOf("2x2", "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12")).toBe("4x4");
  expect(shapeOf("4x4", "BKLAIGFHEDCJ")).toBe("3x2x2");
});

test("a bad paste names its cause, and changes nothing", () => {
  const causes = {
    "1 2 3 4 5 5 7 0": "5 twice, and 6 is missing",
    "1 2 3 4 5 0 7": "7 cells, but 4×2 has 8. Write 0 for the gap",
    "1 2 3/4 5/7 8 0": "Row 2",
    "": "no board",
    ["1 ".repeat(10_001)]: "no board",
  };
  for (const [text, cause] of Object.entries(causes)) {
    const state = pasting(entering("4x2"), text);
    expect(state.notice?.text, text.slice(0, 30)).toContain(cause);
    expect(state.entry).toEqual(entering("4x2").entry);
  }
  expect(after(firstVisit(), { type: "typeBoard", text: "1".repeat(20_001) }).notice?.text).toContain("up to 20,000");
});

test("a goal in the text is taken, or the text is refused", () => {
  const spiral = after(entering("3x3"), { type: "setGoal", goal: [1, 2, 3, 8, 0, 4, 7, 6, 5] });
  const goals = {
    "Start:\n1 2 3\n0 5 6\n4 7 8\nGoal:\n0 1 2\n3 4 5\n6 7 8": "blank-first",
    "Goal state: 012345678\nInitial state: 123056478": "blank-first",
    "123056478\ngoal: blank-first": "blank-first",
    '{"board": "123056478", "target": "012345678"}': "blank-first",
    '{"board": "123056478", "goal": "123456780"}': "blank-last",
    '{"board": "123056478", "id": 7}': "spiral",
    "123056478\n012345678": "spiral",
  };
  for (const [text, goal] of Object.entries(goals)) {
    const state = pasting(spiral, text);
    expect([state.entry?.draft.cells, goalOf(state)], text).toEqual([near().game.puzzle.start, goal]);
  }
  for (const text of ["# goal: blank-first\n123056478", "start: 1 2 3/4 6 9/7 8 _\ngoal: 1 2 3/4 _ 6/7 8 9"]) {
    expect(pasting(spiral, text), text).toMatchObject({ entry: spiral.entry, notice: { isError: true } });
  }
});

test("a goal that was chosen stays for the next board, and one that came with a board does not", () => {
  const nextBoards = (state: State) => [
    after(state, DONE, show("play"), { type: "enterAfresh" }),
    pasting(after(state, DONE, show("enter")), "867254301"),
    after(state, { type: "resize", shape: "4x4" }),
  ];
  const cured = after(entered(THREE_AWAY), { type: "borrowGoal", goal: GAP_FIRST });
  for (const state of [cured, entered("123056478\ngoal: blank-first")]) {
    expect(nextBoards(state).map(goalOf)).toEqual(["blank-last", "blank-last", "blank-last"]);
    expect(goalName(orderOf(after(state, DONE)))).toBe("blank-last");
  }
  const chosen = after(entered(THREE_AWAY), { type: "setGoal", goal: GAP_FIRST });
  expect(nextBoards(chosen).map(goalOf)).toEqual(["blank-first", "blank-first", "blank-first"]);
});

test("on Enter, the tabs and the link are for the board on show", () => {
  const whole = entered(THREE_AWAY);
  expect(after(whole, show("solve")).game.puzzle).toEqual(near().game.puzzle);
  expect(after(firstVisit(), visit(toHash(whole))).game.puzzle).toEqual(near().game.puzzle);

  const partial = after(entering("3x3"), tap(0));
  expect(toHash(partial)).toBeUndefined();
  expect(after(partial, show("solve"))).toMatchObject({
    screen: "enter",
    notice: { text: expect.stringContaining("Finish") },
  });
  expect(after(partial, show("play"))).toMatchObject({
    screen: "play",
    notice: { text: expect.stringContaining("earlier board") },
  });
  expect(after(entered("2 1/3 0"), show("solve"))).toMatchObject({ screen: "enter", sheet: "unsolvable" });

  const later = after(whole, DONE, visit(toHash(firstVisit())), show("enter"));
  expect(later.entry?.draft.cells).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0]);
});

test("a board that is entered again opens at its start, and a mere look at it changes nothing", () => {
  for (const made of [1, 3]) {
    const following = after(searched(after(entered(THREE_AWAY), DONE)), { type: "stepTo", made }, show("enter"));
    const placeIn = ({ game }: State) => shownAnswer(game).step;
    expect(placeIn(after(following, show("solve")))).toBe(made);
    expect(placeIn(after(pasting(following, THREE_AWAY), show("solve")))).toBe(0);
    expect(placeIn(after(following, DONE))).toBe(0);
    const again = after(pasting(following, THREE_AWAY), DONE);
    expect(placeIn(after(again, { type: "stepTo", made: 2 }, { type: "resume", place: 0 }))).toBe(made);
    if (made === 1) expect([reverting(again).screen, placeIn(reverting(again))]).toEqual(["solve", made]);
  }
});

test("a pasted link opens", () => {
  const link = `https://example.org/${toHash(after(near(), slide([4])))}`;
  expect(pasting(entering("4x4"), link).game).toMatchObject({ puzzle: near().game.puzzle, moves: [4] });
});
