// A record is true: its time, and whether it had help.

import { expect, test } from "@playwright/test";

import type { Action } from "../../src/state/actions";
import { recordKey } from "../../src/state/records";
import { savedPart, type State } from "../../src/state/state";
import { THREE_AWAY } from "../user";
import { after, found, linked, near, pasting, reverting, searched, show, slide, visit } from "./setup";

const hints = (showsHints: boolean): Action => ({ type: "set", change: { showsHints } });
const hidden = (isHidden: boolean): Action => ({ type: "visibility", isHidden });
const helpOf = ({ records }: State) => Object.keys(records).map((key) => JSON.parse(key).at(-1));

test("the clock runs from the first move while the game is on show, whatever the user does", () => {
  const timed = (...events: (Action | number)[]) =>
    after(near(), 500, slide([4]), ...events, slide([7, 8]), 500, show("play")).game.milliseconds;
  expect(timed(2000, hidden(true), 900_000, hidden(false), 1000)).toBe(3000);
  expect(timed(2000, show("enter"), 900_000, show("play"), 1000)).toBe(3000);
  expect(timed(8000, show("check"), 8000, show("play"), 8000)).toBe(24_000);
  expect(timed(1000, { type: "undo" }, 1000, { type: "redo" }, 1000)).toBe(3000);
});

test("an Undo of a notice takes no time off the clock", () => {
  const back = after(near(), slide([4, 7]), 1000, { type: "playOn", moves: [4] });
  expect(reverting(back, 5000).game).toMatchObject({ moves: [4, 7], milliseconds: 6000 });
});

test("a best result only improves, and help has its own", () => {
  const quick = after(near(), slide([5, 5, 4]), 1000, slide([7, 8]));
  const short = after(quick, { type: "restart" }, slide([4]), 9000, slide([7, 8]));
  expect(short.records).toEqual({ [recordKey(short.game)]: { moves: 3, milliseconds: 1000 } });
  const helped = after(searched(after(short, { type: "restart" }, hints(true))), hints(false), slide([4, 7, 8]));
  expect(helped.records).toEqual({ ...short.records, [recordKey(helped.game)]: { moves: 3, milliseconds: 0 } });
  expect(helpOf(helped)).toEqual([false, true]);
});

test("a look that shows no move is no help", () => {
  const looks = [
    after(near(), slide([5]), hints(true), hints(false)),
    after(found(after(near(), slide([5]), show("solve")), [5, 4, 7, 8]), show("play")),
    after(searched(after(near(), slide([5]), show("check"))), { type: "playOn", moves: [5] }),
  ];
  for (const look of looks) expect(helpOf(after(look, slide([5, 4, 7, 8])))).toEqual([false]);
  const onCheck = searched(after(near(), slide([4, 7]), show("check")));
  expect(helpOf(after(onCheck, { type: "playOn", moves: [4, 7], slid: [8] }))).toEqual([false]);
});

test("a better move is help from then on, and leaves an earlier win as it was", () => {
  const won = after(near(), slide([5, 5, 4, 7, 8]));
  const reviewed = searched(after(won, { type: "reviewGame" }));
  expect(recordKey(reviewed.game)).toBe(recordKey(won.game));
  expect(helpOf(after(reviewed, show("play"), { type: "restart" }, slide([4, 7, 8])))).toEqual([false, true]);
});

test("help outlasts an Undo, and reaches another tab", () => {
  const begun = after(linked("2x2", "0 1/3 2"), slide([1]));
  const board = `#shape=3x3&board=${THREE_AWAY.replaceAll(/[ /]/g, ".")}`;
  const shown = searched(after(begun, visit(`${board}&tab=solve`)));
  const elsewhere = after(near(), { type: "savedElsewhere", saved: savedPart(shown) });
  for (const state of [after(reverting(shown), visit(board)), elsewhere]) {
    expect(helpOf(after(state, slide([4, 7, 8])))).toEqual([true]);
  }
});

test("an answer to a game's position is help, though it was entered as another board", () => {
  const entered = after(pasting(after(near(), slide([5]), show("enter")), "1 2 3/5 0 6/4 7 8"), show("solve"));
  expect(helpOf(after(searched(entered), { type: "resume", place: 0 }, slide([5, 4, 7, 8])))).toEqual([true]);
});

test("hints that were left on do not help another game", () => {
  const hinted = searched(after(near(), slide([5]), visit("#shape=2x2&board=0.1.3.2"), hints(true)));
  expect(helpOf(after(searched(after(hinted, { type: "resume", place: 0 })), slide([5, 4, 7, 8])))).toEqual([false]);
});

test("moves that the player has not made set no record", () => {
  for (const borrowed of [after(near(), { type: "playOn", moves: [4, 7] }), linked("3x3", THREE_AWAY, "&moves=4.7")]) {
    expect(after(borrowed, slide([8])).records).toEqual({});
    expect(after(borrowed, { type: "restart" }, slide([4, 7, 8])).records).not.toEqual({});
  }
});
