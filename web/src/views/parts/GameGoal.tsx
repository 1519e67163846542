// The game's goal beside the status, unless it is the usual one.

import type { VNode } from "preact";

import { isUsual } from "../../state/goals";
import { GoalButton } from "./MiniBoard";
import type { ViewProps } from "./props";

export function GameGoal({ state, dispatch }: ViewProps): VNode | null {
  const { puzzle } = state.game;
  return isUsual(puzzle) ? null : (
    <GoalButton target={puzzle} onPress={() => dispatch({ type: "open", sheet: "goal" })} />
  );
}
