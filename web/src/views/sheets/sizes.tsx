// Choosing a shape.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { dimensionsOf } from "../../library";
import { boardEntry } from "../../state/state";
import { sizeLabel } from "../../words/terms";
import { Button } from "../parts/Button";
import { Choices } from "../parts/Choices";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

const PRESETS = ["3x3", "4x4", "5x5", "6x6", "7x7", "8x8", "10x10", "3x2x2"];
const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

export function SizeChoices({ shape, onChange }: { shape: string; onChange: (shape: string) => void }): VNode {
  const { width, height } = dimensionsOf(shape);
  const side = (label: string, length: number, shapeWith: (side: string) => string): VNode => (
    <label>
      {label}
      <select value={length} onChange={({ currentTarget }) => onChange(shapeWith(currentTarget.value))}>
        {[...new Set([...SIDES, length])].map((side) => (
          <option value={side}>{side}</option>
        ))}
      </select>
    </label>
  );
  const options = PRESETS.map((preset) => ({
    content: sizeLabel(preset),
    isChosen: preset === shape,
    choose: (): void => onChange(preset),
  }));
  return (
    <div class="group">
      <Choices legend="Size" class="four" options={options} />
      <div class="fields">
        {side("Across", width, (side) => `${side}x${height}`)}
        {side("Down", height, (side) => `${width}x${side}`)}
      </div>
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
