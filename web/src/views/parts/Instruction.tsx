// One move, in words and with its arrow.

import type { VNode } from "preact";

import { wayOf } from "../../geometry";
import type { Box, Cells } from "../../library";
import { moveLabel } from "../../words/terms";
import { Icon } from "./Icon";

export function Instruction({ box, cells, tile }: { box: Box; cells: Cells; tile: number }): VNode {
  return (
    <p class="instruction">
      <Icon name={wayOf(box, cells, tile)} />
      Slide {moveLabel(box, cells, tile)}
    </p>
  );
}
