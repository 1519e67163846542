// The board: trays, tiles that slide over them, and over those a button for each cell.

import type { VNode } from "preact";

import { placeOf, directionOf, type Point } from "../../geometry";
import { type Dimensions, dimensionsOf, type Cells, type Moves } from "../../library";
import type { Target } from "../../state/goals";
import type { Picture } from "../../state/state";
import { tileName } from "../../words/terms";
import { type BoardLayout, boardLayout } from "./boardLayout";
import { Stage } from "./Stage";
import { Tile, type Tone } from "./Tile";
import { useGestures } from "./useGestures";

/** A tile, or with 0 the gap, that stands out. */
export interface Mark {
  tile: number;
  tone: Tone;
  /** Whether it has an arrow towards the gap. */
  hasArrow?: boolean;
}

interface Props {
  target: Target;
  /** The tile in each cell. A tile that is in none is not shown. */
  cells: Cells;
  marks?: Mark[];
  picture?: Picture;
  mood?: "entering" | "won";
  /** A sentence under the board. */
  caption?: string;
  /** The tiles that a cell would push. Without it, any cell can be tapped and none dragged. */
  pushedFrom?: (cell: number) => Moves;
  onPush: (cell: number) => void;
}

/** The rows go from coral through violet to blue. */
const FIRST_HUE = 385;
const LAST_HUE = 220;

export function Board(props: Props): VNode {
  const dimensions = dimensionsOf(props.target.shape);
  // With a new key, the tiles of another shape appear in their places and do not slide there.
  return (
    <Stage
      caption={props.caption}
      draw={(room) => <SizedBoard {...props} key={dimensions.shape} layout={boardLayout(dimensions, room)} />}
    />
  );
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
  const dimensions = dimensionsOf(target.shape);
  const { cornerOf } = layout;
  const { drag, handlers } = useGestures({
    pushedFrom: pushedFrom ?? ((): Moves => []),
    cornerOf: (tile) => cornerOf(cells.indexOf(tile)),
    onPush,
  });

  const drawTile = (tile: number): VNode | null => {
    const cell = cells.indexOf(tile);
    const home = target.goal.indexOf(tile);
    const { tone, hasArrow } = marks.find((mark) => mark.tile === tile) ?? {};
    if (cell < 0 || (tile === 0 && !tone)) return null;
    const held = drag?.tiles.includes(tile) ? drag : undefined;
    const { x, y } = cornerOf(cell);
    const face = picture ? pictureStyle(layout, picture, home) : colourStyle(dimensions, home, cell === home);
    return (
      <Tile
        key={tile}
        name={tile > 0 ? tileName(dimensions, tile) : ""}
        x={x + (held?.x ?? 0)}
        y={y + (held?.y ?? 0)}
        look={mood === "won" ? `${face}; ${waveStyle(dimensions, home)}` : face}
        isHeld={held !== undefined}
        tone={tone}
        badge={tone === "illegal" ? "close" : hasArrow ? directionOf(dimensions, cells, tile) : undefined}
      />
    );
  };

  return (
    <div class={picture ? "board pictured" : "board"} data-mood={mood} style={boardStyle(dimensions, layout)}>
      <div class="drawing" aria-hidden="true">
        {Array.from({ length: dimensions.depth }, (_, layer) => (
          <div class="tray" style={at(cornerOf(layer * dimensions.width * dimensions.height))}>
            {dimensions.depth > 1 && <span>Layer {layer + 1}</span>}
          </div>
        ))}
        {[...cells.keys()].map(drawTile)}
      </div>
      <div class="cells" role="group" aria-label="The board" data-repeats={pushedFrom && true} {...handlers}>
        {cells.map((_, cell) => (
          <button
            type="button"
            value={cell}
            style={at(cornerOf(cell))}
            aria-label={cellLabel(dimensions, cells, cell)}
            tabIndex={!pushedFrom || pushedFrom(cell).length === 1 ? 0 : -1}
          />
        ))}
      </div>
    </div>
  );
}

function boardStyle(dimensions: Dimensions, { width, height, cell, rim }: BoardLayout): Record<string, string> {
  return {
    width: px(width),
    height: px(height),
    fontSize: px(Math.min(cell.width, cell.height)),
    "--rim": px(rim),
    "--cell-width": px(cell.width),
    "--cell-height": px(cell.height),
    "--layer-width": px(dimensions.width * cell.width),
    "--layer-height": px(dimensions.height * cell.height),
  };
}

/** How far down the shape a cell's row is, from 0 to 1. */
const rowShare = ({ width, height, depth }: Dimensions, cell: number): number =>
  Math.floor(cell / width) / (height * depth - 1);

/** A tile has the hue of its row in the goal, and is stronger once it is home. */
function colourStyle(dimensions: Dimensions, home: number, isHome: boolean): string {
  const hue = FIRST_HUE + rowShare(dimensions, home) * (LAST_HUE - FIRST_HUE);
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

/** How late a tile joins the wave that crosses a solved board: from 0 at the top left to 2 at the bottom right. */
function waveStyle(dimensions: Dimensions, home: number): string {
  return `--wave-delay: ${rowShare(dimensions, home) + (home % dimensions.width) / (dimensions.width - 1)}`;
}

function cellLabel(dimensions: Dimensions, cells: Cells, cell: number): string {
  const [column, row, layer] = placeOf(dimensions, cell);
  const tile = cells[cell];
  const inLayer = dimensions.depth > 1 ? `, layer ${layer + 1}` : "";
  return `${tile ? tileName(dimensions, tile) : "empty"}, row ${row + 1}, column ${column + 1}${inLayer}`;
}
