// Where the cells of a box are, and which way a tile goes.

import type { Box, Cells } from "./library";

/** A column, a row and a layer, from 0. */
export type Place = [number, number, number];
/** `in` is to the next layer, and `out` to the one before. */
export type Way = "left" | "right" | "up" | "down" | "out" | "in";

export function placeOf({ width, height }: Box, cell: number): Place {
  return [cell % width, Math.floor(cell / width) % height, Math.floor(cell / width / height)];
}

/** The way from a cell to another that is in line with it. */
function wayBetween(box: Box, from: number, to: number): Way {
  const [fromColumn, fromRow] = placeOf(box, from);
  const [toColumn, toRow] = placeOf(box, to);
  if (fromColumn !== toColumn) return to < from ? "left" : "right";
  if (fromRow !== toRow) return to < from ? "up" : "down";
  return to < from ? "out" : "in";
}

/** The way that a tile goes into the gap. */
export function wayOf(box: Box, cells: Cells, tile: number): Way {
  return wayBetween(box, cells.indexOf(tile), cells.indexOf(0));
}
