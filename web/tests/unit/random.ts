// Random actions, with the rules of the puzzle written out again as a reference implementation.

import assert from "node:assert/strict";

import type { Action } from "../../src/state/actions";
import { answerMoves, shownAnswer } from "../../src/state/answers";
import { boundsAt } from "../../src/state/findings";
import type { Game } from "../../src/state/game";
import { wantedJob } from "../../src/state/job";
import { toHash } from "../../src/state/link";
import type { Saved, State } from "../../src/state/state";
import { layoutOf, shuffled } from "../screenshots/scenes";
import { actionsOf, readAs } from "./setup";

function isBeside(shape: string, a: number, b: number) {
  const [width, height] = shape.split("x").map(Number);
  const place = (cell: number) => [cell % width, Math.floor(cell / width) % height, Math.floor(cell / width / height)];
  return place(a).reduce((sum, at, axis) => sum + Math.abs(at - place(b)[axis]), 0) === 1;
}

export function replay({ puzzle }: Game, moves: number[]) {
  const cells = [...puzzle.start];
  for (const tile of moves) {
    const [from, gap] = [cells.indexOf(tile), cells.indexOf(0)];
    assert.ok(from >= 0 && isBeside(puzzle.shape, from, gap), `${tile} cannot move`);
    [cells[from], cells[gap]] = [0, tile];
  }
  return cells;
}

function movableAfter(game: Game, moves: number[]) {
  const cells = replay(game, moves);
  return cells.filter((_, cell) => isBeside(game.puzzle.shape, cell, cells.indexOf(0)));
}

/** What a user, the worker or the browser might do next. Another tab may still have the `older` state. */
export function randomActions(state: State, older: Saved, roll: (limit: number) => number): Action[] {
  const pick = <T>(items: readonly T[]) => items[roll(items.length)];
  const plain = <T extends string>(...types: T[]) => [{ type: pick(types) }];
  const { game, notice } = state;
  const { origin, followed = [], step } = shownAnswer(game);
  const reached = [...origin, ...followed.slice(0, step)];
  const best = boundsAt(game.findings, game.moves)?.moves ?? [];
  const job = wantedJob(state);
  const entered = (state.goalEntry ?? state.entry)?.draft.cells.length ?? 4;
  const tap = (): Action[] => [
    { type: "tap", choice: roll(4) ? { cell: roll(entered) } : { tile: 1 + roll(Math.min(entered - 1, 3)) } },
  ];
  const read = (): Action[] => {
    const board = shuffled(roll, 2 + roll(2), 2, roll(4));
    return [
      readAs(board, layoutOf(board), board.gap, { kind: pick(["numbers", "picture"] as const), suspects: [[0, 1]] }),
    ];
  };
  const mend = (): Action[] => [
    pick<Action>([
      { type: "tapPiece", cell: roll(entered) },
      { type: "roll", right: roll(2), down: 1 },
      { type: "byHand", kind: pick(["numbers", "picture"] as const), missing: 1 + roll(entered) },
    ]),
  ];

  const onScreen: Record<State["screen"], (() => Action[])[]> = {
    play: [
      () => [{ type: "slide", moves: [pick(movableAfter(game, game.moves))] }],
      () => best.slice(0, pick([1, 99])).map((tile) => ({ type: "slide", moves: [tile] })),
      () => plain("undo", "undo", "redo", "restart"),
      () => (roll(4) ? [] : plain("enterAfresh", "enterByPasting", "enterGame", "reviewGame")),
      () => (roll(9) ? [] : [true, false].map((showsHints) => ({ type: "set", change: { showsHints } }))),
    ],
    solve: [
      () => [{ type: pick(["stepTo", "jumpTo"] as const), made: roll(30) - 2 }],
      () => (followed.length > 0 ? [{ type: "slip", moves: [pick(movableAfter(game, reached))] }] : []),
      () => plain("watch", "watchNext", "pause", "takeShorter", "stopSearch", "resumeSearch"),
      () => (answerMoves(game) ? [{ type: "open", sheet: "answer" }, { type: "rowByRow" }] : []),
      () => [{ type: "answerFrom", origin: pick([[], game.moves]) }],
      () => [{ type: "playOn", moves: reached }],
    ],
    check: [
      () => [{ type: "playOn", moves: game.moves.slice(0, roll(game.moves.length + 1)) }],
      () => [{ type: "typeMoves", text: [...game.moves, roll(9)].join(" ") }],
      () => [{ type: "check", notation: "tiles" }],
      () => [{ type: "reviewAt", place: roll(30) }],
      () => plain("reviewGame"),
    ],
    enter: [
      tap,
      tap,
      tap,
      () => (state.entry?.draft.screenshot && !state.goalEntry ? mend() : read()),
      () => plain("undoEntry", "removeTile", "clearEntry", "finishEntry", "finishEntry", "enterGoal", "leaveGoal"),
      () => [{ type: "resize", shape: pick(["2x2", "2x2", "3x2", "2x2x2"]) }],
      () => [
        { type: "typeBoard", text: pick(["1 2/0 3", "1 2 3/0 4 5", "1 2/0 3\ngoal: 1 0/3 2"]) },
        { type: "paste" },
      ],
    ],
  };
  const change = { shape: pick(["2x2", "3x2", "3x3", "2x2x2", "4x4", "6x3", "5x5"]), level: "easy" as const };
  const seldom: (() => Action[])[] = [
    () => [
      { type: "order", change: roll(4) ? change : { ...change, level: "hard" } },
      { type: "shuffle", seed: roll(1000) },
    ],
    () => [{ type: "resume", place: roll(10) }],
    () => [{ type: "visit", hash: toHash(pick([state, older])) ?? "", isOwn: roll(2) === 0 }],
    () => [{ type: "savedElsewhere", saved: { ...older, actedAt: pick([0, (state.now ?? 0) + 1]) } }],
    () => [true, false].map((isHidden) => ({ type: "visibility", isHidden })),
    () => (job ? [{ type: "ended", job, hasFailed: true }, { type: "retry" }] : []),
  ];

  if (notice?.replaced && roll(4) === 0) return [{ type: "revert", work: notice.replaced }];
  if (job && roll(3) === 0) return actionsOf(job, 1 + roll(3));
  if (roll(10) === 0)
    return [{ type: "show", screen: pick(["play", "play", "play", "solve", "check", "enter"] as const) }];
  return pick(roll(12) ? onScreen[state.screen] : seldom)();
}
