// How unlike each digit, and each number, a patch of ink is.

import { sizeOf } from "./frame";
import { mean, range, ranked } from "./lists";
import { columnsOf, maskOf, type Patch, slice } from "./patches";
import { resized } from "./raster";
import { drawingsOf } from "./strokes";

/** A patch is scaled to this size, with a margin of a pixel, and then summed up in so many zones. */
const [WIDTH, HEIGHT] = [18, 26];
const [ZONES_ACROSS, ZONES_DOWN] = [4, 6];
const DIRECTIONS = 8;

/** How much of a patch's outline faces each way, in each zone. That changes little with a font's weight. */
function outlineOf(patch: Patch): Float32Array {
  const { width, height } = sizeOf(patch);
  // A narrow patch is stretched only part of the way, so that a 1 stays narrow.
  const shown = Math.max(width, Math.sqrt(width * 0.6 * height));
  const [side, end] = [(shown * WIDTH) / (WIDTH - 2) - width, (height * HEIGHT) / (HEIGHT - 2) - height];
  const box = { left: -side / 2, top: -end / 2, right: width + side / 2, bottom: height + end / 2 };
  const { values } = resized(maskOf(patch), box, { width: WIDTH, height: HEIGHT });
  const ink = (x: number, y: number): number => (x < 0 || x >= WIDTH ? 0 : (values[y * WIDTH + x] ?? 0));

  const outline = new Float32Array(ZONES_ACROSS * ZONES_DOWN * DIRECTIONS);
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      // The Sobel operator.
      const falling = ink(x + 1, y + 1) - ink(x - 1, y - 1);
      const rising = ink(x + 1, y - 1) - ink(x - 1, y + 1);
      const across = 2 * (ink(x + 1, y) - ink(x - 1, y)) + falling + rising;
      const down = 2 * (ink(x, y + 1) - ink(x, y - 1)) + falling - rising;
      const strength = Math.sqrt(across * across + down * down);
      if (strength < 0.01) continue;
      const direction = (Math.atan2(down, across) / (2 * Math.PI) + 1) * DIRECTIONS;
      spread(
        outline,
        (x / (WIDTH - 1)) * (ZONES_ACROSS - 1),
        (y / (HEIGHT - 1)) * (ZONES_DOWN - 1),
        direction,
        strength,
      );
    }
  }
  // With square roots, and a total of 1, a product of two outlines is their Bhattacharyya coefficient.
  const total = outline.reduce((sum, value) => sum + value);
  return outline.map((value) => Math.sqrt(value / total));
}

/** Shares some strength between the nearest zones and directions, so that a small shift makes a small change. */
function spread(outline: Float32Array, across: number, down: number, direction: number, strength: number): void {
  for (let row = Math.floor(down); row < down + 1; row++) {
    for (let column = Math.floor(across); column < across + 1; column++) {
      for (let way = Math.floor(direction); way < direction + 1; way++) {
        const share = (1 - Math.abs(row - down)) * (1 - Math.abs(column - across)) * (1 - Math.abs(way - direction));
        const bin = (row * ZONES_ACROSS + column) * DIRECTIONS + (way % DIRECTIONS);
        outline[bin] = (outline[bin] ?? 0) + share * strength;
      }
    }
  }
}

let known: Float32Array[][] | undefined;

/** For each digit, a cost that is near 0.05 for a good likeness, and over 0.2 for none. */
function digitCosts(patch: Patch): number[] {
  known ??= range(10).map((digit) => drawingsOf(digit).map(outlineOf));
  const outline = outlineOf(patch);
  const likeness = (other: Float32Array): number => {
    let product = 0;
    for (let bin = 0; bin < outline.length; bin++) product += (outline[bin] ?? 0) * (other[bin] ?? 0);
    return product;
  };
  const { width, height } = sizeOf(patch);
  return known.map((outlines, digit) => {
    const [narrowest, widest] = digit === 1 ? [0, 0.7] : [0.45, 0.9];
    const misshapen = Math.max(narrowest - width / height, width / height - widest, 0);
    return 1 - Math.max(...outlines.map(likeness)) + 0.4 * misshapen;
  });
}

/** For each number from 0 to `most`, the mean cost of its digits, with the ink cut in the way that suits it best. */
export function numberCosts(ink: Patch, most: number): number[] {
  const { height } = sizeOf(ink);
  const columns = columnsOf(ink);
  const costs = range(most + 1).map(() => Infinity);
  for (const cuts of waysToCut(columns, String(most).length)) {
    const parts = [0, ...cuts].map((from, index) => slice(ink, from, cuts[index] ?? columns.length));
    if (parts.some((part) => !(sizeOf(part).height > 0.55 * height))) continue;
    const ofParts = parts.map(digitCosts);
    const forCutting = 0.1 * (Math.max(0, ...cuts.map((cut) => columns[cut] ?? 0)) / height);
    costs.forEach((cost, number) => {
      const digits = [...String(number)].map(Number);
      if (digits.length !== parts.length) return;
      costs[number] = Math.min(cost, forCutting + mean(digits.map((digit, place) => ofParts[place]?.[digit] ?? 0)));
    });
  }
  return costs;
}

/** The columns at which ink may be cut into up to so many digits: those with the least ink round about. */
function waysToCut(columns: number[], mostDigits: number): number[][] {
  const width = columns.length;
  const ink = (column: number): number => columns[column] ?? 0;
  const thinnest = (from: number, to: number): number => {
    const within = range(width).filter((column) => column >= from * width && column <= to * width);
    return ranked(within, (column) => -ink(column) - Math.abs(column / width - (from + to) / 2))[0] ?? 0;
  };
  const inTwo = new Set([thinnest(0.15, 0.45), thinnest(0.4, 0.6), thinnest(0.55, 0.85)]);
  const least = Math.min(...[...inTwo].map(ink));
  // Where digits stand apart, no cut goes through one.
  const ways = [...inTwo].filter((cut) => least > 0 || ink(cut) === 0).map((cut) => [cut]);
  return [[], ...ways, [thinnest(0.1, 0.45), thinnest(0.5, 0.8)]].filter((cuts) => cuts.length < mostDigits);
}
