// All that the page knows. The views, the address, the saved game and the search all follow from it.

import { type Level, type Puzzle, welcomeBoard } from "../library";
import { type Entry, newEntry } from "./entry";
import { type Game, newGame } from "./game";
import { type Target, usualGoal } from "./goals";
import type { Job } from "./job";
import type { Records } from "./records";

export type Screen = "play" | "solve" | "check" | "enter";
export type Sheet =
  | "menu"
  | "new"
  | "shelf"
  | "goal"
  | "answer"
  | "steps"
  | "type"
  | "size"
  | "chooseGoal"
  | "paste"
  | "unsolvable"
  | "screenshot"
  | "frame"
  | "fix"
  | "finished"
  | "frameFinished";

export interface Settings {
  showsHints: boolean;
  showsRemaining: boolean;
  level: Level;
  answerNotation: string;
  typedNotation: string;
  /** The time for which Watch shows each step. The name is a key of the saved game. */
  millisecondsAMove: number;
  /** The number of steps that are on show, and that Next and Back go by. */
  stepsAtOnce: number;
  speaksSteps: boolean;
}

/** The part of the state that a notice's Undo brings back. */
export interface Work {
  screen: Screen;
  game: Game;
  /** The earlier games, the latest first. */
  shelf: Game[];
  entry?: Entry;
  /** The entry of a goal, which is on show in place of the board's entry while it lasts. */
  goalEntry?: Entry;
  pasted: string;
  picture?: Picture;
}

/**
 * What outlives the page. A field may be added here, or in a type here, if it is optional or `savedPart` gives it a
 * default. Any other change needs a new format in `services/storage.ts`.
 */
export interface Saved extends Omit<Work, "picture"> {
  settings: Settings;
  records: Records;
  /** The puzzles for which help was shown, the latest first. They outlast their games. */
  helped: string[];
  /** When the user last did something. Of two tabs, the one with the later time is in use. */
  actedAt?: number;
}

/** A new game that is being chosen. It has a seed once the user has asked for it. */
export interface Order extends Target {
  level: Level;
  seed?: number;
}

/** A message, which goes at the user's next action. */
export interface Notice {
  text: string;
  isError?: boolean;
  /** The work as it was, if the message is that some of it has been replaced. */
  replaced?: Work;
}

/** The picture on the tiles. */
export interface Picture {
  address: string;
  jpeg: ArrayBuffer;
  /** Its width over its height. */
  aspect: number;
}

export interface State extends Saved, Work {
  sheet?: Sheet;
  order?: Order;
  notice?: Notice;
  isReadingPicture?: boolean;
  /** Whether the answer goes on by itself. */
  isWatching?: boolean;
  /** Whether the page is out of sight, behind another tab or app. */
  isHidden?: boolean;
  /** The search that has broken off. It waits for the user to try it again. */
  failed?: Job;
  /** The time of the last action, as `Date.now` gives it. */
  now?: number;
}

export const boardEntry = ({ entry, game }: Work): Entry =>
  entry ?? newEntry({ shape: game.puzzle.shape, goal: usualGoal(game.puzzle.shape) });

const FIRST_SHAPE = "4x4";
const FIRST_SETTINGS: Settings = {
  showsHints: false,
  showsRemaining: true,
  level: "easy",
  answerNotation: "tiles",
  typedNotation: "tiles",
  millisecondsAMove: 2000,
  stepsAtOnce: 1,
  speaksSteps: false,
};

export function firstVisit(): State {
  const puzzle: Puzzle = { shape: FIRST_SHAPE, start: welcomeBoard(FIRST_SHAPE), goal: usualGoal(FIRST_SHAPE) };
  const game = newGame(puzzle, FIRST_SETTINGS.level);
  return { screen: "play", game, shelf: [], pasted: "", settings: FIRST_SETTINGS, records: {}, helped: [] };
}

export function workPart({ screen, game, shelf, entry, goalEntry, pasted, picture }: Work): Work {
  return { screen, game, shelf, entry, goalEntry, pasted, picture };
}

export function savedPart(saved: Saved): Saved {
  const { screen, game, shelf, entry, goalEntry, pasted, records, helped = [], actedAt } = saved;
  const settings = { ...FIRST_SETTINGS, ...saved.settings };
  return { screen, game, shelf, entry, goalEntry, pasted, settings, records, helped, actedAt };
}
