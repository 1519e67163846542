// Typing or pasting moves to be checked.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { Button } from "../parts/Button";
import type { ViewProps } from "../parts/props";
import { NotationChoices } from "./notations";
import { Sheet } from "./Sheet";
import { TextArea } from "./TextArea";

export function TypeSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { game } = state;
  const text = game.typing ?? game.typed;
  const [notation, setNotation] = useState(state.settings.typedNotation);
  const footer = (
    <>
      {game.moves.length > 0 && (
        <Button class="soft" onPress={() => dispatch({ type: "reviewGame" })}>
          Review my game
        </Button>
      )}
      <Button class="main" isDisabled={text.trim() === ""} onPress={() => dispatch({ type: "check", notation })}>
        Check these
      </Button>
    </>
  );
  return (
    <Sheet {...props} title="Check an answer" takesText footer={footer}>
      <TextArea
        label="Your moves, from the starting board"
        text={text}
        example=""
        onInput={(text) => dispatch({ type: "typeMoves", text })}
      />
      <NotationChoices game={game} chosen={notation} onChange={setNotation} />
    </Sheet>
  );
}
