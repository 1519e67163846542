// Reading the numbers on the tiles, so that each is used once.

import { assignment } from "./assignment";
import { numberCosts } from "./digits";
import { plainnessOf } from "./gap";
import { inkFinders, type Inks } from "./ink";
import { CERTAIN, type Guess, guessOf } from "./layout";
import { median, range, sum } from "./lists";
import type { Patch } from "./patches";
import type { Colours } from "./raster";

export interface Numbers extends Guess {
  /** Whether most tiles do look like their numbers. */
  areNumbers: boolean;
  /** How unlike their numbers the tiles are, in all. */
  cost: number;
}

/** So many cells, spread over the board, show where the numbers are and whether there are any. */
const SAMPLE = 8;
/** The cost of any number in a cell that has nothing like one. */
const UNREADABLE = 0.22;
/** A tile with a higher cost does not look like its number. */
const LEGIBLE = 0.14;
/** The cost of a missing number that is not the last. */
const FOR_OTHER_MISSING = 0.05;
/** Of two cells with no number that can be read, the plainer is the gap. */
const FOR_PLAIN_GAP = 0.03;
/** A lead of this much leaves little doubt. */
const SURE = 0.04;

/** The gap takes the place of the number that is `missing`. Unless that is given, it is found too. */
export function readNumbers(cells: Colours[], missing?: number): Numbers {
  const nothing: Inks = cells.map(() => []);
  const plainness = cells.map(plainnessOf);
  let best = reading(nothing, plainness, missing);
  const sample = cells.filter((_, cell) => (cell * SAMPLE) % cells.length < SAMPLE);
  for (const inksIn of inkFinders(sample)) {
    const next = seemLegible(inksIn(sample), cells.length) ? reading(inksIn(cells), plainness, missing) : best;
    if (next.cost < best.cost) best = next;
    if (best.doubtful.length === 0) break;
  }
  return best;
}

/** A look at the sample saves reading the whole of a picture. */
function seemLegible(inks: Inks, most: number): boolean {
  const isLegible = (ink: Patch): boolean => Math.min(...numberCosts(ink, most)) < LEGIBLE;
  return inks.filter((cell) => cell.some(isLegible)).length >= inks.length / 3;
}

function reading(inks: Inks, plainness: number[], missing?: number): Numbers {
  const count = inks.length;
  const numbers = range(count).map((place) => place + 1);
  const table = inks.map((cell) => {
    const ofInks = cell.map((ink) => numberCosts(ink, count));
    return numbers.map((number) => Math.min(UNREADABLE, ...ofInks.map((costs) => costs[number] ?? UNREADABLE)));
  });
  // One more column is for the cell that has no number, and one more row for the number that has no cell.
  const ifMissing = numbers.map((number) =>
    number === (missing ?? count) ? 0 : missing ? CERTAIN : FOR_OTHER_MISSING,
  );
  const withGap = table.map((row, cell) => [...row, -FOR_PLAIN_GAP * (plainness[cell] ?? 0)]);
  const holders = assignment([...withGap, [...ifMissing, CERTAIN]]);
  const gap = holders.pop() ?? 0;
  const layout = holders.map((cell) => (cell === count ? gap : cell));

  const costAt = (cell: number, place: number): number => (cell === gap ? ifMissing[place] : table[cell]?.[place]) ?? 0;
  const guess = guessOf(layout, gap, (layout) => -sum(layout.map(costAt)) / SURE);
  const costs = range(count).map((cell) => (cell === gap ? 0 : costAt(cell, layout.indexOf(cell))));
  const doubtful = range(count).filter((cell) => guess.doubtful.includes(cell) || (costs[cell] ?? 0) > LEGIBLE);
  return { ...guess, doubtful, areNumbers: median(costs) < LEGIBLE, cost: sum(costs) };
}
