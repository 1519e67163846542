// Copying a real puzzle, or a goal, by tapping its cells.

import type { VNode } from "preact";

import { dimensionsOf } from "../library";
import { shownEntry } from "../state/entering";
import { askedTile, chosenTile, isEmpty, isUnsolvable, nextTile } from "../state/entry";
import { usualGoal } from "../state/goals";
import type { State } from "../state/state";
import { sizeLabel, tileName } from "../words/terms";
import type { Verdict } from "../words/verdict";
import { Board } from "./parts/Board";
import { Button } from "./parts/Button";
import { GoalButton } from "./parts/MiniBoard";
import type { ViewProps } from "./parts/props";
import { Reel } from "./parts/Reel";
import { Status } from "./parts/Status";
import { UNSOLVABLE_STATUS } from "./parts/Unsolvable";
import { useKeys } from "./parts/useKeys";

export function EnterScreen({ state, dispatch }: ViewProps): VNode {
  const entry = shownEntry(state);
  const { draft } = entry;
  const isForGoal = state.goalEntry !== undefined;
  const chosen = chosenTile(entry);
  const next = nextTile(draft);
  const isChosenOnBoard = chosen !== undefined && draft.cells.includes(chosen);
  const chips = dimensionsOf(draft.shape).names.map((name, index) => {
    const isDone = draft.cells.includes(index + 1);
    return { key: index + 1, content: name, label: `Tile ${name}${isDone ? ", placed" : ""}`, isDone };
  });
  useKeys({ Undo: () => dispatch({ type: "undoEntry" }) });

  const status = prompt(state);
  return (
    <>
      <Status {...status} speech={`${status.title}\n${status.detail}`}>
        {isForGoal ? (
          <Button icon="close" onPress={() => dispatch({ type: "leaveGoal" })}>
            Cancel
          </Button>
        ) : (
          <>
            <Button class="size" onPress={() => dispatch({ type: "open", sheet: "size" })}>
              <b>{sizeLabel(draft.shape)}</b> Size
            </Button>
            <GoalButton target={draft} onPress={() => dispatch({ type: "open", sheet: "chooseGoal" })} />
          </>
        )}
      </Status>
      <Board
        target={isForGoal ? { ...draft, goal: usualGoal(draft.shape) } : draft}
        cells={draft.cells}
        marks={chosen ? [{ tile: chosen, tone: "chosen" }] : []}
        mood="entering"
        onPush={(cell) => dispatch({ type: "tap", choice: { cell } })}
      />
      <div class="strip">
        <Reel
          label="The tiles"
          chips={chips}
          current={askedTile(entry) ?? chosen}
          before={0.5}
          onPress={(tile) => dispatch({ type: "tap", choice: { tile } })}
        />
      </div>
      <div class="actions">
        <Button
          icon="undo"
          repeats
          isDisabled={entry.earlier.length === 0}
          onPress={() => dispatch({ type: "undoEntry" })}
        >
          Undo
        </Button>
        <Button
          icon="clear"
          isDisabled={chosen ? !isChosenOnBoard : isEmpty(draft)}
          onPress={() => dispatch({ type: chosen ? "removeTile" : "clearEntry" })}
        >
          {chosen ? "Remove" : "Clear"}
        </Button>
        <Button icon="paste" onPress={() => dispatch({ type: "open", sheet: "paste" })}>
          Paste
        </Button>
        <Button class="main" isDisabled={next !== undefined} onPress={() => dispatch({ type: "finishEntry" })}>
          {isForGoal ? "Set goal" : "Done"}
        </Button>
      </div>
    </>
  );
}

function prompt(state: State): Verdict {
  const entry = shownEntry(state);
  const { draft, chosen } = entry;
  const dimensions = dimensionsOf(draft.shape);
  const [asked, held] = [askedTile(entry), chosenTile(entry)].map((tile) => tile && tileName(dimensions, tile));
  if (asked) {
    const title = state.goalEntry ? `The goal: tap ${asked}` : `Where is ${asked}?`;
    if (chosen && "cell" in chosen)
      return { title, detail: `That cell has ${held}. If that is wrong, tap the right tile below.`, tone: "warning" };
    return {
      title,
      detail: state.goalEntry
        ? "Tap where it is when the puzzle is solved."
        : "Tap the cell that has it on your puzzle.",
    };
  }
  if (held) return { title: `Change ${held}`, detail: "Tap a cell to swap them, or the right tile below." };
  if (state.goalEntry) return { title: "Is this the goal?", detail: "Tap two tiles to swap them.", tone: "good" };
  return isUnsolvable(draft)
    ? UNSOLVABLE_STATUS
    : { title: "Ready to solve", detail: "To correct it, tap two tiles to swap them.", tone: "good" };
}
