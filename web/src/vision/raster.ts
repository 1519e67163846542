// Pictures as numbers: whole ones as a canvas has them, and single planes of colour to work on.

import type { Size } from "../geometry";
import { type Box, type Corners, extentOf, projection, sizeOf } from "./frame";

/** Red, green, blue and opacity for each pixel, row by row. */
export interface Raster extends Size {
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** One number for each pixel, row by row. */
export interface Plane extends Size {
  values: Float32Array;
}

/** Brightness, blue less green, and red less green. Unlike red, green and blue, these seldom change together. */
export type Colours = [Plane, Plane, Plane];

export const blankPlane = ({ width, height }: Size): Plane => ({
  width,
  height,
  values: new Float32Array(width * height),
});

export const mapColours = (colours: Colours, change: (plane: Plane) => Plane): Colours =>
  colours.map(change) as Colours;

export function coloursOf(raster: Raster): Colours {
  const { data } = raster;
  const [brightness, blueness, redness] = [blankPlane(raster), blankPlane(raster), blankPlane(raster)];
  for (let pixel = 0; pixel < brightness.values.length; pixel++) {
    const red = data[4 * pixel] ?? 0;
    const green = data[4 * pixel + 1] ?? 0;
    const blue = data[4 * pixel + 2] ?? 0;
    // These are the sums that JPEG uses.
    const light = 0.299 * red + 0.587 * green + 0.114 * blue;
    brightness.values[pixel] = light;
    blueness.values[pixel] = 0.564 * (blue - light);
    redness.values[pixel] = 0.713 * (red - light);
  }
  return [brightness, blueness, redness];
}

/** What lies within the corners, as an upright picture of this size. */
export function straightened(source: Raster, corners: Corners, { width, height }: Size): Raster {
  const project = projection(corners);
  // Where the picture shrinks, several samples go into a pixel, so that no thin line is missed.
  const samples = Math.max(Math.round(extentOf(corners).width / width), 1);
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  const colour = new Float32Array(3);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      colour[0] = colour[1] = colour[2] = 0;
      for (let sample = 0.5 / samples; sample < 1; sample += 1 / samples) {
        const point = project((x + sample) / width, (y + sample) / height);
        addColourAt(source, point.x, point.y, colour);
      }
      for (let channel = 0; channel < 3; channel++)
        data[4 * (y * width + x) + channel] = (colour[channel] ?? 0) / samples;
    }
  }
  return { width, height, data };
}

/** Blends the four pixels round a point. Beyond its edge, a picture goes on as it ends. */
function addColourAt({ width, height, data }: Raster, x: number, y: number, colour: Float32Array): void {
  const across = Math.min(Math.max(x - 0.5, 0), width - 1.001);
  const down = Math.min(Math.max(y - 0.5, 0), height - 1.001);
  const right = across - Math.floor(across);
  const below = down - Math.floor(down);
  const first = 4 * (Math.floor(down) * width + Math.floor(across));
  for (let channel = 0; channel < 3; channel++) {
    const upper = first + channel;
    const lower = upper + 4 * width;
    const top = (1 - right) * (data[upper] ?? 0) + right * (data[upper + 4] ?? 0);
    const bottom = (1 - right) * (data[lower] ?? 0) + right * (data[lower + 4] ?? 0);
    colour[channel] = (colour[channel] ?? 0) + (1 - below) * top + below * bottom;
  }
}

/** Rows become columns, so that code for one direction serves the other too. */
export function transposed({ width, height, values }: Plane): Plane {
  const turned = blankPlane({ width: height, height: width });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) turned.values[x * height + y] = values[y * width + x] ?? 0;
  }
  return turned;
}

/** A part of a plane whose sides are at whole pixels. */
export function cropped({ width, values }: Plane, box: Box): Plane {
  const part = blankPlane(sizeOf(box));
  for (let y = box.top; y < box.bottom; y++) {
    part.values.set(values.subarray(y * width + box.left, y * width + box.right), (y - box.top) * part.width);
  }
  return part;
}

/** A part of a plane at another size. Each new pixel is the mean of what it covers, and beyond the plane is 0. */
export function resized(plane: Plane, box: Box, size: Size): Plane {
  const { width, height } = size;
  const pixelWidth = (box.right - box.left) / width;
  const pixelHeight = (box.bottom - box.top) / height;
  const result = blankPlane(size);
  for (let row = 0; row < height; row++) {
    const top = box.top + row * pixelHeight;
    for (let y = Math.max(Math.floor(top), 0); y < top + pixelHeight && y < plane.height; y++) {
      const rowShare = (Math.min(y + 1, top + pixelHeight) - Math.max(y, top)) / pixelHeight;
      for (let column = 0; column < width; column++) {
        const left = box.left + column * pixelWidth;
        let total = 0;
        for (let x = Math.max(Math.floor(left), 0); x < left + pixelWidth && x < plane.width; x++) {
          total += (Math.min(x + 1, left + pixelWidth) - Math.max(x, left)) * (plane.values[y * plane.width + x] ?? 0);
        }
        const pixel = row * width + column;
        result.values[pixel] = (result.values[pixel] ?? 0) + (rowShare * total) / pixelWidth;
      }
    }
  }
  return result;
}
