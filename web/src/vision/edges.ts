// How badly two pieces of a picture fit side by side.

import type { Size } from "../geometry";
import { detailOf, mean, range } from "./lists";
import { type Colours, mapColours, transposed } from "./raster";
import { type Side, sideOf, type Strip } from "./sides";

/** `costs[a][b]` is for piece `a` with piece `b` on its right, or under it. */
export type Costs = number[][];

export interface EdgeCosts {
  beside: Costs;
  under: Costs;
}

/** A strip, with the mean of its slopes and the inverse of their covariance. */
interface Trend extends Strip {
  meanSlope: number[];
  precision: number[];
}

interface Edge extends Side {
  coarse: Trend;
  /** The logarithm of how much the colour varies along it. */
  detail: number;
}

/** The weights were fitted on other pictures than those of the benchmark. */
function costOf(first: Edge, second: Edge): number {
  return (
    1.5 * colourCost(first, second) +
    0.6 * brightnessCost(first.fine, second.fine) +
    2.5 * grainCost(first.fine, second.fine) +
    0.8 * (trendCost(first.coarse, second.coarse) + trendCost(second.coarse, first.coarse)) -
    // Two plain sides match perfectly and mean nothing. A match is worth as much as the detail that both have.
    3.3 * Math.min(first.detail, second.detail)
  );
}

/** The pieces are what borders have left of cells of this size. */
export function edgeCosts(pieces: Colours[], cell: Size): EdgeCosts {
  const turned = pieces.map((piece) => mapColours(piece, transposed));
  return { beside: costsAcross(pieces, cell.width), under: costsAcross(turned, cell.height) };
}

function costsAcross(pieces: Colours[], cellWidth: number): Costs {
  const edges = (isRight: boolean): Edge[] =>
    pieces.map((piece) => edgeOf(sideOf(piece, isRight, (cellWidth - piece[0].width) / 2)));
  const lefts = edges(false);
  return edges(true).map((right, a) => lefts.map((left, b) => (a === b ? Infinity : costOf(right, left))));
}

function edgeOf(side: Side): Edge {
  const channels = range(3).map((channel) => side.fine.colours.filter((_, index) => index % 3 === channel));
  return { ...side, coarse: trendOf(side.coarse), detail: detailOf(channels) };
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

/** How far apart the two sides are in colour, beside how much each changes by itself. */
function colourCost(first: Side, second: Side): number {
  const { length } = first.roughness;
  let total = 0;
  for (let point = 0; point < length; point += 3) {
    let [apart, usual] = [0, 2];
    for (let index = point; index < point + 3; index++) {
      apart += ((first.fine.colours[index] ?? 0) - (second.fine.colours[index] ?? 0)) ** 2;
      usual += (first.roughness[index] ?? 0) ** 2 + (second.roughness[index] ?? 0) ** 2;
    }
    total += Math.log(1 + apart / usual);
  }
  return total / (length / 3);
}

/** How far apart the two sides are in brightness, when each keeps its slopes for half of the way to the other. */
function brightnessCost(first: Strip, second: Strip): number {
  const reached = ({ colours, slopes }: Strip, point: number): number =>
    (colours[point] ?? 0) + (slopes[point] ?? 0) / 2;
  let total = 0;
  for (let point = 0; point < first.colours.length; point += 3) {
    total += Math.log(1 + (reached(first, point) - reached(second, point)) ** 2 / 4);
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
