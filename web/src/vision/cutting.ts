// Cutting a framed board into its cells, and those into pieces without borders.

import { extentOf, type Frame, type Grid } from "./frame";
import { median, range } from "./lists";
import { type Colours, coloursOf, cropped, mapColours, type Raster, straightened, transposed } from "./raster";

/** A cell keeps its size in the screenshot as far as these allow, in pixels. */
const [SMALLEST_CELL, LARGEST_CELL, LARGEST_BOARD] = [64, 160, 720];
/** As a share of a cell. */
const WIDEST_BORDER = 0.2;
/** Where the colour changes so many times as fast as it does further in, there is still a border. */
const BORDER_STEP = 1.8;
/** A JPEG has faint echoes beside a sharp edge, of up to this share of it. */
const ECHO = 0.06;

/** The board as an upright picture, with a whole number of pixels for each cell. */
export function boardIn(picture: Raster, { corners, columns, rows }: Frame): Raster {
  const { width, height } = extentOf(corners);
  const side = Math.sqrt((width / columns) * (height / rows));
  const scale = Math.min(Math.max(side, SMALLEST_CELL), LARGEST_CELL, LARGEST_BOARD / Math.sqrt(columns * rows)) / side;
  const whole = (length: number, count: number): number => count * Math.ceil((scale * length) / count - 0.01);
  return straightened(picture, corners, { width: whole(width, columns), height: whole(height, rows) });
}

/** Row by row. */
export function cellsOf(board: Raster, { columns, rows }: Grid): Colours[] {
  const colours = coloursOf(board);
  const [width, height] = [board.width / columns, board.height / rows];
  return range(columns * rows).map((cell) => {
    const [left, top] = [(cell % columns) * width, Math.floor(cell / columns) * height];
    return mapColours(colours, (plane) => cropped(plane, { left, top, right: left + width, bottom: top + height }));
  });
}

/** The part of every cell that is within the borders. */
export function piecesOf(cells: Colours[]): Colours[] {
  const [left, right] = bordersOf(cells);
  const [top, bottom] = bordersOf(cells.map((cell) => mapColours(cell, transposed)));
  return cells.map((cell) => mapColours(cell, (plane) => cropped(plane, { left, top, right, bottom })));
}

/** Where the left border ends, and where the right one begins. A border is what most cells have in the same place. */
function bordersOf(cells: Colours[]): [number, number] {
  const profiles = cells.map((cell) => {
    const steps = stepsAcross(cell);
    // A plain cell has no steps at all, so any noise would seem to be a border.
    const usual = median(steps) + 1;
    return steps.map((step) => step / usual);
  });
  const width = profiles[0]?.length ?? 0;
  const typical = range(width).map((x) => median(profiles.map((profile) => profile[x] ?? 0)));
  const least = Math.max(BORDER_STEP, ECHO * Math.max(...typical));
  const isBorder = (x: number): boolean => (typical[x] ?? 0) > least;
  const reach = range(Math.round(WIDEST_BORDER * width));
  const left = reach.findLast(isBorder) ?? 0;
  const right = reach.findLast((x) => isBorder(width - x)) ?? 0;
  return [left, width - right];
}

/** For each column, how much the colour changes from the one before. The tile's corners, which may be round, do not count. */
function stepsAcross(cell: Colours): number[] {
  const { width, height } = cell[0];
  const [top, bottom] = [Math.round(0.2 * height), Math.round(0.8 * height)];
  return range(width).map((x) => {
    let total = 0;
    for (const { values } of x > 0 ? cell : []) {
      for (let y = top; y < bottom; y++)
        total += Math.abs((values[y * width + x] ?? 0) - (values[y * width + x - 1] ?? 0));
    }
    return total / (bottom - top);
  });
}
