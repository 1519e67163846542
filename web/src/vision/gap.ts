// Which cell of a picture puzzle is the gap.

import type { EdgeCosts } from "./edges";
import { mean, range, ranked, sum, variance } from "./lists";
import type { Colours } from "./raster";

/** How much a cell's plainness counts, against how badly it fits the others. */
const FOR_PLAINNESS = 8;

/** The gap is plain. So may be a piece of sky, but that has neighbours that it fits. */
export function gapAmong(pieces: Colours[], { beside, under }: EdgeCosts): number {
  const plainness = pieces.map((piece) => -Math.log(1 + Math.sqrt(sum(piece.map(({ values }) => variance(values))))));
  const misfit = (cell: number): number => {
    const sides = [beside, under].flatMap((costs) => [costs[cell] ?? [], costs.map((row) => row[cell] ?? 0)]);
    return mean(sides.map((partners) => Math.min(...partners)));
  };
  return ranked(range(pieces.length), (cell) => misfit(cell) + FOR_PLAINNESS * (plainness[cell] ?? 0))[0] ?? 0;
}
