// The one search that the state calls for.

import { dimensionsOf, type Depth, isSolvable, type Moves, type Task } from "../library";
import { isAskedHere, isImproving, shownAnswer } from "./answers";
import { needsSearch } from "./findings";
import { type Game, isWon, reached } from "./game";
import type { Target } from "./goals";
import { same, straightened } from "./moves";
import { needsReview, reviewedMoves } from "./review";
import type { State } from "./state";

export interface Job extends Target {
  task: Task;
}

function jobOn({ puzzle }: Game, task: Task): Job {
  return { shape: puzzle.shape, goal: puzzle.goal, task };
}

function solving(game: Game, position: Moves, depth: Depth): Job | undefined {
  if (!needsSearch(game.findings, position, depth)) return undefined;
  return jobOn(game, { solve: { start: game.puzzle.start, at: straightened(position), depth } });
}

/** The search is from the user's place in the answer. It goes on behind the other screens, until the game moves on. */
function forAnswer(game: Game): Job | undefined {
  return isAskedHere(game) && isImproving(game) ? solving(game, reached(shownAnswer(game)), "full") : undefined;
}

function forPlay({ game, settings }: State): Job | undefined {
  if (!isWon(game) && !settings.showsHints && !settings.showsRemaining) return undefined;
  const position = isWon(game) ? [] : straightened(game.moves);
  const isCovered = isAskedHere(game) && isImproving(game) && same(reached(shownAnswer(game)), position);
  return isCovered ? undefined : solving(game, position, dimensionsOf(game.puzzle.shape).isLarge ? "hint" : "full");
}

function forReview(state: State): Job | undefined {
  const { game } = state;
  const moves = reviewedMoves(state).played;
  return needsReview(game, moves) ? jobOn(game, { review: { start: game.puzzle.start, moves } }) : undefined;
}

function neededJob(state: State): Job | undefined {
  const { game, order, screen } = state;
  if (order?.seed !== undefined) {
    return { shape: order.shape, goal: order.goal, task: { shuffle: { level: order.level, seed: order.seed } } };
  }
  // Watch has moved on before a search could offer anything.
  if (state.isWatching || !isSolvable(game.puzzle)) return undefined;
  const forScreen = screen === "play" ? forPlay(state) : screen === "check" ? forReview(state) : undefined;
  return forScreen ?? forAnswer(game);
}

export const isSameJob = (a?: Job, b?: Job): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether the search that the state calls for has failed, so that it is neither running nor finished. */
export const hasBrokenOff = (state: State): boolean =>
  state.failed !== undefined && isSameJob(state.failed, neededJob(state));

export const wantedJob = (state: State): Job | undefined => (hasBrokenOff(state) ? undefined : neededJob(state));
