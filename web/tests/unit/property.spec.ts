// What holds after any action, tried on random ones.

import assert from "node:assert/strict";

import { test } from "@playwright/test";

import type { Action } from "../../src/state/actions";
import { shownAnswer } from "../../src/state/answers";
import { boundsAt } from "../../src/state/findings";
import { type Game, isSameGame } from "../../src/state/game";
import { hintOf } from "../../src/state/playing";
import { betterMove, reviewedMoves } from "../../src/state/review";
import { firstVisit, savedPart, type State } from "../../src/state/state";
import { dice } from "../dice";
import { randomActions, replay } from "./random";
import { after, reverting } from "./setup";

const SEEDS = 12;
const STEPS = 1500;

function checkLegal({ game, entry, goalEntry }: State) {
  replay(game, game.moves);
  const bounds = boundsAt(game.findings, game.moves);
  if (bounds) {
    assert.deepEqual(replay(game, [...game.moves, ...bounds.moves]), game.puzzle.goal);
    assert.ok(bounds.lower <= bounds.moves.length, "the bounds cross");
  }
  for (const { origin, followed, step } of game.answers) {
    if (followed) assert.deepEqual(replay(game, [...origin, ...followed]), game.puzzle.goal);
    assert.ok(step >= 0 && step <= (followed?.length ?? 0));
  }
  for (const { cells } of [entry?.draft, goalEntry?.draft].filter((draft) => draft !== undefined)) {
    const tiles = cells.filter((tile) => tile > 0);
    assert.ok(new Set(tiles).size === tiles.length && tiles.every((tile) => tile < cells.length), `${cells}`);
  }
}

const nameOf = ({ puzzle }: Game) => JSON.stringify([puzzle.shape, puzzle.start, puzzle.goal]);
const isAtGoal = (game: Game, moves: number[]) => `${replay(game, moves)}` === `${game.puzzle.goal}`;

/** What the user has made and would miss: each tile of a new entry, and the moves and the place in each open game. */
function workIn(state: State) {
  const tiles = (cells: number[] = []) => cells.flatMap((tile, cell) => (tile ? [`${tile} in ${cell}`] : []));
  const { draft, isUsed } = state.entry ?? {};
  const isAsRead = `${draft?.cells}` === `${draft?.screenshot?.read}`;
  const work = [...tiles(isUsed || isAsRead ? [] : draft?.cells), ...tiles(state.goalEntry?.draft.cells)];
  for (const game of [state.game, ...state.shelf]) {
    const { origin, followed = [], step } = shownAnswer(game);
    if (isAtGoal(game, game.moves)) continue;
    if (game.moves.length > 0) work.push(`${nameOf(game)} played ${game.moves}`);
    if (step > 0 && step < followed.length) work.push(`${nameOf(game)} from ${origin} at ${step} of ${followed}`);
  }
  return work;
}

/** Whether a state still holds each piece of some work, perhaps with more on top of it. */
function holds(state: State, work: string[]) {
  const boards = [state.entry?.draft.cells, state.entry?.draft.goal, state.goalEntry?.draft.cells];
  const held = boards.flatMap((cells = []) => cells.map((tile, cell) => `${tile} in ${cell}`));
  for (const game of [state.game, ...state.shelf]) {
    held.push(...game.moves.map((_, last) => `${nameOf(game)} played ${game.moves.slice(0, last + 1)}`));
    held.push(...game.answers.map((it) => `${nameOf(game)} from ${it.origin} at ${it.step} of ${it.followed}`));
  }
  return work.every((piece) => held.includes(piece));
}

/** The button that takes back a small step. Any other action that replaces work must offer Undo in its notice. */
function undoing(before: State, { type }: Action, state: State) {
  const back: Action = { type: "stepTo", made: shownAnswer(before.game).step };
  const buttons: Partial<Record<Action["type"], Action>> = {
    undo: { type: "redo" },
    redo: { type: "undo" },
    tap: { type: "undoEntry" },
    removeTile: { type: "undoEntry" },
    tapPiece: { type: "undoEntry" },
    roll: { type: "undoEntry" },
    byHand: { type: "undoEntry" },
    stepTo: back,
    watchNext: back,
    answerFrom: { type: "answerFrom", origin: shownAnswer(before.game).origin },
  };
  return buttons[type] ? after(state, buttons[type]) : reverting(state);
}

function checkWorkIsKept(before: State, action: Action, state: State) {
  // These are an Undo themselves.
  if (action.type === "undoEntry" || action.type === "revert") return;
  // The other tab's own games are its own to change, and a notice that is on show goes back to before an earlier loss.
  const isFromElsewhere = action.type === "savedElsewhere";
  if (isFromElsewhere && before.notice?.replaced) return;
  const work = workIn(isFromElsewhere ? { ...before, shelf: [] } : before);
  assert.ok(holds(state, work) || holds(undoing(before, action, state), work), `${action.type} has lost work`);
}

function checkFindingsAreKept({ game: was }: State, action: Action, { game }: State) {
  if (!isSameGame(was, game) || action.type === "revert" || action.type === "savedElsewhere") return;
  for (const position of [[], game.moves, ...game.answers.map(({ origin }) => origin)]) {
    const [known, now] = [boundsAt(was.findings, position), boundsAt(game.findings, position)];
    if (known)
      assert.ok(
        now && now.lower >= known.lower && now.moves.length <= known.moves.length,
        `${action.type} has lost a bound`,
      );
  }
  if (action.type === "slide" && was.findings.length > 0) {
    const [known, now] = [was, game].map(({ findings, moves }) => boundsAt(findings, moves)?.moves.length ?? NaN);
    assert.ok(now === 0 || Math.abs(now - known) <= 1, "one move has changed the bound by more than one");
  }
  if (shownAnswer(was).followed && ["reported", "ended", "visibility", "resumeSearch"].includes(action.type)) {
    assert.deepEqual(shownAnswer(game), shownAnswer(was), "the answer has changed unasked");
  }
}

/** Whether the screen has a hint, an instruction or a better move. */
function showsHelp(state: State) {
  const { game, screen, isHidden } = state;
  const help = { play: hintOf(state), solve: shownAnswer(game).followed, enter: undefined, check: undefined }[screen];
  return !isHidden && Boolean(screen === "check" ? betterMove(game, reviewedMoves(state)) : help);
}

/** The records that differ, as whether each is for games with help. */
function newRecords(before: State, { records }: State): boolean[] {
  const isNew = (key: string) => JSON.stringify(records[key]) !== JSON.stringify(before.records[key]);
  return Object.keys(records)
    .filter(isNew)
    .map((key) => JSON.parse(key).at(-1));
}

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`any action can be undone or loses nothing, and no helped game sets an unaided record, with seed ${seed}`, () => {
    const roll = dice(seed);
    const helped = new Set<string>();
    const recordsSet = new Set<boolean>();
    let state = firstVisit();
    let older = savedPart(state);
    for (let step = 0; step < STEPS; step++) {
      for (const action of randomActions(state, older, roll)) {
        const before = state;
        state = after(state, 1 + roll(2000), action);
        checkLegal(state);
        checkWorkIsKept(before, action, state);
        checkFindingsAreKept(before, action, state);
        for (const isWithHelp of newRecords(before, state)) {
          assert.ok(isWithHelp || !helped.has(nameOf(state.game)), "a helped game has set an unaided record");
          recordsSet.add(isWithHelp);
        }
        if (showsHelp(state)) helped.add(nameOf(state.game));
      }
      if (roll(40) === 0) older = savedPart(state);
      // A reload.
      if (roll(60) === 0) state = JSON.parse(JSON.stringify(savedPart(state)));
    }
    assert.equal(recordsSet.size, 2, "the actions have not set both kinds of record");
  });
}
