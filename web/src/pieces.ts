// The user's own tiles, cut from their screenshot, and the names that go with them.

import type { Size } from "./geometry";
import { type Cells, type Dimensions, dimensionsOf } from "./library";
import type { Kind } from "./vision/reading";

/** A picture that `services/images.ts` keeps. */
export interface StoredImage extends Size {
  key: string;
}

export interface Pieces {
  kind: Kind;
  /** The board, straightened. */
  image: StoredImage;
  /** The tile that each cell of the image shows. */
  cells: Cells;
  /** The number that no tile has. The library skips none, so from there on its tiles are one lower than their names. */
  missing?: number;
}

/** A shape, with all that it takes to show and name its tiles. */
export interface Look extends Dimensions {
  pieces?: Pieces;
}

/** The numbers from 1, with the missing one moved to the end, where the library has no tile for it. */
function numbersOf({ cells, missing = cells.length }: Pieces): string[] {
  const all = cells.map((_, index) => index + 1);
  return [...all.filter((number) => number !== missing), missing].map(String);
}

export function lookOf({ shape, pieces }: { shape: string; pieces?: Pieces }): Look {
  const dimensions = dimensionsOf(shape);
  return pieces ? { ...dimensions, names: numbersOf(pieces).slice(0, -1), pieces } : dimensions;
}

export const isPicture = ({ pieces }: Look): boolean => pieces?.kind === "picture";

/** A text of the library's, with the tiles' numbers as the user knows them. */
export function inTheirNumbers(text: string, pieces?: Pieces): string {
  return pieces ? text.replace(/\d+/g, (word) => numbersOf(pieces)[Number(word) - 1] ?? word) : text;
}

/** A text of the user's, with the tiles' numbers as the library knows them. */
export function inOurNumbers(text: string, pieces?: Pieces): string {
  return pieces
    ? text.replace(/\d+/g, (word) => String(numbersOf(pieces).indexOf(String(Number(word))) + 1 || word))
    : text;
}
