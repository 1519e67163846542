// The game that is being played, and the address that holds it.

import { type Box, type Cells, describe, type Moves, obstacle, play, spell, welcomeBoard, write } from "./library";

export const TABS = ["setup", "play", "solve", "check"] as const;
export type Tab = (typeof TABS)[number];

export interface Game {
  box: Box;
  start: Cells;
  goal: Cells;
  moves: Moves;
  tab: Tab;
}

/** One of the page's screens. */
export interface Screen {
  /** Shows the game, which may have changed. */
  show(): void;
  leave?(): void;
  /** A cell of the board was tapped. */
  tap?(cell: number): void;
}

/** What a screen has of the page. */
export interface Page {
  readonly game: Game;
  /** A new board or goal gets its own place in the browser's history. */
  change(parts: Partial<Game>): void;
}

const NOTATIONS: Record<string, string> = { tiles: "Tiles that move", blank: "Where the gap goes", slide: "Where the tile goes" };
const GOALS: Record<string, string> = { "blank-last": "Gap last", "blank-first": "Gap first", spiral: "Spiral" };

export const same = (a: number[], b: number[]): boolean => a.join() === b.join();
export const position = (game: Game): Cells => play(game.box, game.start, game.moves);
export const isSolvable = (game: Game): boolean => obstacle(game.box, game.start, game.goal) === undefined;
export const tileName = (box: Box, tile: number): string => box.names[tile - 1] ?? "the gap";
export const goalLabel = (name: string): string => GOALS[name] ?? name;

export function notations({ box, start }: Game): [string, string][] {
  return Object.keys(spell(box, start, [])).map((name): [string, string] => [name, NOTATIONS[name] ?? name]);
}

export function goalName({ box, goal }: Game): string | undefined {
  return box.goals.find(({ cells }): boolean => same(cells, goal))?.name;
}

/** The goal with this name, or else the box's first. */
export function namedGoal(box: Box, name?: string): Cells {
  return (box.goals.find((goal): boolean => goal.name === name) ?? box.goals[0])?.cells ?? [];
}

export function welcome(): Game {
  const { shape, cells } = welcomeBoard();
  const box = describe(shape);
  return { box, start: cells, goal: namedGoal(box), moves: [], tab: "play" };
}

export function toAddress(game: Game): string {
  const parts = {
    shape: game.box.shape,
    board: game.start.join("."),
    goal: goalName(game) ?? game.goal.join("."),
    moves: game.moves.join("."),
    tab: game.tab,
  };
  return `#${new URLSearchParams(parts)}`;
}

/** It throws the cause if the address is broken. */
export function fromAddress(hash: string): Game {
  if (hash.length <= 1) return welcome();
  const parts = new URLSearchParams(hash.slice(1));
  const numbers = (name: string): number[] => {
    const text = parts.get(name) ?? "";
    if (!/^(\d{1,2}(\.\d{1,2})*)?$/.test(text)) throw new Error(`its ${name} must be numbers with dots between`);
    return text ? text.split(".").map(Number) : [];
  };
  const box = describe(parts.get("shape") ?? "");
  const name = parts.get("goal") ?? "blank-last";
  const goal = box.goals.some((goal): boolean => goal.name === name) ? namedGoal(box, name) : numbers("goal");
  const tab = TABS.find((tab): boolean => tab === parts.get("tab")) ?? "play";
  const game = { box, start: numbers("board"), goal, moves: numbers("moves"), tab };
  // The library refuses a bad board, goal or move.
  write(box, goal);
  position(game);
  return game;
}
