// Pasting or typing a board.

import type { VNode } from "preact";

import { shownEntry } from "../../state/entering";
import { sizeLabel } from "../../words/terms";
import { Button } from "../parts/Button";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";
import { TextArea } from "./TextArea";

export function PasteSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const use = (
    <Button class="main" onPress={() => dispatch({ type: "paste" })}>
      Use this text
    </Button>
  );
  return (
    <Sheet {...props} title={state.goalEntry ? "Paste the goal" : "Paste a board"} takesText footer={use}>
      <TextArea
        label={`Row by row, with 0 for the gap. A plain list is read as ${sizeLabel(shownEntry(state).draft.shape)} if it fits.`}
        text={state.pasted}
        example={"4 1 8\n7 3 6\n0 5 2"}
        onInput={(text) => dispatch({ type: "typeBoard", text })}
      />
    </Sheet>
  );
}
