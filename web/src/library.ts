// The library's calls that take no search, and the types of what it returns.

import * as wasm from "../generated/slidebase_web";
import type { Pieces } from "./pieces";

export type { Depth, Flaw, Level, Pasted, Report, Stop, Task, Typed } from "../generated/slidebase_web";
/** A shape's sides, with its named goals, tile names and notations. A `shape` is the string, such as "4x4". */
export type Dimensions = wasm.Description;
/** The number in each cell, with 0 as the gap, which is the page's word for the blank. */
export type Cells = number[];
/** The numbers of the tiles that slide. */
export type Moves = number[];

export interface Puzzle {
  shape: string;
  start: Cells;
  goal: Cells;
  /** Its own tiles, if it is from a screenshot. They make no difference to which puzzle it is. */
  pieces?: Pieces;
}

const described = new Map<string, Dimensions>();

export function dimensionsOf(shape: string): Dimensions {
  const dimensions = described.get(shape) ?? wasm.describe(shape);
  described.set(shape, dimensions);
  return dimensions;
}

export const { readBoard } = wasm;

export const welcomeBoard = (shape: string): Cells => [...wasm.welcome(shape)];

/** Whether the start can reach the goal. Throws unless both are boards of the shape. */
export const isSolvable = ({ shape, start, goal }: Puzzle): boolean => wasm.isSolvable(shape, start, goal);

/** The board after some moves. It throws if one is illegal. */
export const play = ({ shape, start }: Puzzle, moves: Moves): Cells => [...wasm.play(shape, start, moves)];

/** The tiles that slide when the one in `cell` is pushed towards the gap. */
export const pushed = (shape: string, cells: Cells, cell: number): Moves => [...wasm.towards(shape, cells, cell)];

/** The tiles that are next to the gap. */
export const movable = (shape: string, cells: Cells): Moves =>
  cells.filter((_, cell) => pushed(shape, cells, cell).length === 1);

export const rowByRow = ({ shape, goal }: Puzzle, cells: Cells): Moves => [...wasm.rowByRow(shape, cells, goal)];

export const { spell } = wasm;

export const readMoves = ({ shape, start, goal }: Puzzle, text: string, notation: string): wasm.Typed =>
  wasm.readMoves(shape, start, goal, text, notation);
