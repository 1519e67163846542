// The moves that are under review: the game's own, or typed ones.

import { dimensionsOf, type Flaw, isSolvable, type Moves, readMoves, type Typed } from "../library";
import { inOurNumbers, inTheirNumbers } from "../pieces";
import { unreadableMoves } from "../words/notices";
import { type Game, isWon, learnedFrom, type Review } from "./game";
import { same } from "./moves";
import type { State } from "./state";

/** The game's review and the typed moves' are both kept. */
const KEPT = 2;

/** A notation, or the first if the shape does not have it. */
export function notationIn({ puzzle }: Game, notation: string): string {
  const { notations } = dimensionsOf(puzzle.shape);
  return notations.includes(notation) ? notation : (notations[0] ?? notation);
}

export function reviewedMoves({ game, settings }: State): Typed {
  if (game.reviewed !== "typed") return { played: game.moves };
  const { puzzle } = game;
  const typed = readMoves(puzzle, inOurNumbers(game.typed, puzzle.pieces), notationIn(game, settings.typedNotation));
  const { stop } = typed;
  return stop && "name" in stop
    ? { ...typed, stop: { ...stop, name: inTheirNumbers(stop.name, puzzle.pieces) } }
    : typed;
}

/** Puts the text that was typed under review. If it cannot be read, its sheet stays open for it to be mended. */
export function checking(state: State, notation: string): State {
  const { typing, ...before } = state.game;
  const game: Game = { ...before, typed: typing ?? before.typed, reviewed: "typed", place: undefined };
  const checked = { ...state, game, settings: { ...state.settings, typedNotation: notation } };
  const { played, stop, solvesAs } = reviewedMoves(checked);
  if (stop?.kind === "unreadable") return { ...state, notice: unreadableMoves(stop.word, notation, solvesAs) };
  return { ...checked, game: learnedFrom(game, played), sheet: undefined };
}

function reviewOf(game: Game, moves: Moves): Review | undefined {
  return game.reviews.find((review) => same(review.moves, moves));
}

export function needsReview(game: Game, moves: Moves): boolean {
  return moves.length > 0 && isSolvable(game.puzzle) && !reviewOf(game, moves)?.isFinished;
}

export function withReview(game: Game, moves: Moves, change: Partial<Review>): Game {
  const earlier = reviewOf(game, moves);
  const review = { moves, flaws: [], isFinished: false, ...earlier, ...change };
  return { ...game, reviews: [review, ...game.reviews.filter((other) => other !== earlier)].slice(0, KEPT) };
}

export function isIllegal({ stop }: Typed): boolean {
  return stop !== undefined && stop.kind !== "unreadable" && stop.kind !== "saysUnsolvable";
}

export const flawsOf = (game: Game, moves: Moves): Flaw[] => reviewOf(game, moves)?.flaws ?? [];

/**
 * The moves made at the place on show. At first that is before an illegal move, or else the first flaw. A game that is
 * still being played opens at its end, since a flaw's better move would count as help.
 */
export function placeIn(game: Game, typed: Typed): number {
  const opensAtEnd = game.reviewed === "typed" ? isIllegal(typed) : !isWon(game);
  const firstFlaw = opensAtEnd ? undefined : flawsOf(game, typed.played)[0]?.place;
  return Math.min(game.place ?? firstFlaw ?? Infinity, typed.played.length);
}

/** The tile that would have been better at the place on show. */
export function betterMove(game: Game, typed: Typed): number | undefined {
  const place = placeIn(game, typed);
  return flawsOf(game, typed.played).find((flaw) => flaw.place === place)?.better[0];
}
