// The digits as a pen would draw them. They stand in for fonts, which differ from one device to the next.

import type { Point } from "../geometry";
import { type Patch, patchOf } from "./patches";

/**
 * The usual forms of each digit, from 0. A point is a column from 0 to 8 and a row from 0 to c, in hexadecimal. A stroke
 * goes from its first point to its last, and bends towards those between. A comma lifts the pen.
 */
const FORMS = [
  ["40 10 04 08 1c 7c 88 84 70 40", "40 00 02 0a 0c 8c 8a 82 80 40", "40 10 04 08 1c 7c 88 84 70 40, 72 1a"],
  ["40 4c", "40 4c, 40 12", "40 4c, 40 22 03", "40 4c, 40 20", "40 4c, 40 11, 1c 7c", "40 4c, 40 03, 0c 8c"],
  [
    "03 10 70 84 56 0c, 0c 8c",
    "01 30 80 85 18 0c, 0c 8c",
    "13 01 30 70 74 57 0c, 0c 8c, 8c 8a",
    "00 80, 80 86, 86 06, 06 0c, 0c 8c",
  ],
  [
    "02 20 70 83 66 36, 36 76 89 7c 2c 0a",
    "11 30 70 74 35, 35 85 8a 5c 1c 0b",
    "00 80, 80 35, 35 85 8a 6c 2c 0a",
    "00 80, 80 8c, 8c 0c, 26 86",
  ],
  [
    "60 6c, 60 08, 08 88",
    "60 6c, 60 09, 09 89",
    "40 09, 09 89, 65 6c",
    "00 07, 07 87, 70 7c",
    "60 6c, 60 08, 08 88, 4c 8c",
  ],
  ["70 10, 10 16, 16 34 85 89 6c 2c 0a", "70 20, 20 14, 14 85 8a 4c 0b", "80 00, 00 05, 05 85 88 8c 0c"],
  [
    "71 50 10 05 09 2c 6c 89 75 35 07",
    "60 21 05 09 2c 6c 89 75 35 07",
    "50 16 09 2c 6c 89 75 35 16",
    "70 00 03 0a 0c 8c 89 85 05",
  ],
  ["00 80, 80 2c", "00 80, 80 45 3c", "02 00, 00 80, 80 3c", "00 80, 80 8c"],
  [
    "46 15 02 20 60 82 75 46, 46 16 09 1c 7c 89 76 46",
    "46 14 11 40 71 74 46, 46 08 0b 4c 8b 88 46",
    "00 80, 80 8c, 8c 0c, 0c 00, 06 86",
  ],
  [
    "1b 3c 7c 87 83 60 20 03 17 57 85",
    "2c 6b 87 83 60 20 03 17 57 85",
    "3c 76 83 60 20 03 17 57 76",
    "1c 8c 89 82 80 00 03 07 87",
  ],
];

/** The pen's widths across and down, in rows: light, medium, bold, and the two of a face with thin cross strokes. */
const PENS = [
  [1, 1],
  [1.9, 1.7],
  [2.9, 2.4],
  [1.8, 0.7],
  [3, 0.9],
];
const PIXELS_PER_ROW = 3;
/** A column is narrower than a row, as a digit is a little over half as wide as high. */
const PIXELS_PER_COLUMN = 2.5;

/** Each form of a digit, with each pen. */
export function drawingsOf(digit: number): Patch[] {
  const forms = (FORMS[digit] ?? []).map((form) => form.split(", ").flatMap(pathOf));
  return forms.flatMap((path) => PENS.map(([across = 1, down = 1]) => drawn(path, across, down)));
}

/** Points close together along a stroke. Cutting its corners again and again makes it a curve (Chaikin, 1974). */
function pathOf(stroke: string): Point[] {
  let points = stroke.split(" ").map(([x = "", y = ""]) => ({ x: parseInt(x, 16), y: parseInt(y, 16) }));
  const toward = (from: Point, to: Point): Point => ({
    x: 0.75 * from.x + 0.25 * to.x,
    y: 0.75 * from.y + 0.25 * to.y,
  });
  for (let round = 0; round < 5; round++) {
    const cut = points
      .slice(1)
      .flatMap((to, index) => [toward(points[index] ?? to, to), toward(to, points[index] ?? to)]);
    points = [...points.slice(0, 1), ...cut, ...points.slice(-1)];
  }
  return points;
}

function drawn(path: Point[], across: number, down: number): Patch {
  const SIDE = 64;
  const [halfWidth, halfHeight] = [(across * PIXELS_PER_ROW) / 2, (down * PIXELS_PER_ROW) / 2];
  const inked = new Uint8Array(SIDE * SIDE);
  const pixels: number[] = [];
  for (const point of path) {
    const [middleX, middleY] = [8 + point.x * PIXELS_PER_COLUMN, 8 + point.y * PIXELS_PER_ROW];
    for (let y = Math.ceil(middleY - halfHeight); y <= middleY + halfHeight; y++) {
      for (let x = Math.ceil(middleX - halfWidth); x <= middleX + halfWidth; x++) {
        // The nib is between a circle and a square, so that strokes have nearly square ends.
        const isUnderNib = ((x - middleX) / halfWidth) ** 2 + ((y - middleY) / halfHeight) ** 2 < 1.4;
        if (!isUnderNib || inked[y * SIDE + x]) continue;
        inked[y * SIDE + x] = 1;
        pixels.push(x, y);
      }
    }
  }
  return patchOf(pixels);
}
