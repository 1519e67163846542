// The ways to overrule a reading, when swapping a few tiles will not do.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { readAgain } from "../../services/screenshots";
import { again, withFinished } from "../../state/screenshot";
import type { Sheet as SheetName } from "../../state/state";
import { range } from "../../vision/lists";
import type { Kind } from "../../vision/reading";
import { Button } from "../parts/Button";
import { Choices } from "../parts/Choices";
import type { ScreenshotProps } from "../parts/props";
import { Sheet } from "./Sheet";

const KINDS: [Kind, string][] = [
  ["numbers", "Numbers"],
  ["picture", "A picture"],
];

export function FixSheet(props: ScreenshotProps): VNode {
  const { state, dispatch, screenshot } = props;
  const count = screenshot.read.length;
  const [kind, setKind] = useState(screenshot.kind);
  const [missing, setMissing] = useState(screenshot.given.missing);
  const open = (sheet: SheetName) => (): void => dispatch({ type: "open", sheet });

  const kinds = KINDS.map(([other, content]) => ({
    content,
    isChosen: other === kind,
    choose: (): void => setKind(other),
  }));
  const footer = (
    <>
      <Button class="soft" onPress={() => dispatch({ type: "byHand", kind, missing: missing ?? count })}>
        Tap 1, 2, 3 myself
      </Button>
      <Button
        class="main"
        isDisabled={state.isReadingPicture}
        onPress={() => readAgain(again(screenshot, { kind, missing }), dispatch)}
      >
        Read again
      </Button>
    </>
  );
  return (
    <Sheet {...props} title="Fix the reading" footer={footer}>
      <div class="group">
        <Choices legend="The tiles show" options={kinds} />
        <div class="fields">
          <label>
            {kind === "numbers" ? "The missing number" : "The gap belongs in place"}
            <select
              value={missing ?? ""}
              onChange={({ currentTarget }) => setMissing(Number(currentTarget.value) || undefined)}
            >
              <option value="">Not sure</option>
              {range(count).map((place) => (
                <option value={place + 1}>{place + 1}</option>
              ))}
            </select>
          </label>
        </div>
      </div>
      <div class="group">
        <Button class="soft row" icon="frame" onPress={open("frame")}>
          Change the frame or the size
        </Button>
        {kind === "picture" && (
          <Button class="soft row" icon="picture" onPress={open(screenshot.finished ? "frameFinished" : "finished")}>
            {screenshot.finished ? "Frame the finished picture" : "Add the finished picture"}
          </Button>
        )}
        {kind === "picture" && screenshot.finished && (
          <Button class="soft row" icon="clear" onPress={() => readAgain(withFinished(screenshot), dispatch)}>
            Remove the finished picture
          </Button>
        )}
      </div>
    </Sheet>
  );
}
