// Putting a picture together by its pieces' edges, and by the finished picture if there is one.
//
// A picture is grown from a few pieces, always by the piece that fits best. It floats while it grows, so its outline and
// its gap fall wherever they do. Then it is grown again from a part of itself, many times, and the best is kept.
// Last, any rolls and swaps that make it better are made.

import { assignment } from "./assignment";
import type { Costs, EdgeCosts } from "./edges";
import type { Grid } from "./frame";
import { CERTAIN, type Guess, guessOf, type Layout, rollsOf, swapped } from "./layout";
import { climbed, median, pairsBelow, range, ranked } from "./lists";

/** `fits[a][b]` is the evidence, in log odds, that piece `b` is next after piece `a`. The gap has none either way. */
interface Fits {
  beside: number[][];
  under: number[][];
}

/** The search starts afresh so many times, and each time grows its picture again up to so many times. */
const [STARTS, ROUNDS] = [8, 250];
/** The log odds for two sides that fit as well as neighbours usually do, and what each unit of cost takes off. */
const [USUAL_FIT, PER_COST] = [0.6, 0.36];
/** The log odds that the gap belongs last, and in another corner, over anywhere else. */
const [GAP_LAST, GAP_IN_CORNER] = [3.7, 1.2];
/** A lead of these log odds leaves little doubt. */
const SURE = 1.5;

/** What may be known besides the edges. */
interface Clues {
  /** The place in which the gap belongs. */
  gapHome?: number;
  /** `mismatches[piece][place]` is the evidence, in log odds, of the finished picture against a piece in a place. */
  mismatches?: number[][];
}

export function assembled(costs: EdgeCosts, grid: Grid, gap: number, { gapHome, mismatches }: Clues = {}): Guess {
  const { columns, rows } = grid;
  const count = columns * rows;
  const fits = { beside: fitsOf(costs.beside, gap), under: fitsOf(costs.under, gap) };
  const corners = [0, columns - 1, count - columns];

  function scoreOf(layout: Layout): number {
    const home = layout.indexOf(gap);
    let score = home === count - 1 ? GAP_LAST : corners.includes(home) ? GAP_IN_CORNER : 0;
    if (home === gapHome) score += CERTAIN;
    layout.forEach((piece, place) => {
      score -= mismatches?.[piece]?.[place] ?? 0;
      if (place % columns < columns - 1) score += fits.beside[piece]?.[layout[place + 1] ?? gap] ?? 0;
      score += fits.under[piece]?.[layout[place + columns] ?? gap] ?? 0;
    });
    return score / SURE;
  }
  const rollsAndSwaps = (layout: Layout): Layout[] => [
    ...rollsOf(layout, grid),
    ...pairsBelow(count).map((pair) => swapped(layout, pair)),
  ];

  const first = mismatches ? assignment(mismatches) : range(count);
  const random = randomBelow();
  const attempts = range(STARTS).map(() => {
    let best = first;
    for (let round = 0; round < Math.min(ROUNDS, 8 * count); round++) {
      const next = grown(partOf(best, grid, gap, random), fits, grid, gap);
      if (scoreOf(next) > scoreOf(best)) best = next;
    }
    return climbed(best, rollsAndSwaps, scoreOf);
  });
  const [layout = first] = ranked(attempts, scoreOf);
  return guessOf(layout, gap, scoreOf, [...attempts, ...rollsOf(layout, grid)]);
}

/** Some pictures fit more closely than others, so a cost counts by how it compares with a side's usual best. */
function fitsOf(costs: Costs, gap: number): number[][] {
  const withoutGap = <T>(items: T[]): T[] => items.filter((_, piece) => piece !== gap);
  const usual = median(withoutGap(costs).map((row) => Math.min(...withoutGap(row))));
  return costs.map((row, a) =>
    row.map((cost, b) => (a === gap || b === gap ? 0 : USUAL_FIT - PER_COST * (cost - usual))),
  );
}

/** The same numbers in every run, so that a screenshot always gets the same reading. */
function randomBelow(): (limit: number) => number {
  let state = 1;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** The layout with only the pieces in a random rectangle, or only those outside it. The gap stands for the others. */
function partOf(layout: Layout, { columns, rows }: Grid, gap: number, random: (limit: number) => number): Layout {
  const span = (length: number): ((at: number) => boolean) => {
    const [from, to] = [random(length + 2) - 1, random(length + 2) - 1];
    return (at) => at >= Math.min(from, to) && at <= Math.max(from, to);
  };
  const [inColumns, inRows, keepsInside] = [span(columns), span(rows), random(2) === 0];
  const isKept = (place: number): boolean =>
    (inColumns(place % columns) && inRows(Math.floor(place / columns))) === keepsInside;
  const part = layout.map((piece, place) => (isKept(place) ? piece : gap));
  return part.some((piece) => piece !== gap) ? part : partOf(layout, { columns, rows }, gap, random);
}

/** Adds the missing pieces to a part of a layout, on a table that has room for it to grow any way. */
function grown(part: Layout, fits: Fits, { columns, rows }: Grid, gap: number): Layout {
  const width = 3 * columns;
  const table = new Map<number, number>();
  /** For each free spot beside a piece, what each piece would add to the score there. */
  const gains = new Map<number, Float32Array>();
  const free = new Set(range(part.length).filter((piece) => piece !== gap));
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];

  function lay(piece: number, spot: number): void {
    table.set(spot, piece);
    gains.delete(spot);
    free.delete(piece);
    const [x, y] = [spot % width, Math.floor(spot / width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  function offerBeside(piece: number, spot: number): void {
    for (const step of [1, -1, width, -width]) {
      if (table.has(spot + step)) continue;
      const gain = gains.get(spot + step) ?? new Float32Array(part.length);
      const fit = Math.abs(step) === 1 ? fits.beside : fits.under;
      for (const other of free)
        gain[other] = (gain[other] ?? 0) + ((step > 0 ? fit[piece]?.[other] : fit[other]?.[piece]) ?? 0);
      gains.set(spot + step, gain);
    }
  }
  const spotOf = (place: number, left: number, top: number): number =>
    (top + Math.floor(place / columns)) * width + left + (place % columns);

  part.forEach((piece, place) => piece !== gap && lay(piece, spotOf(place, columns, rows)));
  table.forEach(offerBeside);
  while (free.size > 0) {
    let best = { gain: -Infinity, piece: gap, spot: 0 };
    for (const [spot, gain] of gains) {
      const [x, y] = [spot % width, Math.floor(spot / width)];
      if (Math.max(x - left, right - x) >= columns || Math.max(y - top, bottom - y) >= rows) continue;
      for (const piece of free) if ((gain[piece] ?? 0) > best.gain) best = { gain: gain[piece] ?? 0, piece, spot };
    }
    lay(best.piece, best.spot);
    offerBeside(best.piece, best.spot);
  }
  return part.map((_, place) => table.get(spotOf(place, left, top)) ?? gap);
}
