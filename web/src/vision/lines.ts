// Upright lines in a picture, such as the sides of tiles, and how they lean in a photograph.

import { climbed, range, ranked } from "./lists";
import { blankPlane, type Colours, type Plane } from "./raster";

/** A change of colour is averaged over so many rows, in which a line's adds up and a texture's cancels out. */
const RUN = 7;
/** A change of this many levels is as likely to be noise as a line. */
const NOISE = 4;
/** A line must be so many times as strong as the texture beside it. */
const OVER_TEXTURE = 2.5;

/** How sure it is, from 0 to 1, that an upright line runs down the left side of each pixel. */
export function linesIn(colours: Colours): Plane {
  const { width, height, values: steps } = stepsIn(colours);
  const lines = blankPlane({ width, height });
  const textureFrom = (pixel: number): number =>
    ((steps[pixel] ?? 0) + (steps[pixel + 1] ?? 0) + (steps[pixel + 2] ?? 0) + (steps[pixel + 3] ?? 0)) / 4;
  for (let pixel = 6; pixel < steps.length - 7; pixel++) {
    const step = steps[pixel] ?? 0;
    if (step < (steps[pixel - 1] ?? 0) || step <= (steps[pixel + 1] ?? 0)) continue;
    // One side may have a second line, so the calmer side counts.
    const texture = OVER_TEXTURE * Math.min(textureFrom(pixel - 6), textureFrom(pixel + 3));
    lines.values[pixel] = (step * step) / (step * step + NOISE * NOISE + texture * texture);
  }
  return lines;
}

/** How much the colour changes from the left neighbour to each pixel. */
function stepsIn(colours: Colours): Plane {
  const steps = blankPlane(colours[0]);
  const reach = (RUN - 1) / 2;
  for (const { width, height, values } of colours) {
    const totals = new Float32Array(width);
    for (let y = 0; y < height; y++) {
      for (let x = 1; x < width; x++) {
        const entering = y * width + x;
        const leaving = entering - RUN * width;
        let total = (totals[x] ?? 0) + (values[entering] ?? 0) - (values[entering - 1] ?? 0);
        if (y >= RUN) total -= (values[leaving] ?? 0) - (values[leaving - 1] ?? 0);
        totals[x] = total;
        const middle = entering - reach * width;
        if (y >= reach) steps.values[middle] = (steps.values[middle] ?? 0) + Math.abs(total) / RUN;
      }
    }
  }
  return steps;
}

/**
 * How lines that should be upright lean. The one that crosses the middle row `x` from the centre is at
 * `x + y * (tilt + spread * x)` in the row `y` below it, with all lengths as shares of the picture.
 */
export interface Lean {
  tilt: number;
  spread: number;
}

/** So many points of the lines are enough to tell their lean. */
const POINTS = 2000;
/** The share of a picture, at each edge, whose lines are left out. */
const RIM = 0.09;

/** The lean, of at most `reach`, along which the lines gather into the fewest columns. */
export function leanOf({ width, height, values }: Plane, reach: number): Lean {
  const pixels: number[] = [];
  // A photograph has its subject in the middle, and other things that lean otherwise round it.
  for (let y = Math.round(RIM * height); y < (1 - RIM) * height; y++) {
    for (let x = Math.round(RIM * width); x < (1 - RIM) * width; x++) {
      if ((values[y * width + x] ?? 0) > 0.6) pixels.push(y * width + x);
    }
  }
  const stride = Math.ceil(pixels.length / POINTS);
  // An even stride could fall in step with the lines of a grid.
  const chosen = pixels.filter((_, index) => (index * 0.618) % 1 < 1 / stride);
  const across = Float32Array.from(chosen, (pixel) => (pixel % width) / width - 0.5);
  const down = Float32Array.from(chosen, (pixel) => Math.floor(pixel / width) / height - 0.5);

  function sharpness({ tilt, spread }: Lean, columns: number): number {
    const counts = new Float32Array(2 * columns);
    for (let point = 0; point < across.length; point++) {
      const y = down[point] ?? 0;
      const place = (1 + ((across[point] ?? 0) - tilt * y) / (1 + spread * y)) * columns;
      const column = Math.floor(place);
      counts[column] = (counts[column] ?? 0) + column + 1 - place;
      counts[column + 1] = (counts[column + 1] ?? 0) + place - column;
    }
    let total = 0;
    for (let column = 3; column < counts.length; column++)
      total += ((counts[column] ?? 0) - (counts[column - 3] ?? 0)) ** 2;
    return total;
  }
  const around = ({ tilt, spread }: Lean, step: number, steps: number): Lean[] =>
    range(2 * steps + 1).flatMap((i) =>
      range(steps + 1).map((j) => ({ tilt: tilt + (i - steps) * step, spread: spread + (2 * j - steps) * 1.5 * step })),
    );

  const COARSE = 0.02;
  const upright = { tilt: 0, spread: 0 };
  const leans = around(upright, COARSE, 2 * Math.ceil(reach / COARSE / 2));
  let [lean = upright] = ranked([upright, ...leans], (lean) => sharpness(lean, 2 / COARSE));
  for (let step = COARSE / 2; step > 0.5 / width; step /= 2) {
    const columns = Math.min(Math.round(2 / step), width);
    lean = climbed(
      lean,
      (lean) => around(lean, step / 2, 2),
      (lean) => sharpness(lean, columns),
    );
  }
  return lean;
}
