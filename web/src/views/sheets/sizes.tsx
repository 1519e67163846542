// Choosing a shape.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { dimensionsOf } from "../../library";
import { boardEntry } from "../../state/state";
import type { Grid } from "../../vision/frame";
import { sizeLabel } from "../../words/terms";
import { Button } from "../parts/Button";
import { Choices } from "../parts/Choices";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

const PRESETS = ["3x3", "4x4", "5x5", "6x6", "7x7", "8x8", "10x10", "3x2x2"];
const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

export function GridFields({ grid, onChange }: { grid: Grid; onChange: (grid: Grid) => void }): VNode {
  const field = (label: string, side: keyof Grid): VNode => (
    <label>
      {label}
      <select
        value={grid[side]}
        onChange={({ currentTarget }) => onChange({ ...grid, [side]: Number(currentTarget.value) })}
      >
        {[...new Set([...SIDES, grid[side]])].map((length) => (
          <option value={length}>{length}</option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="fields">
      {field("Across", "columns")}
      {field("Down", "rows")}
    </div>
  );
}

export function SizeChoices({ shape, onChange }: { shape: string; onChange: (shape: string) => void }): VNode {
  const { width, height } = dimensionsOf(shape);
  const options = PRESETS.map((preset) => ({
    content: sizeLabel(preset),
    isChosen: preset === shape,
    choose: (): void => onChange(preset),
  }));
  return (
    <div class="group">
      <Choices legend="Size" class="four" options={options} />
      <GridFields
        grid={{ columns: width, rows: height }}
        onChange={({ columns, rows }) => onChange(`${columns}x${rows}`)}
      />
    </div>
  );
}

export function SizeSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const [shape, setShape] = useState(boardEntry(state).draft.shape);
  const done = (
    <Button class="main" onPress={() => dispatch({ type: "resize", shape })}>
      Use this size
    </Button>
  );
  return (
    <Sheet {...props} title="Your puzzle’s size" footer={done}>
      <SizeChoices shape={shape} onChange={setShape} />
    </Sheet>
  );
}
