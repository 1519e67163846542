// The earlier games, and which of them gives way to a later one.

import type { Puzzle } from "../library";
import { shownAnswer } from "./answers";
import { type Game, isSameGame, isSamePuzzle, isWon } from "./game";
import type { Work } from "./state";

const SHELF_SIZE = 10;

/** Every game, the latest first. */
export const gamesOf = ({ game, shelf }: Work): Game[] => [game, ...shelf];

export const latestOf = (work: Work, puzzle: Puzzle): Game | undefined =>
  gamesOf(work).find((game) => isSamePuzzle(game.puzzle, puzzle));

/** A game as it stands in some other state. */
export const versionOf = (work: Work, game: Game): Game | undefined =>
  gamesOf(work).find((other) => isSameGame(other, game));

/** Whether the user has made a move, in play or along the answer. */
export const isBegun = (game: Game): boolean => game.moves.length > 0 || shownAnswer(game).step > 0;

/** Whether the user has reached the goal: in play, or if they have not played, along the answer. */
export function isFinished(game: Game): boolean {
  const { followed, step } = shownAnswer(game);
  return game.moves.length > 0 ? isWon(game) : step > 0 && step === followed?.length;
}

/** Whether a game holds anything that the user would miss. */
export function isWorthKeeping({ level, done, undone, answers, typed, typing = typed }: Game): boolean {
  return level === undefined || done.length + undone.length + answers.length + typing.length > 0;
}

/** Whether a later game makes this one needless: it is the same game, or this one was never begun. */
export const isSupersededBy = (game: Game, later: Game): boolean =>
  isSameGame(game, later) || (!isBegun(game) && isSamePuzzle(game.puzzle, later.puzzle));

/** The games to keep besides the `current` one. Of too many, the oldest finished ones go first. */
export function shelved(games: Game[], current: Game): Game[] {
  const latestFirst = games.filter(isWorthKeeping).toSorted((a, b) => (b.leftAt ?? 0) - (a.leftAt ?? 0));
  const distinct = latestFirst.filter(
    (game, place) => ![current, ...latestFirst.slice(0, place)].some((later) => isSupersededBy(game, later)),
  );
  const kept = distinct.toSorted((a, b) => Number(isFinished(a)) - Number(isFinished(b))).slice(0, SHELF_SIZE);
  return distinct.filter((game) => kept.includes(game));
}
