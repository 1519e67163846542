// The colours along a piece's side, and what they would be beyond it, where a border has hidden the picture.

import { range } from "./lists";
import { type Colours, resized } from "./raster";

/** Three numbers for each of some points along a side: their colours, and how those change towards the side. */
export interface Strip {
  colours: Float32Array;
  slopes: Float32Array;
}

export interface Side {
  /** Many points, carried on to where the piece would meet its neighbour. The slopes are over the way there. */
  fine: Strip;
  /** How much the colours of `fine` change in a few pixels towards the side. */
  roughness: Float32Array;
  /** A few broad points, as they are. */
  coarse: Strip;
}

/** The points of each strip, and their depth as a share of the piece. */
const [FINE, FINE_DEPTH, COARSE, COARSE_DEPTH] = [48, 0.01, 12, 0.05];
/** A line's direction is found between the side and a band that is this share of the piece further in. */
const INSET = 0.02;
/** The directions that are tried, as steps along the side for each step towards it. */
const DIRECTIONS = range(17).map((index) => index / 4 - 2);
/** A direction is judged by so many points on either hand. */
const REACH = 3;

/** `lost` is the width, in pixels, that a border has taken. */
export function sideOf(piece: Colours, isRight: boolean, lost: number): Side {
  const { width, height } = piece[0];
  const band = (points: number, inset: number, depth: number): Float32Array => {
    const left = isRight ? width - inset - depth : inset;
    const box = { left, top: 0, right: left + depth, bottom: height };
    const planes = piece.map((plane) => resized(plane, box, { width: 1, height: points }).values);
    return new Float32Array(3 * points).map((_, index) => planes[index % 3]?.[Math.floor(index / 3)] ?? 0);
  };

  const [depth, inset, spacing] = [Math.max(FINE_DEPTH * width, 1), INSET * width, height / FINE];
  const ahead = lost + depth / 2;
  const { colours, slopes } = carriedOn(
    band(FINE, 0, depth),
    band(FINE, inset, depth),
    inset / spacing,
    ahead / spacing,
  );
  const broad = COARSE_DEPTH * width;
  return {
    fine: { colours, slopes: slopes.map((slope) => (slope * ahead) / inset) },
    roughness: slopes,
    coarse: stripOf(band(COARSE, 0, broad), band(COARSE, broad, broad)),
  };
}

function stripOf(outer: Float32Array, inner: Float32Array): Strip {
  return { colours: outer, slopes: outer.map((value, index) => value - (inner[index] ?? 0)) };
}

/**
 * A line that meets a side at a slant comes out of the border somewhere else. So each point follows the directions in
 * which the two bands are most alike. They are `apart` by so many points, and the result is so many `ahead`.
 */
function carriedOn(outer: Float32Array, inner: Float32Array, apart: number, ahead: number): Strip {
  const [ofOuter, ofInner] = [new Float32Array(outer.length), new Float32Array(outer.length)];
  const totals = new Float32Array(outer.length);
  for (const direction of DIRECTIONS) {
    const weights = likeness(shifted(outer, (direction * apart) / 2), shifted(inner, (-direction * apart) / 2));
    const [first, second] = [shifted(outer, -direction * ahead), shifted(inner, -direction * (ahead + apart))];
    for (let index = 0; index < totals.length; index++) {
      const weight = weights[Math.floor(index / 3)] ?? 0;
      totals[index] = (totals[index] ?? 0) + weight;
      ofOuter[index] = (ofOuter[index] ?? 0) + weight * (first[index] ?? 0);
      ofInner[index] = (ofInner[index] ?? 0) + weight * (second[index] ?? 0);
    }
  }
  const averaged = (values: Float32Array): Float32Array => values.map((value, index) => value / (totals[index] ?? 1));
  return stripOf(averaged(ofOuter), averaged(ofInner));
}

/** For each point, a weight that falls steeply with how much two bands differ round it. */
function likeness(first: Float32Array, second: Float32Array): number[] {
  return range(FINE).map((point) => {
    const from = 3 * Math.max(point - REACH, 0);
    const to = 3 * Math.min(point + REACH + 1, FINE);
    let total = 0;
    for (let index = from; index < to; index++) total += ((first[index] ?? 0) - (second[index] ?? 0)) ** 2;
    const error = 2 + (3 * total) / (to - from);
    return 1 / (error * error * error);
  });
}

/** Each point takes the colour that is so many points further along. Beyond its ends, a band goes on as it ends. */
function shifted(band: Float32Array, by: number): Float32Array {
  const moved = new Float32Array(band.length);
  for (let index = 0; index < band.length; index++) {
    const place = Math.min(Math.max(Math.floor(index / 3) + by, 0), FINE - 1.001);
    const before = Math.floor(place);
    const first = 3 * before + (index % 3);
    moved[index] = (before + 1 - place) * (band[first] ?? 0) + (place - before) * (band[first + 3] ?? 0);
  }
  return moved;
}
