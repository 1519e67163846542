// The types of what the library returns, and its calls that take no search.

import * as wasm from "../generated/slidebase_web";

/** The number in each cell, with 0 as the blank. */
export type Cells = number[];
/** The numbers of the tiles that slide. */
export type Moves = number[];

export interface Box {
  shape: string;
  width: number;
  height: number;
  depth: number;
  goals: { name: string; cells: Cells }[];
  /** Of each tile, from tile 1. */
  names: string[];
}

export interface Answer {
  /** No answer is shorter than this. */
  lower: number;
  moves: Moves;
}

export interface Review {
  outcome: "right" | "wrong" | "undecided";
  verdict: string;
  optimum: number | null;
  played: Moves;
  wasted: { place: number; better: number | null }[];
}

export const bytes = (numbers: number[]): Uint8Array => Uint8Array.from(numbers);

export const load = wasm.default;

export const describe = (shape: string): Box => JSON.parse(wasm.describe(shape));

export const welcomeBoard = (): { shape: string; cells: Cells } => JSON.parse(wasm.welcome());

export const read = (text: string, fallback: string): { shape: string; cells: Cells } =>
  JSON.parse(wasm.read(text, fallback));

export const write = (box: Box, cells: Cells): string => wasm.write(box.shape, bytes(cells));

export const obstacle = (box: Box, cells: Cells, goal: Cells): { reason: string; reachable: string[] } | null =>
  JSON.parse(wasm.obstacle(box.shape, bytes(cells), bytes(goal)));

export const play = (box: Box, cells: Cells, moves: Moves): Cells => [...wasm.play(box.shape, bytes(cells), bytes(moves))];

export const towards = (box: Box, cells: Cells, cell: number): Moves => [...wasm.towards(box.shape, bytes(cells), cell)];

export const spell = (box: Box, cells: Cells, moves: Moves): Record<string, string> =>
  JSON.parse(wasm.spell(box.shape, bytes(cells), bytes(moves)));
