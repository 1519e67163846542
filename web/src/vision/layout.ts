// Where the pieces of a board belong.

import type { Grid } from "./frame";
import { pairsBelow, range, ranked } from "./lists";

/** For each place of the finished puzzle, row by row, the cell of the screenshot that belongs there. */
export type Layout = number[];

/** A score, or a cost, that outweighs all evidence. */
export const CERTAIN = 1000;

export type Pair = [number, number];

/** A layout, and how sure it is. */
export interface Guess {
  layout: Layout;
  /** The cell that has no piece. */
  gap: number;
  /** The cells whose pieces may well belong elsewhere. */
  doubtful: number[];
  /** All swaps of two pieces, the likeliest first. */
  swaps: Pair[];
}

export function swapped(layout: Layout, [a, b]: Pair): Layout {
  return layout.map((cell) => (cell === a ? b : cell === b ? a : cell));
}

/** Everything moves right and down by so many places, and what falls off comes back on the other side. */
export function rolled(layout: Layout, { columns, rows }: Grid, right: number, down: number): Layout {
  const back = (at: number, by: number, length: number): number => (((at - by) % length) + length) % length;
  return layout.map((_, place) => {
    const from = back(Math.floor(place / columns), down, rows) * columns + back(place % columns, right, columns);
    return layout[from] ?? 0;
  });
}

/** The layout rolled as a whole, and with only a band of its rows or of its columns rolled along. */
export function rollsOf(layout: Layout, grid: Grid): Layout[] {
  const { columns, rows } = grid;
  const columnOf = (place: number): number => place % columns;
  const rowOf = (place: number): number => Math.floor(place / columns);
  const inBands = (moved: Layout, lines: number, lineOf: (place: number) => number): Layout[] =>
    pairsBelow(lines + 1).map(([from, to]) =>
      layout.map((piece, place) => (lineOf(place) >= from && lineOf(place) < to ? (moved[place] ?? piece) : piece)),
    );
  return [
    ...layout.map((_, place) => rolled(layout, grid, columnOf(place), rowOf(place))),
    ...range(columns).flatMap((right) => inBands(rolled(layout, grid, right, 0), rows, rowOf)),
    ...range(rows).flatMap((down) => inBands(rolled(layout, grid, 0, down), columns, columnOf)),
  ];
}

/** `scoreOf` must be scaled so that a lead of 1 leaves little doubt. The layout's rivals are its swaps, and any `others`. */
export function guessOf(
  layout: Layout,
  gap: number,
  scoreOf: (layout: Layout) => number,
  others: Layout[] = [],
): Guess {
  const rivalOf = (rival: Layout): { rival: Layout; score: number } => ({ rival, score: scoreOf(rival) });
  const swaps = pairsBelow(layout.length).map((pair) => ({ pair, ...rivalOf(swapped(layout, pair)) }));
  const closeScore = scoreOf(layout) - 1;
  const close = [...swaps, ...others.map(rivalOf)].filter(({ score }) => score > closeScore);
  const doubtful = layout.filter((cell, place) => cell !== gap && close.some(({ rival }) => rival[place] !== cell));
  const ofPieces = swaps.filter(({ pair }) => !pair.includes(gap));
  return { layout, gap, doubtful, swaps: ranked(ofPieces, ({ score }) => score).map(({ pair }) => pair) };
}
