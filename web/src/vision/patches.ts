// Connected patches of ink.

import { type Box, sizeOf } from "./frame";
import { blankPlane, type Plane } from "./raster";

export interface Patch extends Box {
  /** The column and the row of each pixel, in turn. */
  pixels: number[];
}

/** Fewer pixels are a speck. */
const SMALLEST = 6;

/** The patches whose values pass a level. Those that touch the plane's edge are a border or a background, and left out. */
export function patchesOver({ width, height, values }: Plane, level: number): Patch[] {
  const isFree = new Uint8Array(values.length);
  for (let pixel = 0; pixel < values.length; pixel++) isFree[pixel] = Number((values[pixel] ?? 0) > level);
  /** The pixels of the patch that is being filled. */
  const found = new Int32Array(values.length);
  const patches: Patch[] = [];
  for (let seed = isFree.indexOf(1); seed >= 0; seed = isFree.indexOf(1, seed)) {
    let [count, isInside] = [1, true];
    found[0] = seed;
    isFree[seed] = 0;
    for (let index = 0; index < count; index++) {
      const x = (found[index] ?? 0) % width;
      const y = ((found[index] ?? 0) - x) / width;
      isInside &&= x > 0 && y > 0 && x < width - 1 && y < height - 1;
      for (let row = Math.max(y - 1, 0); row <= y + 1 && row < height; row++) {
        for (let column = Math.max(x - 1, 0); column <= x + 1 && column < width; column++) {
          const next = row * width + column;
          if (isFree[next]) found[count++] = next;
          isFree[next] = 0;
        }
      }
    }
    if (!isInside || count < SMALLEST) continue;
    const pixels: number[] = [];
    for (const pixel of found.subarray(0, count)) pixels.push(pixel % width, Math.floor(pixel / width));
    patches.push(patchOf(pixels));
  }
  return patches;
}

/** Some pixels as one patch. */
export function patchOf(pixels: number[]): Patch {
  const patch = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, pixels };
  for (let index = 0; index < pixels.length; index += 2) {
    const x = pixels[index] ?? 0;
    const y = pixels[index + 1] ?? 0;
    patch.left = Math.min(patch.left, x);
    patch.top = Math.min(patch.top, y);
    patch.right = Math.max(patch.right, x + 1);
    patch.bottom = Math.max(patch.bottom, y + 1);
  }
  return patch;
}

/** A plane of the patch's own size, with 1 for its ink. */
export function maskOf(patch: Patch): Plane {
  const { left, top, pixels } = patch;
  const mask = blankPlane(sizeOf(patch));
  for (let index = 0; index < pixels.length; index += 2) {
    mask.values[((pixels[index + 1] ?? 0) - top) * mask.width + (pixels[index] ?? 0) - left] = 1;
  }
  return mask;
}

/** Each row moves right by `slope` for each row that it is from the top, which sets italics upright. */
export function sheared({ pixels }: Patch, slope: number): Patch {
  return patchOf(
    pixels.map((value, index) => (index % 2 ? value : value + Math.round(slope * (pixels[index + 1] ?? 0)))),
  );
}

/** The ink in each column of a patch. */
export function columnsOf({ left, right, pixels }: Patch): number[] {
  const counts = Array<number>(right - left).fill(0);
  for (let index = 0; index < pixels.length; index += 2) {
    const column = (pixels[index] ?? 0) - left;
    counts[column] = (counts[column] ?? 0) + 1;
  }
  return counts;
}

/** The part of a patch between two of its own columns. */
export function slice({ left, pixels }: Patch, from: number, to: number): Patch {
  const isWithin = (x: number): boolean => x >= left + from && x < left + to;
  return patchOf(pixels.filter((_, index) => isWithin(pixels[index - (index % 2)] ?? 0)));
}
