// Showing a goal, and choosing one.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { dimensionsOf, type Cells } from "../../library";
import { lookOf } from "../../pieces";
import type { Target } from "../../state/goals";
import { same } from "../../state/moves";
import { boardEntry, type State } from "../../state/state";
import { goalLabel, tileName } from "../../words/terms";
import { Button } from "../parts/Button";
import { Choices } from "../parts/Choices";
import { MiniBoard } from "../parts/MiniBoard";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

/** The named goals of a shape, and any of the user's own for it. */
function goalsFor(state: State, shape: string): Cells[] {
  const own = [boardEntry(state).draft, state.game.puzzle].filter((target) => target.shape === shape);
  const all = [...dimensionsOf(shape).goals.map(({ cells }) => cells), ...own.map(({ goal }) => goal)];
  return all.filter((goal, place) => all.findIndex((other) => same(other, goal)) === place);
}

export function GoalChoices({
  state,
  target,
  onChange,
}: {
  state: State;
  target: Target;
  onChange: (goal: Cells) => void;
}): VNode {
  const { shape } = target;
  const options = goalsFor(state, shape).map((goal) => ({
    content: (
      <>
        <MiniBoard shape={shape} cells={goal} />
        {goalLabel({ shape, goal })}
      </>
    ),
    isChosen: same(goal, target.goal),
    choose: (): void => onChange(goal),
  }));
  return <Choices legend="Goal" class="goals" options={options} />;
}

export function ChooseGoalSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { draft } = boardEntry(state);
  const [goal, setGoal] = useState(draft.goal);
  const footer = (
    <>
      <Button class="soft" icon="pencil" onPress={() => dispatch({ type: "enterGoal" })}>
        Another goal
      </Button>
      <Button class="main" onPress={() => dispatch({ type: "setGoal", goal })}>
        Use this goal
      </Button>
    </>
  );
  return (
    <Sheet {...props} title="Your puzzle’s goal" footer={footer}>
      <GoalChoices state={state} target={{ shape: draft.shape, goal }} onChange={setGoal} />
    </Sheet>
  );
}

export function GoalSheet(props: ViewProps): VNode {
  const { puzzle } = props.state.game;
  const names = puzzle.goal.map((tile) => tileName(lookOf(puzzle), tile));
  return (
    <Sheet {...props} title="The goal">
      <div class="large" role="img" aria-label={`Row by row: ${names.join(", ")}`}>
        <MiniBoard {...puzzle} cells={puzzle.goal} />
      </div>
    </Sheet>
  );
}
