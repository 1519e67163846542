// The size of a board in the room that it has, and where each cell is on it, in pixels.

import { placeOf, type Point, type Size } from "../../geometry";
import type { Dimensions } from "../../library";

export interface BoardLayout extends Size {
  cell: Size;
  /** The margin of a tray round its tiles. */
  rim: number;
  /** The size of a picture on the tiles, which has no room between the layers. */
  pictureSize: Size;
  /** The top left corner of a cell on the board. */
  cornerOf: (cell: number) => Point;
  /** The top left corner of a cell in the picture. */
  pictureCornerOf: (cell: number) => Point;
  /** Where a tile's corner shows on a flat board, if one that is half over a side comes back on the other. */
  wrapped: (corner: Point) => Point;
}

const LARGEST_CELL = 190;
/** The least width that a finger can hit reliably. */
const FINGER = 44;
/** The room for a layer's label, and that between two trays. */
const LABEL = 22;
const BETWEEN = 10;

/** Layers stand side by side or one under the other, whichever gives the larger tiles. `aspect` is a cell's width over its height. */
export function boardLayout(dimensions: Dimensions, room: Size, aspect?: number): BoardLayout {
  const sideBySide = arranged(dimensions, room, dimensions.depth, 1, aspect);
  const stacked = arranged(dimensions, room, 1, dimensions.depth, aspect);
  return sideBySide.cell.width > stacked.cell.width ? sideBySide : stacked;
}

function arranged(dimensions: Dimensions, room: Size, across: number, down: number, aspect?: number): BoardLayout {
  const rim = Math.min(room.width, room.height) > 400 ? 8 : 4;
  const label = dimensions.depth > 1 ? LABEL : 0;
  const widest = Math.floor(((room.width + BETWEEN) / across - BETWEEN - 2 * rim) / dimensions.width);
  const tallest = Math.floor((room.height / down - label - 2 * rim) / dimensions.height);
  const side = Math.max(Math.min(widest, tallest * (aspect ?? 1), LARGEST_CELL), 1);
  // The cells of a thin shape are small, but have room to be as broad as a finger one way.
  const broad = Math.max(side, FINGER);
  const cell = aspect
    ? { width: Math.floor(side), height: Math.floor(side / aspect) }
    : {
        width: dimensions.height >= 2 * dimensions.width ? Math.min(widest, broad) : side,
        height: dimensions.width >= 2 * dimensions.height ? Math.min(tallest, broad) : side,
      };
  const tiles = { width: dimensions.width * cell.width, height: dimensions.height * cell.height };
  const tray = { width: tiles.width + 2 * rim + BETWEEN, height: tiles.height + 2 * rim + label };

  const cornerWith = (layerSize: Size, first: Point, number: number): Point => {
    const [column, row, layer] = placeOf(dimensions, number);
    return {
      x: first.x + column * cell.width + (layer % across) * layerSize.width,
      y: first.y + row * cell.height + (layer % down) * layerSize.height,
    };
  };
  const wrap = (at: number, side: number, length: number): number =>
    at - length * Math.floor((at - rim + side / 2) / length);
  return {
    width: across * tray.width - BETWEEN,
    height: down * tray.height,
    cell,
    rim,
    pictureSize: { width: across * tiles.width, height: down * tiles.height },
    cornerOf: (number) => cornerWith(tray, { x: rim, y: rim + label }, number),
    pictureCornerOf: (number) => cornerWith(tiles, { x: 0, y: 0 }, number),
    wrapped: ({ x, y }) => ({ x: wrap(x, cell.width, tiles.width), y: wrap(y, cell.height, tiles.height) }),
  };
}
