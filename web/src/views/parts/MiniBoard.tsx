// A board or a goal, drawn small.

import type { VNode } from "preact";

import { placeOf } from "../../geometry";
import { dimensionsOf, type Cells } from "../../library";
import type { Target } from "../../state/goals";
import { tileName } from "../../words/terms";
import { Button } from "./Button";

/** The side of a cell, and the room between two layers, in the drawing's own units. */
const CELL = 20;
const BETWEEN_LAYERS = 8;

export function MiniBoard({ shape, cells }: { shape: string; cells: Cells }): VNode {
  const dimensions = dimensionsOf(shape);
  const layerHeight = dimensions.height * CELL + BETWEEN_LAYERS;
  const tiles = cells.map((tile, cell) => {
    const [column, row, layer] = placeOf(dimensions, cell);
    return (
      <g class={tile ? undefined : "gap"} transform={`translate(${column * CELL} ${row * CELL + layer * layerHeight})`}>
        <rect x="1" y="1" width={CELL - 2} height={CELL - 2} rx="3" />
        <text x={CELL / 2} y={CELL / 2}>
          {tile ? tileName(dimensions, tile) : ""}
        </text>
      </g>
    );
  });
  return (
    <svg
      class="mini"
      viewBox={`0 0 ${dimensions.width * CELL} ${dimensions.depth * layerHeight - BETWEEN_LAYERS}`}
      aria-hidden="true"
    >
      {tiles}
    </svg>
  );
}

export function GoalButton({ target, onPress }: { target: Target; onPress: () => void }): VNode {
  return (
    <Button onPress={onPress}>
      <MiniBoard shape={target.shape} cells={target.goal} />
      Goal
    </Button>
  );
}
