// Lists of moves. A move names its tile, so the same move again takes it back.

import type { Moves } from "../library";

export function same(a: number[], b: number[]): boolean {
  return a.length === b.length && startsWith(a, b);
}

export function startsWith(list: number[], start: number[]): boolean {
  return start.every((item, place) => item === list[place]);
}

/** The moves, less any that the next takes back. */
export function straightened(moves: Moves): Moves {
  const kept: Moves = [];
  for (const tile of moves) {
    if (kept.at(-1) === tile) kept.pop();
    else kept.push(tile);
  }
  return kept;
}

/** The moves that lead from the end of one game to the end of another with the same start. */
export function between(from: Moves, to: Moves): Moves {
  return straightened(from.toReversed().concat(to));
}
