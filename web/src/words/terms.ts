// The page's own names for things.

import { placeOf, wayOf } from "../geometry";
import { type Box, boxOf, type Cells, type Level } from "../library";
import type { Game } from "../state/game";
import { goalName, type Target } from "../state/goals";

const GOALS: Record<string, string> = { "blank-last": "Gap last", "blank-first": "Gap first", spiral: "Spiral" };
const NOTATIONS: Record<string, string> = {
  tiles: "The tiles that slide",
  blank: "Where the gap goes",
  slide: "Where the tile goes",
};
const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

export const counted = (count: number, noun = "move"): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sizeLabel = (shape: string): string => boxOf(shape).shape.replaceAll("x", "×");
export const tileName = (box: Box, tile: number): string => box.names[tile - 1] ?? "the gap";
export const goalLabel = (target: Target): string => GOALS[goalName(target) ?? ""] ?? "Your own";
export const notationLabel = (notation: string): string => NOTATIONS[notation] ?? notation;

export function levelLabel(level: Level): string {
  return typeof level === "string" ? LEVELS[level] : `${counted(level.exact)} away`;
}

export function gameLabel({ puzzle, level }: Game): string {
  return level ? `${sizeLabel(puzzle.shape)} · ${levelLabel(level)}` : sizeLabel(puzzle.shape);
}

/** A move with its direction, as in "12 left" or "K to layer 2". */
export function moveLabel(box: Box, cells: Cells, tile: number): string {
  const way = wayOf(box, cells, tile);
  const [, , layer] = placeOf(box, cells.indexOf(0));
  return `${tileName(box, tile)} ${way === "in" || way === "out" ? `to layer ${layer + 1}` : way}`;
}

export function clock(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The start of a text that the user typed, short enough for one line. */
export function quoted(text: string): string {
  const MOST_LETTERS = 16;
  return `“${text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text}”`;
}
