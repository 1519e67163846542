// Typing or pasting moves to be checked.

import type { VNode } from "preact";

import { reviewedMoves } from "../../state/review";
import { verdict } from "../../words/verdict";
import { Button } from "../parts/Button";
import type { ViewProps } from "../parts/props";
import { NotationChoices } from "./notations";
import { Sheet } from "./Sheet";
import { TextArea } from "./TextArea";

export function TypeSheet({ state, dispatch }: ViewProps): VNode {
  const { game, settings } = state;
  const typed = reviewedMoves(state);
  const { title, detail } = verdict(state, typed);
  const misread = typed.stop?.kind === "unreadable" ? { text: `${title}. ${detail}`, isError: true } : undefined;
  const type = (text: string): void => dispatch({ type: "typeMoves", text });
  const setNotation = (typedNotation: string): void => {
    dispatch({ type: "set", change: { typedNotation } });
    type(game.typed);
  };
  const footer = (
    <>
      {game.moves.length > 0 && (
        <Button class="soft" onPress={() => dispatch({ type: "reviewGame" })}>
          Review my game
        </Button>
      )}
      <Button class="main" isDisabled={game.typed.trim() === ""} onPress={() => dispatch({ type: "check" })}>
        Check these
      </Button>
    </>
  );
  return (
    <Sheet
      state={{ ...state, notice: state.notice ?? misread }}
      dispatch={dispatch}
      title="Check an answer"
      takesText
      footer={footer}
    >
      <TextArea label="Your moves, from the starting board" text={game.typed} example="" onInput={type} />
      <NotationChoices game={game} chosen={settings.typedNotation} onChange={setNotation} />
    </Sheet>
  );
}
