// The size of a board in the room that it has, and where each cell is on it, in pixels.

import { placeOf } from "../../geometry";
import type { Box } from "../../library";

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface BoardLayout extends Size {
  cell: Size;
  /** The margin of a tray round its tiles. */
  rim: number;
  /** A picture has no room between the layers. */
  pictureSize: Size;
  /** The top left corner of a cell on the board. */
  cornerOf: (cell: number) => Point;
  /** The same in a picture. */
  pictureCornerOf: (cell: number) => Point;
}

const LARGEST_CELL = 190;
const FINGER = 44;
/** The room for a layer's label, and that between two trays. */
const LABEL = 22;
const BETWEEN = 10;

/** Layers stand side by side or one under the other, whichever gives the larger tiles. */
export function boardLayout(box: Box, room: Size): BoardLayout {
  const sideBySide = arranged(box, room, box.depth, 1);
  const stacked = arranged(box, room, 1, box.depth);
  return sideBySide.cell.width > stacked.cell.width ? sideBySide : stacked;
}

function arranged(box: Box, room: Size, across: number, down: number): BoardLayout {
  const rim = Math.min(room.width, room.height) > 400 ? 8 : 4;
  const label = box.depth > 1 ? LABEL : 0;
  const widest = Math.floor(((room.width + BETWEEN) / across - BETWEEN - 2 * rim) / box.width);
  const tallest = Math.floor((room.height / down - label - 2 * rim) / box.height);
  const side = Math.max(Math.min(widest, tallest, LARGEST_CELL), 1);
  // The cells of a thin box are small, but have room to be as broad as a finger one way.
  const broad = Math.max(side, FINGER);
  const cell = {
    width: box.height >= 2 * box.width ? Math.min(widest, broad) : side,
    height: box.width >= 2 * box.height ? Math.min(tallest, broad) : side,
  };
  const tiles = { width: box.width * cell.width, height: box.height * cell.height };
  const tray = { width: tiles.width + 2 * rim + BETWEEN, height: tiles.height + 2 * rim + label };

  const cornerWith = (layerSize: Size, first: Point, number: number): Point => {
    const [column, row, layer] = placeOf(box, number);
    return {
      x: first.x + column * cell.width + (layer % across) * layerSize.width,
      y: first.y + row * cell.height + (layer % down) * layerSize.height,
    };
  };
  return {
    width: across * tray.width - BETWEEN,
    height: down * tray.height,
    cell,
    rim,
    pictureSize: { width: across * tiles.width, height: down * tiles.height },
    cornerOf: (number) => cornerWith(tray, { x: rim, y: rim + label }, number),
    pictureCornerOf: (number) => cornerWith(tiles, { x: 0, y: 0 }, number),
  };
}
