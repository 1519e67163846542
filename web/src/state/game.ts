// A game: a puzzle, the moves that were made on it, and all that was found out about it.

import { type Cells, type Flaw, type Level, type Moves, play, type Puzzle } from "../library";
import { type Bounds, type Finding, withBounds } from "./findings";
import { same } from "./moves";

/** One step of Undo: moves that were taken off the end of the game, and moves that were put there. */
interface Edit {
  removed: Moves;
  added: Moves;
  /** The time that a restart took off the clock. */
  cleared?: number;
  /** Whether the player slid the tiles, as opposed to taking moves from a link, a review or an answer. */
  isByHand?: boolean;
}

/** An answer that the user has asked for, and their place in it. */
export interface Answer {
  /** The position that it starts from. */
  origin: Moves;
  /** Its moves, once any has been shown. Until then it is the best that is known. */
  followed?: Moves;
  /** The number of its moves that have been made. The name is a key of the saved game. */
  step: number;
}

/** The flaws that have been found in some moves. */
export interface Review {
  moves: Moves;
  flaws: Flaw[];
  isFinished: boolean;
}

export interface Game {
  puzzle: Puzzle;
  /** Tells it from the earlier games of its puzzle. The first has none. */
  madeAt?: number;
  /** How it was shuffled. A board that the user brought has none. */
  level?: Level;
  moves: Moves;
  done: Edit[];
  undone: Edit[];
  milliseconds: number;
  /** Whether a hint, an answer or a better move has been shown for its puzzle. */
  isHelped: boolean;
  /** Whether that was so at its last win. A review afterwards does not change it. */
  wonWithHelp?: boolean;
  findings: Finding[];
  /** The one on show is first. */
  answers: Answer[];
  /** The game's moves when an answer was last asked for. */
  askedAt?: Moves;
  reviews: Review[];
  /** What is under review. A saved game may have another word, which counts as "game". */
  reviewed: "game" | "typed";
  /** The place on the review's timeline, once the user has chosen one. */
  place?: number;
  /** The text that was last checked, and any that has been typed since. */
  typed: string;
  typing?: string;
  /** When it was put among the earlier games. */
  leftAt?: number;
}

export function newGame(puzzle: Puzzle, level?: Level): Game {
  const played = { moves: [], done: [], undone: [], milliseconds: 0, isHelped: false };
  return { puzzle, level, ...played, findings: [], answers: [], reviews: [], reviewed: "game", typed: "" };
}

export function isSamePuzzle(a: Puzzle, b: Puzzle): boolean {
  return a.shape === b.shape && same(a.start, b.start) && same(a.goal, b.goal);
}

export const isSameGame = (a: Game, b: Game): boolean => a.madeAt === b.madeAt && isSamePuzzle(a.puzzle, b.puzzle);

export const position = (game: Game): Cells => play(game.puzzle, game.moves);
export const solves = (puzzle: Puzzle, moves: Moves): boolean => same(play(puzzle, moves), puzzle.goal);
export const isWon = (game: Game): boolean => game.moves.length > 0 && solves(game.puzzle, game.moves);

/** Whether the player has slid every move since the last restart by hand, so that the clock has timed them all. */
export function isOwnWork({ done }: Game): boolean {
  const sinceRestart = done.slice(done.findLastIndex(({ cleared }) => cleared !== undefined) + 1);
  return sinceRestart.every(({ added, isByHand }) => isByHand === true || added.length === 0);
}

/** The position that the user has reached in an answer, as moves from the start. */
export const reached = ({ origin, followed = [], step }: Answer): Moves => origin.concat(followed.slice(0, step));

export function learned(game: Game, at: Moves, bounds: Bounds): Game {
  const pinned = [[], game.moves, ...game.answers.flatMap((answer) => [answer.origin, reached(answer)])];
  return { ...game, findings: withBounds(game.findings, at, bounds, pinned) };
}

/** Moves that reach the goal are an answer too, and may be the best that is known. */
export function learnedFrom(game: Game, moves: Moves): Game {
  return solves(game.puzzle, moves) ? learned(game, moves, { lower: 0, moves: [] }) : game;
}

function replaced(game: Game, removed: Moves, added: Moves, milliseconds: number): Game {
  const moves = [...game.moves.slice(0, game.moves.length - removed.length), ...added];
  const clock = Math.max(game.milliseconds + milliseconds, 0);
  return learnedFrom({ ...game, moves, milliseconds: clock, reviewed: "game", place: undefined }, moves);
}

/** The game with these moves in place of its own, as one step of Undo. With none, its clock starts again. */
export function withMoves(game: Game, moves: Moves, isByHand = false): Game {
  if (same(game.moves, moves)) return game;
  const parting = game.moves.findIndex((tile, place) => tile !== moves[place]);
  const shared = parting < 0 ? game.moves.length : parting;
  const cleared = moves.length === 0 ? game.milliseconds : undefined;
  const edit = { removed: game.moves.slice(shared), added: moves.slice(shared), cleared, isByHand };
  return redo({ ...game, undone: [edit] });
}

/** A new game with moves that the player has not made, as from a link. Undo takes them back one at a time. */
export function withGivenMoves(game: Game, moves: Moves): Game {
  const done = moves.map((tile) => ({ removed: [], added: [tile] }));
  return learnedFrom({ ...game, moves, done }, moves);
}

/** Another game of the same puzzle. It has all that was found out, and nothing that was played or followed. */
export function gameAfter(earlier: Game, madeAt?: number): Game {
  const { puzzle, level, isHelped, findings, reviews, typed, typing } = earlier;
  return { ...newGame(puzzle, level), madeAt, isHelped, findings, reviews, typed, typing };
}

export function undo(game: Game): Game {
  const edit = game.done.at(-1);
  if (!edit) return game;
  const before = replaced(game, edit.added, edit.removed, edit.cleared ?? 0);
  return { ...before, done: game.done.slice(0, -1), undone: [...game.undone, edit] };
}

export function redo(game: Game): Game {
  const edit = game.undone.at(-1);
  if (!edit) return game;
  const after = replaced(game, edit.removed, edit.added, -(edit.cleared ?? 0));
  return { ...after, done: [...game.done, edit], undone: game.undone.slice(0, -1) };
}
