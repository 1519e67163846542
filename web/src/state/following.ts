// The Solve screen: when its answer is fixed, and how it goes on by itself.

import { isUnsettled, movesLeft, shownAnswer, steppedTo } from "./answers";
import type { State } from "./state";
import { movesIn, progressOf } from "./steps";

/** Fixes the answer as soon as the user can see any of its moves. */
export function withAnswerFixed(state: State): State {
  const { game, screen, sheet, isHidden } = state;
  const isOnShow = screen === "solve" && !isHidden && (!isUnsettled(game) || sheet === "answer" || sheet === "steps");
  return isOnShow && !shownAnswer(game).followed ? { ...state, game: steppedTo(game, 0) } : state;
}

/** Watch begins at the user's place, or from the end of the answer at its start. */
export function watching(state: State): State {
  const { game } = state;
  return watchingFrom(state, movesLeft(game).length > 0 ? shownAnswer(game).step : 0);
}

export function watchingNext(state: State): State {
  if (!state.isWatching) return state;
  const { steps, done } = progressOf(state.game);
  return watchingFrom(state, movesIn(steps, done + 1));
}

function watchingFrom(state: State, made: number): State {
  const game = steppedTo(state.game, made);
  return { ...state, game, isWatching: movesLeft(game).length > 0 };
}
