// Drawing the board, and hearing taps, swipes and keys on it.

import { element } from "./dom";
import { type Game, tileName } from "./game";
import type { Box, Cells } from "./library";

/** A column, a row and a layer. */
export type Offset = [number, number, number];

export interface Marks {
  next?: number | null;
  wasted?: number;
  /** Which cells the keyboard can reach. By default none can be used. */
  isUsable?: (cell: number) => boolean;
  isEntering?: boolean;
}

/** Between two layers, in cells. */
const LAYER_GAP = 0.35;
const SWIPE_PIXELS = 24;
/** The way that a tile goes. */
const KEYS: Record<string, Offset> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  PageUp: [0, 0, -1],
  PageDown: [0, 0, 1],
};

const board = element("board");
let drawn = "";
let tiles: HTMLElement[] = [];
let buttons: HTMLButtonElement[] = [];

export function coordinates({ width, height }: Box, cell: number): Offset {
  return [cell % width, Math.floor(cell / width) % height, Math.floor(cell / width / height)];
}

function style(target: HTMLElement, values: Record<string, string | number>): HTMLElement {
  for (const [name, value] of Object.entries(values)) target.style.setProperty(`--${name}`, String(value));
  return target;
}

function place(target: HTMLElement, box: Box, cell: number): HTMLElement {
  const [column, y, layer] = coordinates(box, cell);
  return style(target, { x: column + layer * (box.width + LAYER_GAP), y });
}

function build({ box, goal }: Game): void {
  const { width, height, depth } = box;
  const part = (className: string, textContent = ""): HTMLElement =>
    Object.assign(document.createElement("div"), { className, textContent, ariaHidden: "true" });
  const trays = Array.from({ length: depth }, (_, layer): HTMLElement =>
    style(place(part("tray"), box, layer * width * height), { across: width, down: height }),
  );
  tiles = box.names.map((name, index): HTMLElement => {
    const [column, row, layer] = coordinates(box, goal.indexOf(index + 1));
    return style(part("tile", name), {
      hue: 30 + (300 * (row + layer * height)) / (height * depth),
      "picture-at": `${(100 * (column + layer * width)) / (width * depth - 1)}% ${(100 * row) / (height - 1)}%`,
    });
  });
  buttons = goal.map((_, cell): HTMLButtonElement => Object.assign(document.createElement("button"), { value: String(cell) }));
  buttons.forEach((button, cell): HTMLElement => place(button, box, cell));
  style(board, { columns: depth * (width + LAYER_GAP) - LAYER_GAP, rows: height, "picture-size": `${100 * width * depth}% ${100 * height}%` });
  board.replaceChildren(...trays, ...tiles, ...buttons);
}

/** A tile that `cells` lacks is not shown. */
export function draw(game: Game, cells: Cells, marks: Marks = {}): void {
  const { box, goal } = game;
  if (drawn !== `${box.shape} ${goal.join()}`) build(game);
  drawn = `${box.shape} ${goal.join()}`;
  board.classList.toggle("entering", marks.isEntering === true);
  tiles.forEach((tile, index): void => {
    const cell = cells.indexOf(index + 1);
    tile.hidden = cell < 0;
    if (cell >= 0) place(tile, box, cell);
    tile.classList.toggle("next", marks.next === index + 1);
    tile.classList.toggle("wasted", marks.wasted === index + 1);
  });
  buttons.forEach((button, cell): void => {
    const [column, row, layer] = coordinates(box, cell);
    const content = cells[cell] ? tileName(box, cells[cell]) : "empty";
    button.ariaLabel = `${content}, row ${row + 1}, column ${column + 1}${box.depth > 1 ? `, layer ${layer + 1}` : ""}`;
    button.tabIndex = marks.isUsable?.(cell) ? 0 : -1;
  });
}

export function showPicture(address?: string): void {
  board.classList.toggle("pictured", address !== undefined);
  style(board, { picture: address ? `url("${address}")` : "none" });
}

/** `push` gets the way that a tile is to go, and returns whether it had a use for that. */
export function listen(tap: (cell: number) => void, push: (way: Offset) => boolean): void {
  let down: PointerEvent | undefined;
  let wasSwipe = false;
  board.addEventListener("pointerdown", (event): void => void ((down = event), (wasSwipe = false)));
  addEventListener("pointerup", ({ clientX, clientY }): void => {
    const [across, along] = down ? [clientX - down.clientX, clientY - down.clientY] : [0, 0];
    down = undefined;
    wasSwipe = Math.hypot(across, along) > SWIPE_PIXELS;
    if (wasSwipe) push(Math.abs(across) > Math.abs(along) ? [Math.sign(across), 0, 0] : [0, Math.sign(along), 0]);
  });
  board.addEventListener("click", ({ target, detail }): void => {
    // A key's click has no detail.
    if (target instanceof HTMLButtonElement && !(wasSwipe && detail > 0)) tap(Number(target.value));
  });
  addEventListener("keydown", (event): void => {
    const way = KEYS[event.key];
    const isTyping = event.target instanceof Element && event.target.matches("select, textarea, input:not([type=checkbox])");
    if (way && !isTyping && !event.altKey && !event.ctrlKey && !event.metaKey && push(way)) event.preventDefault();
  });
}
