// Which cell is the gap.

import type { EdgeCosts } from "./edges";
import { detailOf, mean, range, ranked } from "./lists";
import type { Colours } from "./raster";

/** How much a cell's plainness counts, against how badly it fits the others. */
const FOR_PLAINNESS = 8;

export const plainnessOf = (cell: Colours): number => -detailOf(cell.map(({ values }) => values));

/** A picture's gap is plain. So may be a piece of sky, but that has neighbours that it fits. */
export function gapAmong(pieces: Colours[], { beside, under }: EdgeCosts): number {
  const plainness = pieces.map(plainnessOf);
  const misfit = (cell: number): number => {
    const sides = [beside, under].flatMap((costs) => [costs[cell] ?? [], costs.map((row) => row[cell] ?? 0)]);
    return mean(sides.map((partners) => Math.min(...partners)));
  };
  return ranked(range(pieces.length), (cell) => misfit(cell) + FOR_PLAINNESS * (plainness[cell] ?? 0))[0] ?? 0;
}
