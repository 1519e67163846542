// Pictures that are painted by formulas, so that the tests of their reading need no browser.

import type { Box } from "../../src/vision/frame";
import type { Raster } from "../../src/vision/raster";
import type { Roll } from "../dice";
import type { Board } from "../screenshots/scenes";

/** The colour at a point, whose coordinates go from 0 to 1. */
export type Paint = (x: number, y: number) => number[];

export function painted(width: number, height: number, paint: Paint): Raster {
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    data.set(paint(((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height), 4 * pixel);
  }
  return { width, height, data };
}

/** Random waves of colour, in which no part is like another. */
export function waves(roll: Roll): Paint {
  const wave = () => ({ across: (roll(400) - 200) / 10, down: (roll(400) - 200) / 10, phase: roll(628) / 100 });
  const channels = [0, 1, 2].map(() => Array.from({ length: 5 }, wave));
  return (x, y) =>
    channels.map((all) => all.reduce((sum, it) => sum + 24 * Math.sin(it.across * x + it.down * y + it.phase), 128));
}

/** One paint within a box, and another round it. */
export function within({ left, top, right, bottom }: Box, inner: Paint, outer: Paint): Paint {
  return (x, y) =>
    x >= left && x < right && y >= top && y < bottom
      ? inner((x - left) / (right - left), (y - top) / (bottom - top))
      : outer(x, y);
}

const TRAY: Paint = () => [40, 30, 20];

/** `faceOf` paints the tile that belongs in a place. The tray shows in the share `border` of a cell, at each edge. */
function tiled({ columns, rows, homes, gap }: Board, border: number, faceOf: (home: number) => Paint): Paint {
  const faces = homes.map(faceOf);
  return (x, y) => {
    const cell = Math.floor(y * rows) * columns + Math.floor(x * columns);
    const [across, down] = [(x * columns) % 1, (y * rows) % 1];
    const isTray = cell === gap || Math.min(across, down, 1 - across, 1 - down) < border;
    return (isTray ? TRAY : faces[cell])(across, down);
  };
}

export function pictureTiles(board: Board, border: number, picture: Paint): Paint {
  const { columns, rows } = board;
  const faceOf = (home: number): Paint => {
    const [left, top] = [home % columns, Math.floor(home / columns)];
    return (x, y) => picture((left + x) / columns, (top + y) / rows);
  };
  return tiled(board, border, faceOf);
}

/** Digits of 5 by 7 dots, as in an old game. The reader has none like them. */
const DOTS = [
  " ###    #    ###   ###     #  #####   ##  #####  ###   ###  ",
  "#   #  ##   #   # #   #   ##  #      #        # #   # #   # ",
  "#   #   #       #     #  # #  ####  #        #  #   # #   # ",
  "#   #   #      #    ##  #  #      # ####     #   ###   #### ",
  "#   #   #     #       # #####     # #   #   #   #   #     # ",
  "#   #   #    #    #   #    #  #   # #   #   #   #   #    #  ",
  " ###   ###  #####  ###     #   ###   ###    #    ###   ##   ",
];

export function numberedTiles(board: Board): Paint {
  const tile = () => [235, 215, 170];
  return tiled(board, 0.04, (home) => {
    const digits = [...String(home + 1)].map(Number);
    const ink: Paint = (x, y) => {
      const dot = Math.floor(x * 6 * digits.length);
      return DOTS[Math.floor(y * 7)][6 * digits[Math.floor(dot / 6)] + (dot % 6)] === "#" ? [90, 20, 20] : tile();
    };
    const half = 0.15 * digits.length;
    return within({ left: 0.52 - half, top: 0.3, right: 0.52 + half, bottom: 0.7 }, ink, tile);
  });
}
