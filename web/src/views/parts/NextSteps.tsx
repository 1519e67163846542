// The steps to make now: one in large letters over a row of those after it, or five or ten at once.

import type { VNode } from "preact";

import { isPicture, type Look, lookOf } from "../../pieces";
import { shorterWay } from "../../state/answers";
import type { Progress, Step } from "../../state/steps";
import { pushedName, spokenLabel } from "../../words/terms";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { Instruction } from "./Instruction";
import { Piece } from "./Piece";
import type { ViewProps } from "./props";
import { type Chip, Reel } from "./Reel";

/** An answer may have thousands of steps, so the row has only three pages of this size round the next one. */
const PAGE_SIZE = 20;

interface Props extends ViewProps, Progress {
  onJump: (index: number) => void;
}

export function NextSteps({ state, dispatch, steps, done, onJump }: Props): VNode {
  const look = lookOf(state.game.puzzle);
  const { stepsAtOnce } = state.settings;
  const next = steps[done];
  const isBatch = stepsAtOnce > 1;
  const first = isBatch ? done : Math.max(Math.floor(done / PAGE_SIZE) - 1, 0) * PAGE_SIZE;
  const listed = steps.slice(first, first + (isBatch ? stepsAtOnce : 3 * PAGE_SIZE));
  const chips = listed.map((step, place) => chipOf(look, step, first + place, first + place < done));
  return (
    <>
      <div class="line">
        {next ? <Instruction look={look} step={next} /> : <p class="instruction">Solved</p>}
        {next && (
          <p class="tip count">
            {done + 1} <span>of {steps.length}</span>
          </p>
        )}
        {shorterWay(state.game) && (
          <Button class="main" onPress={() => dispatch({ type: "takeShorter" })}>
            Use shorter
          </Button>
        )}
      </div>
      <Reel label="The steps" chips={chips} current={next && done} before={0} onPress={onJump} />
    </>
  );
}

/** A step's number and the count of its tiles, over the tile to push and its arrow. */
function chipOf(look: Look, step: Step, index: number, isDone: boolean): Chip {
  const content = (
    <>
      <small>{index + 1}.</small>
      <small>{step.tiles.length > 1 && `×${step.tiles.length}`}</small>
      <span>
        {isPicture(look) ? <Piece look={look} tile={step.tiles.at(-1) ?? 0} /> : pushedName(look, step)}
        <Icon name={step.direction} />
      </span>
    </>
  );
  return { key: index, content, label: `Step ${index + 1}: ${spokenLabel(look, step)}`, isDone };
}
