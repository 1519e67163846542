// Following an answer.

import { expect, test } from "@playwright/test";

import { answerMoves, movesLeft, shorterWay, shownAnswer } from "../../src/state/answers";
import { wantedJob } from "../../src/state/job";
import type { State } from "../../src/state/state";
import { progressOf } from "../../src/state/steps";
import { claim, stepsInWords } from "../../src/words/following";
import { after, found, linked, near, reverting, searched, show } from "./setup";

/** Going round a square twelve times leaves a board as it was. */
const ROUND = [5, 2, 1, 5, 2, 1, 5, 2, 1, 5, 2, 1];
const roundabout = () => found(after(near(), show("solve")), [...ROUND, 4, 7, 8]);
const solving = (board: string) => searched(linked("3x3", board, "&tab=solve"));
const stepped = (state: State, made: number) => after(state, { type: "stepTo", made });

test("slides in one line are one step, and what is left of one is a step too", () => {
  const state = after(solving("0 2 3/1 5 6/4 7 8"), { type: "set", change: { stepsAtOnce: 5 } });
  expect(stepsInWords(state)).toBe("Push 2 tiles up, from 4. Push 2 tiles left, from 8");
  expect(stepsInWords(stepped(state, 1))).toBe("Slide 4 up. Push 2 tiles left, from 8");
  expect(progressOf(stepped(state, 2).game).done).toBe(1);
});

test("an answer is replaced only while none of it has been shown", () => {
  expect(answerMoves(found(roundabout(), [4, 7, 8]).game)).toEqual([4, 7, 8]);
  const shown = [
    stepped(roundabout(), 0),
    after(roundabout(), { type: "open", sheet: "answer" }),
    after(roundabout(), { type: "stopSearch" }, { type: "resumeSearch" }),
  ];
  for (const state of shown.map((state) => found(state, [4, 7, 8]))) {
    expect([answerMoves(state.game)?.length, shorterWay(state.game)]).toEqual([15, [4, 7, 8]]);
  }
});

test("a shorter answer is looked for from the user's place, and keeps the moves that they have made", () => {
  const state = stepped(roundabout(), 4);
  expect(wantedJob(state)?.task).toMatchObject({ solve: { at: ROUND.slice(0, 4) } });
  const taken = after(searched(state), { type: "takeShorter" });
  expect(shownAnswer(taken.game)).toMatchObject({ followed: [5, 2, 1, 5, 5, 1, 2, 5, 4, 7, 8], step: 4 });
  expect(claim(taken.game).detail).toBe("The shortest from here on.");
  expect(shownAnswer(reverting(taken).game)).toEqual(shownAnswer(state.game));
  // From here, only beginning again would be shorter.
  expect(shorterWay(stepped(searched(stepped(roundabout(), 0)), 9).game)).toBeUndefined();
});

test("Cancel lasts while the user goes on", () => {
  expect(wantedJob(stepped(after(roundabout(), { type: "stopSearch" }), 4))).toBeUndefined();
});

test("after a slip the answer goes on from the board that the user has", () => {
  const state = stepped(solving("0 2 3/1 5 6/4 7 8"), 1);
  const slipped = after(state, { type: "slip", moves: [5, 6] });
  expect(progressOf(slipped.game).cells).toEqual([1, 2, 3, 5, 6, 0, 4, 7, 8]);
  expect(movesLeft(slipped.game)).toEqual([6, 5, 4, 7, 8]);
  expect(shownAnswer(reverting(slipped).game)).toEqual(shownAnswer(state.game));
});

test("a move in Play that leads to another answer says so, and Undo goes back to the place", () => {
  const state = stepped(solving("0 2 3/1 5 6/4 7 8"), 2);
  const strayed = after(state, show("play"), { type: "slide", moves: [2] }, show("solve"));
  expect([reverting(strayed).screen, shownAnswer(reverting(strayed).game)]).toEqual(["solve", shownAnswer(state.game)]);
});

test("Watch shows each step before it makes it, and anything that the user does pauses it", () => {
  const watching = after(solving("0 2 3/1 5 6/4 7 8"), { type: "watch" });
  const next = after(watching, { type: "watchNext" });
  expect([watching, next].map(({ game, isWatching }) => [shownAnswer(game).step, isWatching])).toEqual([
    [0, true],
    [2, true],
  ]);
  expect(after(next, { type: "watchNext" }).isWatching).toBe(false);
  expect(shownAnswer(after(next, { type: "open", sheet: "menu" }, { type: "watchNext" }).game).step).toBe(2);
});

test("row by row goes on from the follower's place", () => {
  const following = after(searched(linked("3x3", "8 6 7/2 5 4/3 0 1", "&tab=solve")), { type: "stepTo", made: 9 });
  const { followed, step } = shownAnswer(after(following, { type: "rowByRow" }).game);
  expect([followed?.slice(0, 9), step]).toEqual([answerMoves(following.game)?.slice(0, 9), 9]);
  expect(shownAnswer(after(following, { type: "rowByRow" }, { type: "takeShorter" }).game)).toEqual(
    shownAnswer(following.game),
  );
});
