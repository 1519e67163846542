// Which games count as helped: those for whose puzzle a hint, an answer or a better move has been on show.

import type { Cells, Puzzle } from "../library";
import { shownAnswer } from "./answers";
import { isOwnWork, isWon, position, solves } from "./game";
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

const keyOf = ({ shape, goal }: Puzzle, board: Cells): string => JSON.stringify([shape, board, goal]);

/** Help is remembered apart from the game too, so that neither an Undo nor another tab takes it back. */
export function withHelpNoted(state: State): State {
  const { game, shelf, helped } = state;
  const key = keyOf(game.puzzle, game.puzzle.start);
  const isHelped = game.isHelped || helped.includes(key) || (!state.isHidden && showsHelp(state));
  if (!isHelped) return state;
  // It also helps an earlier game that stands at this board.
  const standingHere = shelf.filter((earlier) => keyOf(earlier.puzzle, position(earlier)) === key && !isWon(earlier));
  const keys = [key, ...standingHere.map(({ puzzle }) => keyOf(puzzle, puzzle.start)), ...helped];
  return { ...state, game: { ...game, isHelped }, helped: [...new Set(keys)].slice(0, MAX_REMEMBERED) };
}
