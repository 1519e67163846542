// The earlier games, and which of them gives way to a later one.

import type { Puzzle } from "../library";
import { shownAnswer } from "./answers";
import { type Game, isSamePuzzle, isWon } from "./game";
import type { Work } from "./state";

const SHELF_SIZE = 10;

export function knownGame({ game, shelf }: Pick<Work, "game" | "shelf">, puzzle: Puzzle): Game | undefined {
  return [game, ...shelf].find((known) => isSamePuzzle(known.puzzle, puzzle));
}

/** Whether the user has made a move, in play or along the answer. */
export const isBegun = (game: Game): boolean => game.moves.length > 0 || shownAnswer(game).step > 0;

/** Whether the user has reached the goal, in play or along the answer. */
export function isFinished(game: Game): boolean {
  const { followed, step } = shownAnswer(game);
  return isWon(game) || step === followed?.length;
}

/** Whether a game holds anything that the user would miss. */
export function isWorthKeeping({ level, done, undone, answers, typed, typing = typed }: Game): boolean {
  return level === undefined || done.length + undone.length + answers.length + typing.length > 0;
}

/** The latest game of each puzzle other than the `current` one. Of too many, the oldest finished ones go first. */
export function shelved(games: Game[], current: Game): Game[] {
  const others = games.filter((game) => isWorthKeeping(game) && !isSamePuzzle(game.puzzle, current.puzzle));
  const latestFirst = others.toSorted((a, b) => (b.leftAt ?? 0) - (a.leftAt ?? 0));
  const distinct = latestFirst.filter((game) => knownGame({ game: current, shelf: latestFirst }, game.puzzle) === game);
  const kept = distinct.toSorted((a, b) => Number(isFinished(a)) - Number(isFinished(b))).slice(0, SHELF_SIZE);
  return distinct.filter((game) => kept.includes(game));
}
