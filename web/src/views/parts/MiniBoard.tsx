// A board or a goal, drawn small.

import type { VNode } from "preact";

import { placeOf } from "../../geometry";
import type { Cells } from "../../library";
import { isPicture, lookOf, type Pieces } from "../../pieces";
import type { Target } from "../../state/goals";
import { tileName } from "../../words/terms";
import { Button } from "./Button";
import { Piece } from "./Piece";

/** The side of a cell, and the room between two layers, in the drawing's own units. */
const CELL = 20;
const BETWEEN_LAYERS = 8;

export function MiniBoard({ shape, cells, pieces }: { shape: string; cells: Cells; pieces?: Pieces }): VNode {
  const dimensions = lookOf({ shape, pieces });
  const layerHeight = dimensions.height * CELL + BETWEEN_LAYERS;
  const tiles = cells.map((tile, cell) => {
    const [column, row, layer] = placeOf(dimensions, cell);
    return (
      <g class={tile ? undefined : "gap"} transform={`translate(${column * CELL} ${row * CELL + layer * layerHeight})`}>
        <rect x="1" y="1" width={CELL - 2} height={CELL - 2} rx="3" />
        <text x={CELL / 2} y={CELL / 2}>
          {tile ? tileName(dimensions, tile) : ""}
        </text>
        {tile > 0 && isPicture(dimensions) && <Piece look={dimensions} tile={tile} side={CELL} />}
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

export function GoalButton({ target, onPress }: { target: Target & { pieces?: Pieces }; onPress: () => void }): VNode {
  return (
    <Button onPress={onPress}>
      <MiniBoard {...target} cells={target.goal} />
      Goal
    </Button>
  );
}
