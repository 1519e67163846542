// A player's moves, and the choice of a new game.

import type { Moves } from "../library";
import { isOwnWork, isWon, withMoves } from "./game";
import { goalIn } from "./goals";
import { recordKey, withBest } from "./records";
import type { Order, State } from "./state";

export function sliding(state: State, moves: Moves, now: number): State {
  const { game: before, movedAt = now, settings } = state;
  const milliseconds = before.milliseconds + Math.max(now - movedAt, 0);
  const isHelped = before.isHelped || settings.showsHints;
  const game = withMoves({ ...before, milliseconds, isHelped }, [...before.moves, ...moves], true);
  if (!isWon(game)) return { ...state, game, movedAt: now };
  const result = { moves: game.moves.length, milliseconds };
  const records = isOwnWork(game) ? withBest(state.records, recordKey(game), result) : state.records;
  return { ...state, game, records, movedAt: undefined };
}

/** The new game that is being chosen. At first it is like the present one. */
export function orderOf({ order, game, settings }: State): Order {
  return order ?? { shape: game.puzzle.shape, goal: game.puzzle.goal, level: game.level ?? settings.level };
}

export function ordering(state: State, change: Partial<Order>): State {
  const order = orderOf(state);
  const goal = goalIn(change.shape ?? order.shape, order);
  return { ...state, order: { ...order, goal, seed: undefined, ...change } };
}
