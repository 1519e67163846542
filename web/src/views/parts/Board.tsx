// The board: trays, tiles that slide over them, and over those a button for each cell.

import type { VNode } from "preact";

import { placeOf, directionOf, type Point } from "../../geometry";
import type { Cells, Dimensions, Moves } from "../../library";
import { lookOf, type Pieces } from "../../pieces";
import type { Target } from "../../state/goals";
import type { Picture } from "../../state/state";
import { tileName } from "../../words/terms";
import { type BoardLayout, boardLayout } from "./boardLayout";
import { colourStyle, pictureStyle, pieceStyle, waveStyle } from "./faces";
import { Stage } from "./Stage";
import { Tile, type Tone } from "./Tile";
import { useGestures } from "./useGestures";
import { useImage } from "./useImage";

/** A tile, or with 0 the gap, that stands out. */
export interface Mark {
  tile: number;
  tone: Tone;
  /** Whether it has an arrow towards the gap. */
  hasArrow?: boolean;
}

interface Props {
  /** Any pieces that it has take the place of the picture. */
  target: Target & { pieces?: Pieces };
  /** The tile in each cell. A tile that is in none is not shown. */
  cells: Cells;
  marks?: Mark[];
  picture?: Picture;
  mood?: "entering" | "assembled" | "won";
  /** A sentence under the board. */
  caption?: string;
  /** The tiles that a cell would push. Without it, any cell can be tapped and none dragged. */
  pushedFrom?: (cell: number) => Moves;
  onPush: (cell: number) => void;
  /** With it, a drag rolls all the tiles round, by so many cells. */
  onRoll?: (right: number, down: number) => void;
}

export function Board(props: Props): VNode {
  const dimensions = lookOf(props.target);
  const image = dimensions.pieces?.image;
  const cellAspect = image && image.width / dimensions.width / (image.height / dimensions.height);
  // With a new key, the tiles of another shape appear in their places and do not slide there.
  return (
    <Stage
      caption={props.caption}
      draw={(room) => (
        <SizedBoard {...props} key={dimensions.shape} layout={boardLayout(dimensions, room, cellAspect)} />
      )}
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
  onRoll,
  layout,
}: Props & { layout: BoardLayout }): VNode {
  const dimensions = lookOf(target);
  const { cornerOf, cell: cellSize } = layout;
  const { pieces } = target;
  const address = useImage(pieces?.image);
  // On Enter the screenshot lies still, and only the names move over it.
  const backdrop = address && mood === "entering" ? `; background: url("${address}") 0 0 / 100% 100% content-box` : "";
  const { drag, handlers } = useGestures({
    pushedFrom: pushedFrom ?? ((): Moves => []),
    cornerOf: (tile) => cornerOf(cells.indexOf(tile)),
    onPush,
    onDrop: onRoll && (({ x, y }): void => onRoll(Math.round(x / cellSize.width), Math.round(y / cellSize.height))),
  });

  const faceOf = (tile: number): string => {
    const home = target.goal.indexOf(tile);
    if (pieces && address)
      return backdrop || tile === 0 ? "" : pieceStyle(dimensions, address, pieces.cells.indexOf(tile));
    return picture ? pictureStyle(layout, picture, home) : colourStyle(dimensions, home, cells[home] === tile);
  };

  const drawTile = (tile: number): VNode | null => {
    const cell = cells.indexOf(tile);
    const home = target.goal.indexOf(tile);
    const { tone, hasArrow } = marks.find((mark) => mark.tile === tile) ?? {};
    if (cell < 0 || (tile === 0 && !tone)) return null;
    const held = onRoll || drag?.tiles.includes(tile) ? drag : undefined;
    const corner = cornerOf(cell);
    const pulled = { x: corner.x + (held?.x ?? 0), y: corner.y + (held?.y ?? 0) };
    const { x, y } = onRoll ? layout.wrapped(pulled) : pulled;
    const face = faceOf(tile);
    return (
      <Tile
        key={tile}
        name={tile > 0 ? tileName(dimensions, tile) : ""}
        x={x}
        y={y}
        look={mood === "won" ? `${face}; ${waveStyle(dimensions, home)}` : face}
        isHeld={held !== undefined}
        tone={tone}
        badge={tone === "illegal" ? "close" : hasArrow ? directionOf(dimensions, cells, tile) : undefined}
      />
    );
  };

  return (
    <div
      class={address ? "board pictured own" : picture ? "board pictured" : "board"}
      data-mood={mood}
      style={boardStyle(dimensions, layout)}
    >
      <div class="drawing" aria-hidden="true">
        {Array.from({ length: dimensions.depth }, (_, layer) => (
          <div class="tray" style={at(cornerOf(layer * dimensions.width * dimensions.height)) + backdrop}>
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

function cellLabel(dimensions: Dimensions, cells: Cells, cell: number): string {
  const [column, row, layer] = placeOf(dimensions, cell);
  const tile = cells[cell];
  const inLayer = dimensions.depth > 1 ? `, layer ${layer + 1}` : "";
  return `${tile ? tileName(dimensions, tile) : "empty"}, row ${row + 1}, column ${column + 1}${inLayer}`;
}
