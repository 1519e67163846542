// The regular grid that has the most lines on the sides of its tiles.

import { climbed, mean, pairsBelow, range, ranked } from "./lists";
import { blankPlane, type Plane } from "./raster";

/** The columns of a grid, or its rows. The ends are in pixels, and lie half a seam outside the outer tiles. */
export interface Axis {
  start: number;
  end: number;
  count: number;
  /** The room between two tiles. */
  seam: number;
}

export type Lattice = [across: Axis, down: Axis];

export interface Found {
  lattice: Lattice;
  score: number;
  /** The share of the tiles' sides that have a line, from 0 to 1. */
  clarity: number;
}

const [FEWEST, MOST] = [2, 10];
const SMALLEST_CELL = 14;
/** As a share of a cell. */
const WIDEST_SEAM = 0.22;
/** The most by which a cell is longer than it is broad. */
const MOST_OBLONG = 2.1;
/** The share of any side that seems to have a line by chance. */
const BY_CHANCE = 0.05;
/** The weight of a grid's outline, which any panel has too. */
const OUTLINE = 0.7;
/** A grid's score goes with this power of its clarity. With more, a clear part beats the whole. With less, clutter joins in. */
const FOR_CLARITY = 3;

/** The numbers of lines, of axes and of grids that go on to the next round of the search. */
const [LINES, AXES, LATTICES] = [40, 80, 8];

const lengthOf = ({ start, end }: Axis): number => end - start;
const pitchOf = (axis: Axis): number => lengthOf(axis) / axis.count;
/** The weighted length of all the tiles' sides along an axis, in a grid that reaches this far the other way. */
const sidesOf = ({ count }: Axis, reach: number): number => 2 * (count - 1 + OUTLINE) * reach;

/** `lines` has those of the picture, and those of the transposed picture. `allows` may refuse an axis for either. */
export function bestLattice(
  lines: [Plane, Plane],
  allows: (axis: Axis, direction: number) => boolean,
): Found | undefined {
  const [upright, level] = [runningTotals(lines[0]), runningTotals(lines[1])];
  const fits = (axis: Axis, direction: number): boolean =>
    isPossible(axis, lines[direction]?.width ?? 0) && allows(axis, direction);
  const scoreOf = ([across, down]: Lattice): number => {
    const oblong = pitchOf(across) / pitchOf(down);
    if (Math.max(oblong, 1 / oblong) > MOST_OBLONG) return 0;
    // The lines of a menu or a text go one way only, and a product needs both.
    return Math.sqrt(support(upright, across, down) * support(level, down, across));
  };
  const neighbours = ([across, down]: Lattice): Lattice[] => [
    ...variations(across).flatMap((axis): Lattice[] => (fits(axis, 0) ? [[axis, down]] : [])),
    ...variations(down).flatMap((axis): Lattice[] => (fits(axis, 1) ? [[across, axis]] : [])),
    ...recounted(across).flatMap((first) =>
      recounted(down).flatMap((second): Lattice[] => (fits(first, 0) && fits(second, 1) ? [[first, second]] : [])),
    ),
  ];

  const [columns = [], rows = []] = lines.map((plane, direction) => likelyAxes(plane, (axis) => fits(axis, direction)));
  const pairs = columns.flatMap((across) => rows.map((down): Lattice => [across, down]));
  const starts = ranked(pairs, scoreOf).slice(0, LATTICES);
  const [lattice] = ranked(
    starts.map((start) => climbed(start, neighbours, scoreOf)),
    scoreOf,
  );
  if (!lattice) return undefined;
  const [across, down] = lattice;
  const score = scoreOf(lattice);
  const allSides = Math.sqrt(sidesOf(across, lengthOf(down)) * sidesOf(down, lengthOf(across)));
  return { lattice, score, clarity: (score / allSides) ** (1 / FOR_CLARITY) };
}

function isPossible(axis: Axis, length: number): boolean {
  const { start, end, count, seam } = axis;
  const pitch = pitchOf(axis);
  const isInside = start > -0.1 * pitch && end < length + 0.1 * pitch;
  return (
    isInside && count >= FEWEST && count <= MOST && pitch >= SMALLEST_CELL && seam >= 0 && seam <= WIDEST_SEAM * pitch
  );
}

/** For each pixel, the length of line above it. A line counts for most of that in the next column too. */
function runningTotals({ width, height, values }: Plane): Plane {
  const totals = blankPlane({ width, height: height + 1 });
  for (let pixel = 1; pixel < values.length - 1; pixel++) {
    const beside = 0.7 * Math.max(values[pixel - 1] ?? 0, values[pixel + 1] ?? 0);
    totals.values[pixel + width] = (totals.values[pixel] ?? 0) + Math.max(values[pixel] ?? 0, beside);
  }
  return totals;
}

/** For each tile along an axis, the mean of what `lineAt` gives for its two sides. */
function onSides(axis: Axis, lineAt: (x: number) => number): number[] {
  const { start, count, seam } = axis;
  const pitch = pitchOf(axis);
  const between = (x: number): number => {
    const before = Math.floor(x);
    return (before + 1 - x) * lineAt(before) + (x - before) * lineAt(before + 1);
  };
  const shares: number[] = [];
  for (let tile = 0; tile < count; tile++) {
    const first = tile === 0 ? OUTLINE : 1;
    const second = tile === count - 1 ? OUTLINE : 1;
    const left = start + tile * pitch;
    shares.push((first * between(left + seam / 2) + second * between(left + pitch - seam / 2)) / (first + second));
  }
  return shares;
}

/** A grid scores by the length of its sides, and by the `share` of them that has a line. */
function scoreFor(axis: Axis, reach: number, share: number): number {
  // Tiles that touch count one line twice, which says less than two lines do.
  const clarity = Math.max(share - BY_CHANCE, 0) * (axis.seam < 2 ? 0.93 : 1);
  return sidesOf(axis, reach) * clarity ** FOR_CLARITY;
}

/** How well the lines bear out the tiles' sides along one axis, as far as the other axis reaches. */
function support({ width, height, values }: Plane, axis: Axis, other: Axis): number {
  const pitch = pitchOf(other);
  let [total, least] = [0, 1];
  for (let row = 0; row < other.count; row++) {
    const top = Math.max(Math.round(other.start + row * pitch), 0);
    const bottom = Math.min(Math.round(other.start + (row + 1) * pitch), height - 1);
    // A picture's own edge is neither a line nor the lack of one.
    const lineAt = (x: number): number =>
      x < 2 || x > width - 2 ? 0.4 : ((values[bottom * width + x] ?? 0) - (values[top * width + x] ?? 0)) / pitch;
    for (const share of onSides(axis, lineAt)) {
      total += share;
      least = Math.min(least, share);
    }
  }
  // The gap has no sides of its own, so the worst cell does not count.
  return scoreFor(axis, lengthOf(other), (total - least) / (axis.count * other.count - 1));
}

/** The best of the axes that go through two of the longest lines, each judged as if its grid were square. */
function likelyAxes({ width, values }: Plane, fits: (axis: Axis) => boolean): Axis[] {
  const lengths = new Float32Array(width);
  for (let pixel = 0; pixel < values.length; pixel++) {
    lengths[pixel % width] = (lengths[pixel % width] ?? 0) + (values[pixel] ?? 0) ** 2;
  }
  const lengthAt = (x: number): number => lengths[x] ?? 0;
  const near = range(width).map((x) => lengthAt(x) + 0.7 * Math.max(lengthAt(x - 1), lengthAt(x + 1)));
  const peaks = range(width).filter((x) => lengthAt(x) > lengthAt(x - 1) && lengthAt(x) >= lengthAt(x + 1));
  const longest = ranked(peaks, (x) => near[x] ?? 0).slice(0, LINES);
  const places = [0, ...longest.sort((a, b) => a - b), width];

  const axes: Axis[] = [];
  for (const [first, second] of pairsBelow(places.length)) {
    const [from = 0, to = 0] = [places[first], places[second]];
    // The first line is the right side of a tile, and one of the next few may be the left side of its neighbour.
    for (const next of places.slice(first, first + 4)) {
      const seam = next - from;
      const most = Math.min((to - from) / Math.max(SMALLEST_CELL, seam / WIDEST_SEAM), MOST);
      for (let count = 1; count <= most; count++) {
        const pitch = (to - from) / count;
        // The two lines are the outer ones, or those next to them, as a board's outline may not show.
        for (const extra of [0, 1]) {
          const start = from + seam / 2 - extra * pitch;
          const axis = { start, end: start + (count + 2 * extra) * pitch, count: count + 2 * extra, seam };
          if (fits(axis)) axes.push(axis);
        }
      }
    }
  }
  const promise = (axis: Axis): number => {
    const span = lengthOf(axis);
    return scoreFor(axis, span, mean(onSides(axis, (x) => Math.min((near[x] ?? 0) / span, 1))));
  };
  return distinct(ranked(axes, promise)).slice(0, AXES);
}

/** The first of each group of axes that differ by only a few pixels. */
function distinct(axes: Axis[]): Axis[] {
  const seen = new Set<string>();
  return axes.slice(0, 20 * AXES).filter(({ start, end, count }) => {
    const key = [Math.round(start / 6), Math.round(end / 6), count].join();
    return !seen.has(key) && seen.add(key);
  });
}

/** An axis with a tile more or fewer at either end. */
function recounted(axis: Axis): Axis[] {
  const pitch = pitchOf(axis);
  return [-1, 1].flatMap((more) => [
    { ...axis, start: axis.start - more * pitch, count: axis.count + more },
    { ...axis, end: axis.end + more * pitch, count: axis.count + more },
  ]);
}

/** An axis with its count, its ends or its seam a little different. */
function variations(axis: Axis): Axis[] {
  const { start, end, count, seam } = axis;
  const pitch = pitchOf(axis);
  const nudged = [-2, -0.5, 0.5, 2].flatMap((step) => [
    { ...axis, start: start + step },
    { ...axis, end: end + step },
    { ...axis, start: start + step, end: end + step },
  ]);
  // One side of each tile stays where it is.
  const reseamed = range(Math.ceil(WIDEST_SEAM * pitch)).flatMap((other) =>
    [-0.5, 0, 0.5].map((way) => ({
      count,
      seam: other,
      start: start + way * (other - seam),
      end: end + way * (other - seam),
    })),
  );
  return [...recounted(axis), ...nudged, ...reseamed];
}
