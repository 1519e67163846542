// The styles of the tiles' faces.

import { placeOf } from "../../geometry";
import type { Dimensions } from "../../library";
import type { Picture } from "../../state/state";
import type { BoardLayout } from "./boardLayout";

/** The rows go from coral through violet to blue. */
const FIRST_HUE = 385;
const LAST_HUE = 220;

/** How far down the shape a cell's row is, from 0 to 1. */
const rowShare = ({ width, height, depth }: Dimensions, cell: number): number =>
  Math.floor(cell / width) / (height * depth - 1);

/** A tile has the hue of its row in the goal, and is stronger once it is home. */
export function colourStyle(dimensions: Dimensions, home: number, isHome: boolean): string {
  const hue = FIRST_HUE + rowShare(dimensions, home) * (LAST_HUE - FIRST_HUE);
  return `background: oklch(var(${isHome ? "--home-tile" : "--tile"}) ${hue})`;
}

/** The picture covers the whole board, cropped to its middle, and a tile shows the part at its home. */
export function pictureStyle(
  { pictureSize, pictureCornerOf }: BoardLayout,
  { address, aspect }: Picture,
  home: number,
): string {
  const width = Math.max(pictureSize.width, pictureSize.height * aspect);
  const height = width / aspect;
  const { x, y } = pictureCornerOf(home);
  const left = x + (width - pictureSize.width) / 2;
  const top = y + (height - pictureSize.height) / 2;
  return `background: url("${address}") ${-left}px ${-top}px / ${width}px ${height}px`;
}

/** One cell of a picture of the user's own board. */
export function pieceStyle(dimensions: Dimensions, address: string, cell: number): string {
  const { width, height } = dimensions;
  const [column, row] = placeOf(dimensions, cell);
  const place = `${(100 * column) / (width - 1)}% ${(100 * row) / (height - 1)}%`;
  return `background: url("${address}") ${place} / ${100 * width}% ${100 * height}%`;
}

/** How late a tile joins the wave that crosses a solved board: from 0 at the top left to 2 at the bottom right. */
export function waveStyle(dimensions: Dimensions, home: number): string {
  return `--wave-delay: ${rowShare(dimensions, home) + (home % dimensions.width) / (dimensions.width - 1)}`;
}
