// Made-up games, to take screenshots of: what their boards hold, and how they look.

import type { Roll } from "../dice";

export interface Scene {
  columns: number;
  rows: number;
  /** For each cell, the place where its piece belongs, from 0. Its number is one more. */
  homes: number[];
  /** The cell of the gap. */
  gap: number;
  screen: { width: number; height: number };
  board: { left: number; top: number; width: number; height: number };
  /** The share of a cell, at each edge, in which the tray shows. A picture loses as much. */
  border: number;
  /** The radius of a tile's corners, as a share of a cell. */
  rounding: number;
  hasBevel: boolean;
  colours: { page: string; tray: string; tiles: string[]; ink: string };
  /** The address of the picture on the tiles. */
  picture?: string;
  /** `size` is a share of a cell. */
  numbers?: { family: string; style: string; size: number; isInCorner?: boolean };
  /** A CSS transform of the board, as in a photograph. */
  slant?: string;
}

export const pick = <T>(roll: Roll, items: readonly T[]) => items[roll(items.length)];
const between = (roll: Roll, least: number, most: number) => least + (roll(1001) / 1000) * (most - least);

/** A board that sliding has shuffled, so that it can be solved. */
export function shuffled(roll: Roll, columns: number, rows: number, gapHome = columns * rows - 1) {
  const homes = [...Array(columns * rows).keys()];
  let gap = gapHome;
  for (let left = 200 * homes.length + roll(2); left > 0; left--) {
    const [column, row] = [gap % columns, Math.floor(gap / columns)];
    const beside = [column > 0 && -1, column < columns - 1 && 1, row > 0 && -columns, row < rows - 1 && columns];
    const next = gap + pick(roll, beside.filter(Boolean).map(Number));
    [homes[gap], homes[next], gap] = [homes[next], homes[gap], next];
  }
  return { columns, rows, homes, gap };
}

export type Board = ReturnType<typeof shuffled>;

/** For each place, the cell whose piece belongs there. */
export const layoutOf = ({ homes }: Board) => homes.map((_, place) => homes.indexOf(place));

function colours(roll: Roll): Scene["colours"] {
  const colour = (least: number, most: number) => `oklch(${between(roll, least, most)} ${roll(14) / 100} ${roll(360)})`;
  const [light, dark] = [() => colour(0.78, 1), () => colour(0.15, 0.5)];
  const [tile, other] = roll(2) ? [light, dark] : [dark, light];
  const tiles = Array.from({ length: pick(roll, [1, 1, 2, 5]) }, tile);
  return { page: pick(roll, [light, dark])(), tray: roll(3) ? other() : colour(0.6, 0.68), tiles, ink: other() };
}

/** A game on a phone or on a desktop, with nothing on its tiles yet. */
export function sceneOf(roll: Roll, board: Board, border: number): Scene {
  const isPhone = roll(2) === 0;
  const screen = isPhone ? { width: 720, height: 1400 } : { width: 1280, height: 860 };
  const longest = isPhone ? between(roll, 580, 720) : between(roll, 460, 680);
  const side = Math.floor(longest / Math.max(board.columns, board.rows));
  const [width, height] = [side * board.columns, side * board.rows];
  const left = isPhone ? Math.floor((screen.width - width) / 2) : 40 + roll(screen.width - width - 80);
  const top = 90 + roll(screen.height - height - 170);
  const plain = { rounding: 0, hasBevel: false };
  return { ...board, ...plain, screen, board: { left, top, width, height }, border, colours: colours(roll) };
}

export function numberedScene(roll: Roll, board: Board, family: string): Scene {
  const style = pick(roll, ["normal", "normal", "normal", "bold", "bold", "bold", "italic"]);
  return {
    ...sceneOf(roll, board, between(roll, 0.012, 0.06)),
    rounding: pick(roll, [0, 0.06, 0.15]),
    hasBevel: roll(3) === 0,
    numbers: { family, style, size: between(roll, 0.32, 0.6) },
  };
}

/** The same game as a camera sees it from one side. */
export function slanted(roll: Roll, scene: Scene): Scene {
  const turn = (axis: string, most: number) => `rotate${axis}(${between(roll, -most, most)}deg)`;
  return { ...scene, slant: `perspective(1500px) scale(0.8) ${turn("X", 22)} ${turn("Y", 22)} ${turn("Z", 10)}` };
}
