// The library's calls that take no search, and the types of what it returns.

import * as wasm from "../generated/slidebase_web";

export type { Answer, Review } from "../generated/slidebase_web";
export type Box = wasm.Description;
/** The number in each cell, with 0 as the blank. */
export type Cells = number[];
/** The numbers of the tiles that slide. */
export type Moves = number[];

export const bytes = (numbers: number[]): Uint8Array => Uint8Array.from(numbers);

export const { default: load, describe, read, welcome: welcomeBoard } = wasm;

export const write = (box: Box, cells: Cells): string => wasm.write(box.shape, bytes(cells));

export const obstacle = (box: Box, cells: Cells, goal: Cells): wasm.Obstacle | undefined =>
  wasm.obstacle(box.shape, bytes(cells), bytes(goal));

export const play = (box: Box, cells: Cells, moves: Moves): Cells => [...wasm.play(box.shape, bytes(cells), bytes(moves))];

export const towards = (box: Box, cells: Cells, cell: number): Moves => [...wasm.towards(box.shape, bytes(cells), cell)];

/** The moves as text, by the name of each notation. */
export function spell(box: Box, cells: Cells, moves: Moves): Record<string, string> {
  const spelled = wasm.spell(box.shape, bytes(cells), bytes(moves));
  return Object.fromEntries(spelled.map(({ notation, text }): [string, string] => [notation, text]));
}
