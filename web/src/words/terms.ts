// The page's own names for things.

import { placeOf } from "../geometry";
import { type Dimensions, dimensionsOf, type Cells, type Level } from "../library";
import { isPicture, type Look } from "../pieces";
import type { Game } from "../state/game";
import { goalName, type Target } from "../state/goals";
import { singleStep, type Step } from "../state/steps";

const GOALS: Record<string, string> = { "blank-last": "Gap last", "blank-first": "Gap first", spiral: "Spiral" };
const NOTATIONS: Record<string, string> = {
  tiles: "The tiles that slide",
  blank: "Where the gap goes",
  slide: "Where the tile goes",
};
const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

export const counted = (count: number, noun = "move"): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const sizeLabel = (shape: string): string => dimensionsOf(shape).shape.replaceAll("x", "×");
export const tileName = (dimensions: Dimensions, tile: number): string => dimensions.names[tile - 1] ?? "the gap";
export const goalLabel = (target: Target): string => GOALS[goalName(target) ?? ""] ?? "Your own";
export const notationLabel = (notation: string): string => NOTATIONS[notation] ?? notation;

export function levelLabel(level: Level): string {
  return typeof level === "string" ? LEVELS[level] : `${counted(level.exact)} away`;
}

export function gameLabel({ puzzle, level }: Game): string {
  return level ? `${sizeLabel(puzzle.shape)} · ${levelLabel(level)}` : sizeLabel(puzzle.shape);
}

/** Where the tiles of a step go, as in "left" or "to layer 2". */
function wayLabel(dimensions: Dimensions, { tiles, direction, gap }: Step): string {
  if (direction !== "in" && direction !== "out") return direction;
  const [, , layer] = placeOf(dimensions, gap);
  return `${tiles.length > 1 ? "towards" : "to"} layer ${layer + 1}`;
}

/** A move with its direction, as in "12 left" or "K to layer 2". */
export function moveLabel(dimensions: Dimensions, cells: Cells, tile: number): string {
  return `${tileName(dimensions, tile)} ${wayLabel(dimensions, singleStep(dimensions, cells, tile))}`;
}

/** The name of the tile that a finger pushes, which is the farthest from the gap. */
export const pushedName = (dimensions: Dimensions, { tiles }: Step): string => tileName(dimensions, tiles.at(-1) ?? 0);

/** A step as an instruction: "Slide 12 left", or "Push 3 tiles left". A piece of a picture has no name to say. */
export function stepLabel(look: Look, step: Step): string {
  const name = isPicture(look) ? "one tile" : pushedName(look, step);
  const what = step.tiles.length > 1 ? `Push ${step.tiles.length} tiles` : `Slide ${name}`;
  return `${what} ${wayLabel(look, step)}`;
}

/** A step for someone who does not see which tiles are marked, as in "Push 3 tiles left, from 12". */
export function spokenLabel(look: Look, step: Step): string {
  const label = stepLabel(look, step);
  return step.tiles.length > 1 && !isPicture(look) ? `${label}, from ${pushedName(look, step)}` : label;
}

export function clock(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The start of a text that the user typed, short enough for one line. */
export function quoted(text: string): string {
  const MAX_LETTERS = 16;
  return `“${text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS)}…` : text}”`;
}
