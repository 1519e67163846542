// Where the cells of a shape are, and in which direction a tile goes.

import type { Dimensions, Cells } from "./library";

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** A column, a row and a layer, from 0. */
export type Place = [number, number, number];
/** `in` is to the next layer, and `out` to the one before. */
export type Direction = "left" | "right" | "up" | "down" | "out" | "in";

export function placeOf({ width, height }: Dimensions, cell: number): Place {
  return [cell % width, Math.floor(cell / width) % height, Math.floor(cell / width / height)];
}

/** The direction from a cell to another that is in line with it. */
function directionBetween(dimensions: Dimensions, from: number, to: number): Direction {
  const [fromColumn, fromRow] = placeOf(dimensions, from);
  const [toColumn, toRow] = placeOf(dimensions, to);
  if (fromColumn !== toColumn) return to < from ? "left" : "right";
  if (fromRow !== toRow) return to < from ? "up" : "down";
  return to < from ? "out" : "in";
}

/** The direction in which a tile goes into the gap. */
export function directionOf(dimensions: Dimensions, cells: Cells, tile: number): Direction {
  return directionBetween(dimensions, cells.indexOf(tile), cells.indexOf(0));
}
