// How badly two pieces of a picture fit side by side.

import { mean, range, sum, variance } from "./lists";
import { type Colours, mapColours, resized, transposed } from "./raster";

/** `costs[a][b]` is for piece `a` with piece `b` on its right, or under it. */
export type Costs = number[][];

export interface EdgeCosts {
  beside: Costs;
  under: Costs;
}

/** The colours at some points along a piece's side, three numbers for each, and how they change towards the side. */
interface Strip {
  colours: Float32Array;
  slopes: Float32Array;
}

/** A strip, with the mean of its slopes and the inverse of their covariance. */
interface Trend extends Strip {
  meanSlope: number[];
  precision: number[];
}

interface Side {
  fine: Strip;
  medium: Strip;
  coarse: Trend;
  /** The logarithm of how much the colour varies along it. */
  detail: number;
}

/**
 * Fine detail settles it where pieces have lost nothing to a border, and broad colours where they have. The weights
 * are from a logistic regression, on other pictures than those of the benchmark.
 */
function costOf(first: Side, second: Side): number {
  return (
    1.4 * stepCost(first.fine, second.fine) +
    1.8 * (grainCost(first.fine, second.fine) + grainCost(first.medium, second.medium)) +
    1.1 * (trendCost(first.coarse, second.coarse) + trendCost(second.coarse, first.coarse)) -
    // Two plain sides match perfectly and mean nothing. A match is worth as much as the detail that both have.
    4.3 * Math.min(first.detail, second.detail)
  );
}

export function edgeCosts(pieces: Colours[]): EdgeCosts {
  return { beside: costsAcross(pieces), under: costsAcross(pieces.map((piece) => mapColours(piece, transposed))) };
}

function costsAcross(pieces: Colours[]): Costs {
  const lefts = pieces.map((piece) => sideOf(piece, false));
  const rights = pieces.map((piece) => sideOf(piece, true));
  return rights.map((right, a) => lefts.map((left, b) => (a === b ? Infinity : costOf(right, left))));
}

function sideOf(piece: Colours, isRight: boolean): Side {
  const { width, height } = piece[0];
  const strip = (points: number, share: number): Strip => {
    const depth = Math.max(share * width, 1);
    const band = (inset: number): Float32Array => {
      const left = isRight ? width - inset - depth : inset;
      const box = { left, top: 0, right: left + depth, bottom: height };
      const planes = piece.map((plane) => resized(plane, box, { width: 1, height: points }).values);
      return new Float32Array(3 * points).map((_, index) => planes[index % 3]?.[Math.floor(index / 3)] ?? 0);
    };
    const [outer, inner] = [band(0), band(depth)];
    return { colours: outer, slopes: outer.map((value, index) => value - (inner[index] ?? 0)) };
  };
  const fine = strip(48, 0.01);
  const variances = range(3).map((channel) => variance(fine.colours.filter((_, index) => index % 3 === channel)));
  const detail = Math.log(1 + Math.sqrt(sum(variances)));
  return { fine, medium: strip(24, 0.025), coarse: trendOf(strip(6, 0.1)), detail };
}

function trendOf(strip: Strip): Trend {
  const points = range(strip.slopes.length / 3);
  const slope = (point: number, channel: number): number => strip.slopes[3 * point + channel] ?? 0;
  const meanSlope = range(3).map((channel) => mean(points.map((point) => slope(point, channel))));
  const spread = (point: number, channel: number): number => slope(point, channel) - (meanSlope[channel] ?? 0);
  // A little noise on the diagonal gives even a plain side an inverse.
  const covariance = range(9).map((entry) => {
    const [row, column] = [Math.floor(entry / 3), entry % 3];
    return mean(points.map((point) => spread(point, row) * spread(point, column))) + (row === column ? 0.5 : 0);
  });
  return { ...strip, meanSlope, precision: inverseOf(covariance) };
}

/** Of a symmetric matrix of 3 by 3, by its cofactors. */
function inverseOf([a = 0, b = 0, c = 0, , d = 0, e = 0, , , f = 0]: number[]): number[] {
  const [first, second, third] = [d * f - e * e, c * e - b * f, b * e - c * d];
  const cofactors = [first, second, third, second, a * f - c * c, b * c - a * e, third, b * c - a * e, a * d - b * b];
  return cofactors.map((cofactor) => cofactor / (a * first + b * second + c * third));
}

// Each cost is a mean of logarithms, so that a few points that do not fit cannot outvote the rest.

/** Mahalanobis gradient compatibility (Gallagher, 2012): how unlike its own slopes a side's step to the other is. */
function trendCost({ colours, meanSlope, precision }: Trend, other: Strip): number {
  const surprise = [0, 0, 0];
  let total = 0;
  for (let point = 0; point < colours.length; point += 3) {
    for (let channel = 0; channel < 3; channel++) {
      surprise[channel] =
        (other.colours[point + channel] ?? 0) - (colours[point + channel] ?? 0) - (meanSlope[channel] ?? 0);
    }
    let distance = 0;
    for (let entry = 0; entry < 9; entry++) {
      distance += (precision[entry] ?? 0) * (surprise[Math.floor(entry / 3)] ?? 0) * (surprise[entry % 3] ?? 0);
    }
    total += Math.log(1 + distance);
  }
  return total / (colours.length / 3);
}

/** How far apart the two sides are in brightness, when each is carried on halfway to the other. */
function stepCost(first: Strip, second: Strip): number {
  const halfway = ({ colours, slopes }: Strip, point: number): number =>
    (colours[point] ?? 0) + (slopes[point] ?? 0) / 2;
  let total = 0;
  for (let point = 0; point < first.colours.length; point += 3) {
    total += Math.log(1 + (halfway(first, point) - halfway(second, point)) ** 2 / 4);
  }
  return total / (first.colours.length / 3);
}

/** How unlike the changes along the two sides are, for their size. It is below 0 where both have the same detail. */
function grainCost({ colours: first }: Strip, { colours: second }: Strip): number {
  let total = 0;
  for (let point = 3; point < first.length; point += 3) {
    let [apart, ofFirst, ofSecond] = [1, 1, 1];
    for (let channel = 0; channel < 3; channel++) {
      const a = (first[point + channel] ?? 0) - (first[point + channel - 3] ?? 0);
      const b = (second[point + channel] ?? 0) - (second[point + channel - 3] ?? 0);
      apart += (a - b) ** 2 / 2;
      ofFirst += a * a;
      ofSecond += b * b;
    }
    total += Math.log(apart / Math.sqrt(ofFirst * ofSecond));
  }
  return total / (first.length / 3 - 1);
}
