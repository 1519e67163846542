// One step, in words, with its arrow and any piece that the user is to push.

import type { VNode } from "preact";

import type { Look } from "../../pieces";
import type { Step } from "../../state/steps";
import { stepLabel } from "../../words/terms";
import { Fitted } from "./Fitted";
import { Icon } from "./Icon";
import { Piece } from "./Piece";

export function Instruction({ look, step }: { look: Look; step: Step }): VNode {
  const text = stepLabel(look, step);
  return (
    <Fitted class="instruction" text={text}>
      <p>
        <Piece look={look} tile={step.tiles.at(-1) ?? 0} />
        <Icon name={step.direction} />
        {text}
      </p>
    </Fitted>
  );
}
