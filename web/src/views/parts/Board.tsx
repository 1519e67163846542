// The board: trays, tiles that slide over them, and over those a button for each cell.

import type { VNode } from "preact";

import { placeOf, wayOf } from "../../geometry";
import { type Box, boxOf, type Cells, type Moves } from "../../library";
import type { Target } from "../../state/goals";
import type { Picture } from "../../state/state";
import { tileName } from "../../words/terms";
import { type BoardLayout, boardLayout, type Point } from "./boardLayout";
import { Stage } from "./Stage";
import { Tile, type Tone } from "./Tile";
import { useGestures } from "./useGestures";

/** A tile, or with 0 the gap, that stands out. */
export interface Mark {
  tile: number;
  tone: Tone;
}

interface Props {
  target: Target;
  /** A tile that they lack is not shown. */
  cells: Cells;
  marks?: Mark[];
  picture?: Picture;
  mood?: "entering" | "won";
  /** The tiles that a cell would push. Without it, any cell can be tapped and none dragged. */
  pushedFrom?: (cell: number) => Moves;
  onPush: (cell: number) => void;
}

/** The rows go from coral through violet to blue. */
const FIRST_HUE = 385;
const LAST_HUE = 220;

export function Board(props: Props): VNode {
  const box = boxOf(props.target.shape);
  // With a new key, the tiles of another box appear in their places and do not slide there.
  return <Stage draw={(room) => <SizedBoard {...props} key={box.shape} layout={boardLayout(box, room)} />} />;
}

const px = (length: number): string => `${length}px`;
const at = ({ x, y }: Point): string => `left: ${x}px; top: ${y}px`;

function SizedBoard({
  target,
  cells,
  marks = [],
  picture,
  mood,
  pushedFrom,
  onPush,
  layout,
}: Props & { layout: BoardLayout }): VNode {
  const box = boxOf(target.shape);
  const { cornerOf } = layout;
  const { drag, handlers } = useGestures({
    pushedFrom: pushedFrom ?? ((): Moves => []),
    cornerOf: (tile) => cornerOf(cells.indexOf(tile)),
    onPush,
  });

  const drawTile = (tile: number): VNode | null => {
    const cell = cells.indexOf(tile);
    const home = target.goal.indexOf(tile);
    const tone = marks.find((mark) => mark.tile === tile)?.tone;
    if (cell < 0 || (tile === 0 && !tone)) return null;
    const held = drag?.tiles.includes(tile) ? drag : undefined;
    const { x, y } = cornerOf(cell);
    const face = picture ? pictureStyle(layout, picture, home) : colourStyle(box, home, cell === home);
    return (
      <Tile
        key={tile}
        name={tile > 0 ? tileName(box, tile) : ""}
        x={x + (held?.x ?? 0)}
        y={y + (held?.y ?? 0)}
        look={mood === "won" ? `${face}; ${waveStyle(box, home)}` : face}
        isHeld={held !== undefined}
        tone={tone}
        badge={tone === "illegal" ? "close" : tone && tone !== "chosen" ? wayOf(box, cells, tile) : undefined}
      />
    );
  };

  return (
    <div class={picture ? "board pictured" : "board"} data-mood={mood} style={boardStyle(box, layout)}>
      <div aria-hidden="true">
        {Array.from({ length: box.depth }, (_, layer) => (
          <div class="tray" style={at(cornerOf(layer * box.width * box.height))}>
            {box.depth > 1 && <span>Layer {layer + 1}</span>}
          </div>
        ))}
        {[...cells.keys()].map(drawTile)}
      </div>
      <div class="cells" role="group" aria-label="The board" {...handlers}>
        {cells.map((_, cell) => (
          <button
            type="button"
            value={cell}
            style={at(cornerOf(cell))}
            aria-label={cellLabel(box, cells, cell)}
            tabIndex={!pushedFrom || pushedFrom(cell).length === 1 ? 0 : -1}
          />
        ))}
      </div>
    </div>
  );
}

function boardStyle(box: Box, { width, height, cell, rim }: BoardLayout): Record<string, string> {
  return {
    width: px(width),
    height: px(height),
    fontSize: px(Math.min(cell.width, cell.height)),
    "--rim": px(rim),
    "--cell-width": px(cell.width),
    "--cell-height": px(cell.height),
    "--layer-width": px(box.width * cell.width),
    "--layer-height": px(box.height * cell.height),
  };
}

/** How far down the box a cell's row is, from 0 to 1. */
const rowShare = ({ width, height, depth }: Box, cell: number): number =>
  Math.floor(cell / width) / (height * depth - 1);

/** A tile has the hue of its row in the goal, and is stronger once it is home. */
function colourStyle(box: Box, home: number, isHome: boolean): string {
  const hue = FIRST_HUE + rowShare(box, home) * (LAST_HUE - FIRST_HUE);
  return `background: oklch(var(${isHome ? "--home-tile" : "--tile"}) ${hue})`;
}

/** The picture covers the whole board, cropped to its middle, and a tile shows the part at its home. */
function pictureStyle(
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

function waveStyle(box: Box, home: number): string {
  return `--turn: ${rowShare(box, home) + (home % box.width) / (box.width - 1)}`;
}

function cellLabel(box: Box, cells: Cells, cell: number): string {
  const [column, row, layer] = placeOf(box, cell);
  const tile = cells[cell];
  const inLayer = box.depth > 1 ? `, layer ${layer + 1}` : "";
  return `${tile ? tileName(box, tile) : "empty"}, row ${row + 1}, column ${column + 1}${inLayer}`;
}
