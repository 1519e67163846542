// A player's best results.

import type { Game } from "./game";
import { goalName } from "./goals";

/** The fewest moves and the least time, which may come from different games. */
export interface Best {
  moves: number;
  milliseconds: number;
}

export type Records = Record<string, Best>;

export const wasWonWithHelp = ({ wonWithHelp, isHelped }: Game): boolean => wonWithHelp ?? isHelped;

/** Shuffled games compete by shape and level, and any other with its own board. Wins with help stand apart. */
export function recordKey(game: Game): string {
  const { puzzle, level } = game;
  const kind = level === undefined ? [puzzle.start, goalName(puzzle) ?? puzzle.goal] : level;
  return JSON.stringify([puzzle.shape, kind, wasWonWithHelp(game)]);
}

export function withBest(records: Records, key: string, result: Best): Records {
  const best = records[key] ?? result;
  const moves = Math.min(best.moves, result.moves);
  return { ...records, [key]: { moves, milliseconds: Math.min(best.milliseconds, result.milliseconds) } };
}
