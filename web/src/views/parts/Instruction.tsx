// One step, in words and with its arrow.

import type { VNode } from "preact";

import type { Dimensions } from "../../library";
import type { Step } from "../../state/steps";
import { stepLabel } from "../../words/terms";
import { Fitted } from "./Fitted";
import { Icon } from "./Icon";

export function Instruction({ dimensions, step }: { dimensions: Dimensions; step: Step }): VNode {
  const text = stepLabel(dimensions, step);
  return (
    <Fitted class="instruction" text={text}>
      <p>
        <Icon name={step.direction} />
        {text}
      </p>
    </Fitted>
  );
}
