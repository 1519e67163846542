// The answers of a game. Once a move of one has been shown, its moves never change unasked.

import { type Moves, play, rowByRow } from "../library";
import { boundsAt, findingAt, isProved, needsSearch, withSearched } from "./findings";
import { type Answer, type Game, isWon, learned, reached } from "./game";
import { between, same, straightened } from "./moves";

/** The number of recent answers that are remembered with their places, besides the one from the start. */
const LATEST = 3;

export const shownAnswer = (game: Game): Answer => game.answers[0] ?? { origin: [], step: 0 };

export function answerMoves(game: Game): Moves | undefined {
  const { origin, followed } = shownAnswer(game);
  return followed ?? boundsAt(game.findings, origin)?.moves;
}

/** The moves of the answer on show that are still to be made. */
export const movesLeft = (game: Game): Moves => answerMoves(game)?.slice(shownAnswer(game).step) ?? [];

/** A stop is noted at the answer's origin, so that it lasts while the user goes on. */
const isStopped = (game: Game): boolean => findingAt(game.findings, shownAnswer(game).origin)?.searched === "stopped";

export function withStop(game: Game, isStopped: boolean): Game {
  const { origin } = shownAnswer(game);
  const bounds = boundsAt(game.findings, origin);
  if (!bounds) return game;
  const { findings } = learned(game, origin, bounds);
  return { ...game, findings: withSearched(findings, origin, isStopped ? "stopped" : undefined) };
}

/** Whether a shorter answer is being looked for. That is from the user's place, where the puzzle in their hand is. */
export const isImproving = (game: Game): boolean =>
  !isStopped(game) && needsSearch(game.findings, reached(shownAnswer(game)), "full");

export const canResume = (game: Game): boolean =>
  isStopped(game) && !isProved(boundsAt(game.findings, reached(shownAnswer(game))));

/** Whether the search may still replace the answer, whose moves are therefore not shown yet. */
export const isUnsettled = (game: Game): boolean => shownAnswer(game).followed === undefined && isImproving(game);

/** Shows the answer from a position, at the place where the user has left it. */
export function showingFrom(game: Game, position: Moves): Game {
  const origin = straightened(position);
  const shown = game.answers.find((answer) => same(answer.origin, origin)) ?? { origin, step: 0 };
  const others = game.answers.filter((answer) => answer !== shown);
  const answers = [shown, ...others].filter((answer, age) => age < LATEST || answer.origin.length === 0);
  return { ...game, answers };
}

export const isAskedHere = (game: Game): boolean => game.askedAt !== undefined && same(game.askedAt, game.moves);

/** The game after the user opens the Solve screen. A game that is won shows its answer from the start. */
export function asking(game: Game): Game {
  return isAskedHere(game) ? game : showingFrom({ ...game, askedAt: game.moves }, isWon(game) ? [] : game.moves);
}

function following(game: Game, followed: Moves, made: number): Game {
  const shown = { ...shownAnswer(game), followed, step: Math.min(Math.max(made, 0), followed.length) };
  return { ...game, answers: [shown, ...game.answers.slice(1)] };
}

/** Goes to the place after so many moves of the answer, which from then on is fixed. */
export function steppedTo(game: Game, made: number): Game {
  const moves = answerMoves(game);
  return moves ? following(game, moves, made) : game;
}

/** The answer with other moves from the user's place on. Those that they have made always stay. */
function goingOn(game: Game, rest: Moves): Game {
  const { followed = [], step: made } = shownAnswer(game);
  return following(game, followed.slice(0, made).concat(rest), made);
}

/** The answer after a slip leads back onto the old one. A search may then offer a shorter way. */
export function slipped(game: Game, slip: Moves): Game {
  if (!answerMoves(game)) return game;
  const mended = goingOn(game, slip.concat(between(slip, movesLeft(game))));
  return steppedTo(mended, shownAnswer(game).step + slip.length);
}

export function byRows(game: Game): Game {
  return goingOn(game, rowByRow(game.puzzle, play(game.puzzle, reached(shownAnswer(game)))));
}

/** Moves from the user's place that are fewer than those left. */
export function shorterWay(game: Game): Moves | undefined {
  const best = boundsAt(game.findings, reached(shownAnswer(game)))?.moves;
  return best && best.length < movesLeft(game).length ? best : undefined;
}

export function takingShorter(game: Game): Game {
  const shorter = shorterWay(game);
  return shorter ? goingOn(game, shorter) : game;
}
