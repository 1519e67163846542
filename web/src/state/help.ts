// Which games count as helped: those for whose puzzle a hint, an answer or a better move has been on show.

import { shownAnswer } from "./answers";
import { isOwnWork, solves } from "./game";
import { hintOf } from "./playing";
import { betterMove, reviewedMoves } from "./review";
import type { State } from "./state";

const MAX_REMEMBERED = 200;

function showsHelp(state: State): boolean {
  const { game } = state;
  switch (state.screen) {
    case "play":
      return hintOf(state) !== undefined;
    case "solve":
      return shownAnswer(game).followed !== undefined;
    case "check": {
      const typed = reviewedMoves(state);
      const isOwnGame = game.reviewed !== "typed" && isOwnWork(game);
      return betterMove(game, typed) !== undefined || (!isOwnGame && solves(game.puzzle, typed.played));
    }
    case "enter":
      return false;
  }
}

/** Help is remembered apart from the game too, so that neither an Undo nor another tab takes it back. */
export function withHelpNoted(state: State): State {
  const { game, helped } = state;
  const key = JSON.stringify([game.puzzle.shape, game.puzzle.start, game.puzzle.goal]);
  const isHelped = game.isHelped || helped.includes(key) || (!state.isHidden && showsHelp(state));
  if (!isHelped) return state;
  return { ...state, game: { ...game, isHelped }, helped: [...new Set([key, ...helped])].slice(0, MAX_REMEMBERED) };
}
