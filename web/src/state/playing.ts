// A player's moves, their clock and their hints, and the choice of a new game.

import type { Moves } from "../library";
import { boundsAt, isOnAnAnswer } from "./findings";
import { isOwnWork, isWon, withMoves } from "./game";
import { goalIn, usualGoal } from "./goals";
import { recordKey, withBest } from "./records";
import type { Order, State } from "./state";

/** Adds the time since the last action to the clock, which runs from the first move while the game is on show. */
export function ticked(state: State, now: number): State {
  const { game, screen, isHidden, now: then = now } = state;
  const hasStarted = game.moves.length > 0 || game.milliseconds > 0;
  if (!hasStarted || isWon(game) || isHidden || screen === "enter") return { ...state, now };
  return { ...state, now, game: { ...game, milliseconds: game.milliseconds + Math.max(now - then, 0) } };
}

export function sliding(state: State, moves: Moves): State {
  const moved = withMoves(state.game, [...state.game.moves, ...moves], true);
  if (!isWon(moved)) return { ...state, game: moved };
  const game = { ...moved, wonWithHelp: moved.isHelped };
  const result = { moves: game.moves.length, milliseconds: game.milliseconds };
  return {
    ...state,
    game,
    records: isOwnWork(game) ? withBest(state.records, recordKey(game), result) : state.records,
  };
}

/** The tile that Play shows as a hint. */
export function hintOf({ game, settings }: State): number | undefined {
  const isKnown = settings.showsHints && isOnAnAnswer(game.findings, game.moves);
  return isKnown ? boundsAt(game.findings, game.moves)?.moves[0] : undefined;
}

/** The new game that is being chosen. At first it is like the present one, whose goal it takes if that was shuffled. */
export function orderOf({ order, game: { puzzle, level }, settings }: State): Order {
  const { shape } = puzzle;
  return order ?? { shape, goal: level ? puzzle.goal : usualGoal(shape), level: level ?? settings.level };
}

export function ordering(state: State, change: Partial<Order>): State {
  const order = orderOf(state);
  const goal = goalIn(change.shape ?? order.shape, order);
  return { ...state, order: { ...order, goal, seed: undefined, ...change } };
}
