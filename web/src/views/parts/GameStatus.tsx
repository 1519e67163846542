// The status of a screen that shows the game. It adds a search that has broken off, and any unusual goal.

import type { VNode } from "preact";

import { isUsual } from "../../state/goals";
import { hasBrokenOff } from "../../state/job";
import { SEARCH_FAILED } from "../../words/notices";
import { Button } from "./Button";
import { GoalButton } from "./MiniBoard";
import type { ViewProps } from "./props";
import { Status, type StatusProps } from "./Status";

export function GameStatus({ state, dispatch, children, ...status }: ViewProps & StatusProps): VNode {
  const { puzzle } = state.game;
  const failure = hasBrokenOff(state) && { detail: SEARCH_FAILED.text, speech: SEARCH_FAILED.text, isBusy: false };
  return (
    <Status {...status} {...failure}>
      {children}
      {failure && (
        <Button icon="restart" onPress={() => dispatch({ type: "retry" })}>
          Retry
        </Button>
      )}
      {!isUsual(puzzle) && <GoalButton target={puzzle} onPress={() => dispatch({ type: "open", sheet: "goal" })} />}
    </Status>
  );
}
