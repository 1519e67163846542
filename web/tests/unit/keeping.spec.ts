// Links, other tabs and earlier games.

import { expect, test } from "@playwright/test";

import { toHash } from "../../src/state/link";
import { firstVisit, savedPart, type State } from "../../src/state/state";
import { after, entering, linked, near, reverting, searched, show, slide, tap, visit } from "./setup";

/** `isInUse` is whether the user has been in this tab since they were in the other. */
function hearing(state: State, other: State, isInUse: boolean) {
  const actedAt = (state.actedAt ?? 0) + (isInUse ? -1 : 1);
  return after(state, { type: "savedElsewhere", saved: { ...savedPart(other), actedAt } });
}

test("the page's own address may lag behind the game, and a link to its puzzle leaves it among the earlier ones", () => {
  const hash = toHash(after(near(), slide([4]))) ?? "";
  const played = after(near(), slide([5, 6]));
  expect(after(played, { type: "visit", hash, isOwn: true }).game.moves).toEqual([5, 6]);
  expect(after(played, 1, visit(toHash(played))).game.done).toEqual(played.game.done);
  const visited = after(played, 1, visit(hash));
  expect([visited.game, ...visited.shelf].map(({ moves }) => moves)).toEqual([[4], [5, 6]]);
  expect(reverting(visited).game.moves).toEqual([5, 6]);
});

test("a link from an answer has the board on show, opens the same game where that is known, and may end a sentence", () => {
  const following = after(searched(after(near(), show("solve"))), { type: "slip", moves: [5] });
  expect(after(firstVisit(), visit(`${toHash(following)}).`)).game.moves).toEqual([5]);
  expect(after(following, 1, visit(toHash(following)))).toMatchObject({ game: following.game, shelf: [] });
});

test("a link that is cut anywhere is refused", () => {
  const hash = toHash(linked("4x3", "1 2 3 4/10 11 0 5/9 8 7 6", "&goal=spiral&moves=11.10&tab=play")) ?? "";
  const stored = "#shape=4x3&board=1.2.3.4.10.11.0.5.9.8.7.6&goal=spiral&moves=11.10&tab=play";
  const opens = (hash: string) => !after(firstVisit(), visit(hash)).notice;
  const cutsThatOpen = (hash: string) =>
    [...hash]
      .map((_, end) => hash.slice(0, end + 1))
      .slice(1)
      .filter(opens);
  expect(cutsThatOpen(hash)).toEqual([hash]);
  expect(opens(`${stored}&from=chat`)).toBe(true);
  // A stored link that ends at its board or its goal cannot be told from one that was written so.
  const doubtful = cutsThatOpen(stored).filter((cut) => !cut.includes("&tab"));
  expect(doubtful.map((cut) => cut.slice(-3))).toEqual(["7.6", ".6&", "ral", "al&"]);
});

test("a tab that is not in use takes up the game of the one that is, and not the other way round", () => {
  const [stale, played] = [near(), after(near(), slide([5, 6]))];
  expect(hearing(stale, played, false).game.moves).toEqual([5, 6]);
  expect(hearing(played, stale, true).game.moves).toEqual([5, 6]);
  expect(hearing(firstVisit(), played, false)).toMatchObject({ game: firstVisit().game, shelf: [played.game] });
});

test("what another tab replaces can be brought back, however often that tab has saved", () => {
  const [mine, theirs] = [after(entering("3x3"), tap(0), tap(1)), after(entering("4x4"), tap(5))];
  const heard = hearing(hearing(mine, theirs, false), after(theirs, { type: "clearEntry" }), false);
  expect(heard.notice?.text).toContain("Another tab");
  expect(reverting(heard).entry).toEqual(mine.entry);
});

test("finished games never push out an unfinished one, and a full list says what it drops", () => {
  const row = (width: number) => [...Array(2 * width).keys()].slice(1);
  const opening = (width: number, moves: string) =>
    visit(`#shape=${width}x2&board=${row(width).toSpliced(-1, 0, 0).join(".")}&moves=${moves}`);
  const widths = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13];
  const begun = after(near(), slide([5]));
  const isKept = ({ shelf }: State) => shelf.some(({ puzzle }) => puzzle.shape === "3x3");

  const finished = after(begun, ...widths.flatMap((width) => [1000, opening(width, `${2 * width - 1}`)]));
  expect([finished.shelf.length, isKept(finished)]).toEqual([10, true]);
  const unfinished = after(begun, ...widths.slice(0, 11).flatMap((width) => [1000, opening(width, "")]));
  expect([unfinished.notice?.text, isKept(unfinished)]).toEqual([expect.stringContaining("full"), false]);
  expect(isKept(reverting(unfinished))).toBe(true);
});
