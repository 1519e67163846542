// The library's calls that take no search, and the types of what it returns.

import * as wasm from "../generated/slidebase_web";

export type { Depth, Flaw, Level, Pasted, Report, Stop, Task, Typed } from "../generated/slidebase_web";
export type Box = wasm.Description;
/** The number in each cell, with 0 as the gap. */
export type Cells = number[];
/** The numbers of the tiles that slide. */
export type Moves = number[];

export interface Puzzle {
  shape: string;
  start: Cells;
  goal: Cells;
}

const boxes = new Map<string, Box>();

export function boxOf(shape: string): Box {
  const box = boxes.get(shape) ?? wasm.describe(shape);
  boxes.set(shape, box);
  return box;
}

export const { readBoard } = wasm;

export const welcomeBoard = (shape: string): Cells => [...wasm.welcome(shape)];

/** It throws unless the start and the goal are boards of the shape. */
export const isSolvable = ({ shape, start, goal }: Puzzle): boolean => wasm.isSolvable(shape, start, goal);

/** The board after some moves. It throws if one is illegal. */
export const play = ({ shape, start }: Puzzle, moves: Moves): Cells => [...wasm.play(shape, start, moves)];

/** The tiles that slide when the one in `cell` is pushed towards the gap. */
export const pushed = (shape: string, cells: Cells, cell: number): Moves => [...wasm.towards(shape, cells, cell)];

export const rowByRow = ({ shape, goal }: Puzzle, cells: Cells): Moves => [...wasm.rowByRow(shape, cells, goal)];

export const { spell } = wasm;

export const readMoves = ({ shape, start, goal }: Puzzle, text: string, notation: string): wasm.Typed =>
  wasm.readMoves(shape, start, goal, text, notation);
