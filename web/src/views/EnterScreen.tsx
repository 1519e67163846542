// Copying a real puzzle, or a goal, by tapping its cells, and checking one that was read from a screenshot.

import type { VNode } from "preact";

import { lookOf } from "../pieces";
import { shownEntry } from "../state/entering";
import { askedTile, chosenTile, isComplete, isEmpty, puzzleOf } from "../state/entry";
import { usualGoal } from "../state/goals";
import { hasOwnGoal, isAssembled, tilesToCheck } from "../state/screenshot";
import type { Sheet } from "../state/state";
import { aboutGoal, prompt } from "../words/entering";
import { sizeLabel } from "../words/terms";
import { Assembled } from "./parts/Assembled";
import { Board, type Mark } from "./parts/Board";
import { Button } from "./parts/Button";
import { GoalButton } from "./parts/MiniBoard";
import type { ViewProps } from "./parts/props";
import { Reel } from "./parts/Reel";
import { Status } from "./parts/Status";
import { useKeys } from "./parts/useKeys";

export function EnterScreen(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const entry = shownEntry(state);
  const { draft } = entry;
  const isForGoal = state.goalEntry !== undefined;
  const chosen = isAssembled(draft) ? undefined : chosenTile(entry);
  const open = (sheet: Sheet) => (): void => dispatch({ type: "open", sheet });
  useKeys({ Undo: () => dispatch({ type: "undoEntry" }) });

  const status = prompt(entry, isForGoal);
  return (
    <>
      <Status {...status} speech={`${status.title}\n${status.detail}`} isBusy={state.isReadingPicture}>
        {isForGoal ? (
          <Button icon="close" onPress={() => dispatch({ type: "leaveGoal" })}>
            Cancel
          </Button>
        ) : (
          <>
            <Button class="size" onPress={open(draft.screenshot ? "frame" : "size")}>
              <b>{sizeLabel(draft.shape)}</b> {draft.screenshot ? "Frame" : "Size"}
            </Button>
            {!hasOwnGoal(draft) && <GoalButton target={draft} onPress={open("chooseGoal")} />}
          </>
        )}
      </Status>
      {isAssembled(draft) ? <Assembled {...props} /> : <AsItLies {...props} />}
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
          isDisabled={chosen ? !draft.cells.includes(chosen) : isEmpty(draft) && !draft.screenshot}
          onPress={() => dispatch({ type: chosen ? "removeTile" : "clearEntry" })}
        >
          {chosen ? "Remove" : "Clear"}
        </Button>
        <Button icon={draft.screenshot ? "pencil" : "paste"} onPress={open(draft.screenshot ? "fix" : "paste")}>
          {draft.screenshot ? "Fix" : "Paste"}
        </Button>
        {!isForGoal && (
          <Button icon="picture" onPress={open("screenshot")}>
            Screenshot
          </Button>
        )}
        <Button
          class="main"
          isDisabled={!isComplete(draft) || state.isReadingPicture}
          onPress={() => dispatch({ type: "finishEntry" })}
        >
          {isForGoal ? "Set goal" : "Done"}
        </Button>
      </div>
    </>
  );
}

/** The board as it lies, over the rack of its tiles. A reading needs no rack until a tile is chosen. */
function AsItLies({ state, dispatch }: ViewProps): VNode {
  const entry = shownEntry(state);
  const { draft } = entry;
  const puzzle = puzzleOf(draft);
  const chosen = chosenTile(entry);
  const marks = tilesToCheck(draft).map((tile): Mark => ({ tile, tone: "doubtful" }));
  const chips = lookOf(puzzle).names.map((name, index) => {
    const isDone = draft.cells.includes(index + 1);
    return { key: index + 1, content: name, label: `Tile ${name}${isDone ? ", placed" : ""}`, isDone };
  });
  return (
    <>
      <Board
        target={state.goalEntry ? { ...puzzle, goal: usualGoal(draft.shape) } : puzzle}
        cells={draft.cells}
        marks={chosen ? [{ tile: chosen, tone: "chosen" }, ...marks] : marks}
        mood="entering"
        onPush={(cell) => dispatch({ type: "tap", choice: { cell } })}
      />
      <div class="strip">
        {draft.screenshot && isComplete(draft) && !entry.chosen ? (
          <p class="tip">{aboutGoal(draft)}</p>
        ) : (
          <Reel
            label="The tiles"
            chips={chips}
            current={askedTile(entry) ?? chosen}
            before={0.5}
            onPress={(tile) => dispatch({ type: "tap", choice: { tile } })}
          />
        )}
      </div>
    </>
  );
}
