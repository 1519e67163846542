// The functions that read a screenshot, each on pictures whose truth is known.

import { expect, test } from "@playwright/test";

import { assembled } from "../../src/vision/assembly";
import { assignment } from "../../src/vision/assignment";
import { cellsOf, piecesOf } from "../../src/vision/cutting";
import { edgeCosts } from "../../src/vision/edges";
import { type Corners, cornersOf, isConvex, projection } from "../../src/vision/frame";
import { guessFrame, snapped } from "../../src/vision/framing";
import { gapAmong } from "../../src/vision/gap";
import { rolled, rollsOf } from "../../src/vision/layout";
import { readNumbers } from "../../src/vision/numbers";
import { patchesOver } from "../../src/vision/patches";
import { coloursOf, resized, straightened, transposed } from "../../src/vision/raster";
import { read } from "../../src/vision/reading";
import { sideOf } from "../../src/vision/sides";
import { dice } from "../dice";
import { type Board, layoutOf, shuffled } from "../screenshots/scenes";
import { numberedTiles, type Paint, painted, pictureTiles, waves, within } from "./painter";

const WHITE: Paint = () => [255, 255, 255];
const SHAPES = [
  [3, 3],
  [4, 3],
  [2, 4],
  [5, 5],
];

const cellsFrom = (board: Board, paint: Paint) => cellsOf(painted(100 * board.columns, 100 * board.rows, paint), board);
const planeOf = (...rows: number[][]) => ({
  width: rows[0].length,
  height: rows.length,
  values: Float32Array.from(rows.flat()),
});

/** A screenshot of 700 by 640 pixels, whose board has cells of 90 by 100. */
function screenshotOf({ columns, rows }: Board, paint: Paint, rest = WHITE) {
  const [left, top, right, bottom] = [30, 70, 30 + 90 * columns, 70 + 100 * rows];
  const shares = { left: left / 700, top: top / 640, right: right / 700, bottom: bottom / 640 };
  return { picture: painted(700, 640, within(shares, paint, rest)), corners: cornersOf({ left, top, right, bottom }) };
}

function expectNear(found: Corners, wanted: Corners, pixels: number) {
  const distances = found.map(({ x, y }, corner) => Math.hypot(x - wanted[corner].x, y - wanted[corner].y));
  expect(Math.max(...distances)).toBeLessThan(pixels);
}

test("an assignment costs as little as the best of all permutations", () => {
  const roll = dice(1);
  const least = ([row, ...rest]: number[][], free: number[]): number =>
    row ? Math.min(...free.map((column, at) => row[column] + least(rest, free.toSpliced(at, 1)))) : 0;
  for (let round = 0; round < 200; round++) {
    const all = [...Array(1 + roll(6)).keys()];
    const costs = all.map(() => all.map(() => roll(12) - 3));
    const rows = assignment(costs);
    expect(rows.toSorted()).toEqual(all);
    expect(rows.reduce((total, row, column) => total + costs[row][column], 0)).toBe(least(costs, all));
  }
});

test("a projection takes the corners to the corners, and the middle to where the diagonals cross", () => {
  const corners: Corners = [
    { x: 2, y: 0 },
    { x: 4, y: 0 },
    { x: 6, y: 8 },
    { x: 0, y: 8 },
  ];
  const project = projection(corners);
  expectNear([project(0, 0), project(1, 0), project(1, 1), project(0, 1)], corners, 1e-9);
  expect(project(0.5, 0.5)).toEqual({ x: expect.closeTo(3), y: expect.closeTo(2) });

  const [a, b, c, d] = corners;
  expect(isConvex(corners)).toBe(true);
  expect(isConvex([a, d, c, b])).toBe(false);
  expect(isConvex([a, b, d, c])).toBe(false);
  expect(isConvex([a, b, { x: 2.5, y: 1 }, d])).toBe(false);
});

test("a plane is turned, and is shrunk by its means", () => {
  const plane = planeOf([8, 4, 0, 0], [0, 0, 0, 6]);
  expect(transposed(plane)).toEqual(planeOf([8, 0], [4, 0], [0, 0], [0, 6]));
  expect(resized(plane, { left: 0, top: 0, right: 4, bottom: 2 }, { width: 2, height: 1 })).toEqual(planeOf([3, 1.5]));
  expect(resized(plane, { left: 0.5, top: 0, right: 1.5, bottom: 1 }, { width: 1, height: 1 })).toEqual(planeOf([6]));
});

test("a patch holds together by its corners too, and is neither a speck nor at the edge", () => {
  // prettier-ignore
  const rows = [
    "...........#",
    ".###.....#.#",
    ".###.......#",
    "....##.....#",
    ".......#####",
  ];
  const plane = planeOf(...rows.map((row) => [...row].map((dot) => Number(dot === "#"))));
  expect(patchesOver(plane, 0.5)).toMatchObject([{ left: 1, top: 1, right: 6, bottom: 4 }]);
});

test("what falls off a rolled layout comes back on the other side", () => {
  const [layout, grid] = [[0, 1, 2, 3, 4, 5], { columns: 3, rows: 2 }];
  expect(rolled(layout, grid, 1, 0)).toEqual([2, 0, 1, 5, 3, 4]);
  expect(rolled(layout, grid, -1, 3)).toEqual([4, 5, 3, 1, 2, 0]);
  expect(rollsOf(layout, grid)).toContainEqual([0, 1, 2, 5, 3, 4]);
  expect(rollsOf(layout, grid)).toContainEqual([0, 4, 5, 3, 1, 2]);
});

for (const [columns, rows] of SHAPES) {
  const shape = `${columns}x${rows}`;

  test(`the frame of ${shape} is found, wherever its gap is`, () => {
    const roll = dice(columns * rows);
    for (let round = 0; round < 4; round++) {
      const board = shuffled(roll, columns, rows);
      const paint = round % 2 ? numberedTiles(board) : pictureTiles(board, 0.01, waves(roll));
      const { picture, corners } = screenshotOf(board, paint);
      const guess = guessFrame(picture);
      expect(guess).toMatchObject({ frame: { columns, rows }, isInDoubt: false });
      expectNear(guess.frame.corners, corners, 6);
    }
  });

  test(`a picture on ${shape} is put together, wherever its gap belongs`, () => {
    const roll = dice(columns * rows);
    for (const border of [0, 0.02, 0.03]) {
      const board = shuffled(roll, columns, rows, roll(columns * rows));
      const pieces = piecesOf(cellsFrom(board, pictureTiles(board, border, waves(roll))));
      const costs = edgeCosts(pieces, { width: 100, height: 100 });
      expect(gapAmong(pieces, costs)).toBe(board.gap);
      expect(assembled(costs, board, board.gap).layout).toEqual(layoutOf(board));
    }
  });

  test(`the numbers on ${shape} are read or else marked, whichever is missing`, () => {
    const roll = dice(columns * rows);
    for (const gapHome of [columns * rows - 1, 0, roll(columns * rows)]) {
      const board = shuffled(roll, columns, rows, gapHome);
      const numbers = readNumbers(cellsFrom(board, numberedTiles(board)));
      expect(numbers).toMatchObject({ gap: board.gap, areNumbers: true });
      const misread = numbers.layout.filter((cell, place) => board.homes[cell] !== place && cell !== board.gap);
      expect(numbers.doubtful).toEqual(expect.arrayContaining(misread));
      // A number that is not the last must be clearly missing, so a tile that is like it may be taken for it.
      expect(misread.length).toBeLessThanOrEqual(gapHome === columns * rows - 1 ? 0 : 1);
    }
  });
}

test("a rough frame snaps to the board, also in a photograph at a slant", () => {
  const board = shuffled(dice(2), 4, 4);
  const { picture, corners } = screenshotOf(board, numberedTiles(board));
  const off = [7, -9, 4, -6];
  const rough = corners.map(({ x, y }, at) => ({ x: x + off[at], y: y - off[3 - at] })) as Corners;
  expectNear(snapped(picture, { ...board, corners: rough }).corners, corners, 3);

  const view: Corners = [
    { x: -60, y: 40 },
    { x: 500, y: -30 },
    { x: 540, y: 590 },
    { x: -10, y: 570 },
  ];
  const photograph = straightened(picture, view, { width: 600, height: 600 });
  const { frame } = guessFrame(photograph);
  expectNear(frame.corners.map(({ x, y }) => projection(view)(x / 600, y / 600)) as Corners, corners, 8);
});

test("a picture with no puzzle has its frame in doubt", () => {
  for (const paint of [WHITE, waves(dice(3))]) expect(guessFrame(painted(500, 400, paint)).isInDoubt).toBe(true);
});

test("a tile whose number cannot be read is not taken for the gap", () => {
  const board = shuffled(dice(7), 3, 3);
  for (const cell of board.homes.keys()) {
    if (cell === board.gap) continue;
    const [left, top] = [(cell % 3) / 3, Math.floor(cell / 3) / 3];
    const smudged = within(
      { left, top, right: left + 1 / 3, bottom: top + 1 / 3 },
      waves(dice(7)),
      numberedTiles(board),
    );
    const numbers = readNumbers(cellsFrom(board, smudged));
    expect(numbers).toMatchObject({
      gap: board.gap,
      doubtful: expect.arrayContaining([cell]),
    });
  }
});

test("a line that meets a side at a slant is carried on across the border", () => {
  const slanting: Paint = (x, y) => (Math.abs(y - x + 0.5) < 0.04 ? [0, 0, 0] : [255, 255, 255]);
  const piece = coloursOf(painted(96, 96, slanting));
  for (const lost of [0, 4, 8]) {
    const brightness = sideOf(piece, true, lost).fine.colours.filter((_, index) => index % 3 === 0);
    const dark = [...brightness.keys()].filter((point) => brightness[point] < 128);
    // The side's 48 points are 2 pixels apart.
    const middle = dark[0] + dark[dark.length - 1] + 1;
    expect(Math.abs(middle - (48 + lost))).toBeLessThanOrEqual(1);
  }
});

test("a piece loses its border and no more", () => {
  const board = shuffled(dice(4), 3, 3);
  for (const lost of [0, 3, 8]) {
    const [[piece]] = piecesOf(cellsFrom(board, pictureTiles(board, lost / 100, waves(dice(4)))));
    expect(piece).toMatchObject({ width: 100 - 2 * lost, height: 100 - 2 * lost });
  }
});

test("a finished picture beside the board is found, and gives the places", () => {
  const [board, finished] = [shuffled(dice(5), 4, 4, 6), waves(dice(5))];
  const preview = within({ left: 0.7, top: 0.25, right: 0.7 + 144 / 700, bottom: 0.5 }, finished, WHITE);
  const { picture } = screenshotOf(board, pictureTiles(board, 0.08, finished), preview);
  const { reading } = read(picture, {}, picture);
  expectNear(reading.finishedAt as Corners, cornersOf({ left: 490, top: 160, right: 634, bottom: 320 }), 8);
  expect(reading).toMatchObject({ kind: "picture", layout: layoutOf(board), gap: board.gap });
});

test("two pieces are twins only if they look the same, and are then in doubt", () => {
  const board = shuffled(dice(6), 3, 3);
  const readingOf = (paint: Paint) => read(screenshotOf(board, pictureTiles(board, 0.02, paint)).picture).reading;
  const withSky = (sky: Paint) => within({ left: 0, top: 0, right: 2 / 3, bottom: 1 / 3 }, sky, waves(dice(6)));
  const blue = () => [120, 180, 250];
  const { twins = [], doubtful } = readingOf(withSky(blue));
  expect(twins.map((cell) => board.homes[cell]).toSorted()).toEqual([0, 1]);
  expect(doubtful).toEqual(expect.arrayContaining(twins));
  const bird = within({ left: 0.2, top: 0.4, right: 0.22, bottom: 0.43 }, () => [0, 0, 0], blue);
  expect(readingOf(withSky(bird)).twins).toBeUndefined();
});
