// The board: trays, tiles that slide over them, and over those a button for each cell.

import type { VNode } from "preact";

import { placeOf, wayOf } from "../../geometry";
import { type Box, boxOf, type Cells, type Moves } from "../../library";
import type { Target } from "../../state/goals";
import { tileName } from "../../words/terms";
import { Icon } from "./Icon";
import { useGestures } from "./useGestures";

/** A tile, or with 0 the gap, that stands out. */
export interface Mark {
  tile: number;
  tone: "next" | "chosen" | "better" | "wasted" | "illegal";
}

interface Props {
  target: Target;
  /** A tile that they lack is not shown. */
  cells: Cells;
  marks?: Mark[];
  picture?: string;
  mood?: "entering" | "won";
  /** The tiles that a cell would push. Without it, any cell can be tapped and none dragged. */
  pushedFrom?: (cell: number) => Moves;
  onPush: (cell: number) => void;
}

function placeStyle(box: Box, cell: number, prefix = ""): Record<string, number> {
  const [column, row, layer] = placeOf(box, cell);
  return { [`--${prefix}column`]: column, [`--${prefix}row`]: row, [`--${prefix}layer`]: layer };
}

function cellLabel(box: Box, cells: Cells, cell: number): string {
  const [column, row, layer] = placeOf(box, cell);
  const tile = cells[cell];
  const inLayer = box.depth > 1 ? `, layer ${layer + 1}` : "";
  return `${tile ? tileName(box, tile) : "empty"}, row ${row + 1}, column ${column + 1}${inLayer}`;
}

export function Board({ target, cells, marks = [], picture, mood, pushedFrom, onPush }: Props): VNode {
  const box = boxOf(target.shape);
  const { width, height, depth } = box;
  const { drag, handlers } = useGestures(cells, pushedFrom ?? ((): Moves => []), onPush);

  const drawTile = (tile: number): VNode | null => {
    const cell = cells.indexOf(tile);
    const home = target.goal.indexOf(tile);
    const tone = marks.find((mark) => mark.tile === tile)?.tone;
    if (cell < 0 || (tile === 0 && !tone)) return null;
    const held = drag?.tiles.includes(tile) ? { "--drag-x": `${drag.x}px`, "--drag-y": `${drag.y}px` } : undefined;
    const badge = tone === "illegal" ? "close" : tone && tone !== "chosen" && wayOf(box, cells, tile);
    return (
      <div
        key={tile}
        class={`tile${cell === home ? " home" : ""}${held ? " held" : ""}`}
        data-tone={tone}
        style={{ ...placeStyle(box, cell), ...placeStyle(box, home, "home-"), ...held }}
      >
        <div class="face">{tile > 0 && <span>{tileName(box, tile)}</span>}</div>
        {badge && (
          <div class="badge" data-way={badge}>
            <Icon name={badge} />
          </div>
        )}
      </div>
    );
  };

  const form = depth > 1 ? "layered" : height >= 2 * width ? "tall" : width >= 2 * height ? "wide" : undefined;
  return (
    <div class="stage">
      <div
        key={box.shape}
        class={picture ? "board pictured" : "board"}
        data-form={form}
        data-mood={mood}
        style={{ "--width": width, "--height": height, "--depth": depth, "--picture": picture && `url("${picture}")` }}
      >
        <div aria-hidden="true">
          {Array.from({ length: depth }, (_, layer) => (
            <div class="tray" style={placeStyle(box, layer * width * height)}>
              {depth > 1 && <span>Layer {layer + 1}</span>}
            </div>
          ))}
        </div>
        <div aria-hidden="true">{[...cells.keys()].map(drawTile)}</div>
        <div class="cells" role="group" aria-label="The board" {...handlers}>
          {cells.map((_, cell) => (
            <button
              type="button"
              value={cell}
              style={placeStyle(box, cell)}
              aria-label={cellLabel(box, cells, cell)}
              tabIndex={!pushedFrom || pushedFrom(cell).length === 1 ? 0 : -1}
            />
          ))}
        </div>
      </div>
    </div>
  );
}
