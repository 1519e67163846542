// The whole answer as text, and the other things to do with it.

import type { VNode } from "preact";

import { play, spell } from "../../library";
import { copy } from "../../services/clipboard";
import { answerMoves, isImproving, shownAnswer } from "../../state/answers";
import { isWon } from "../../state/game";
import { straightened } from "../../state/moves";
import { notationIn } from "../../state/review";
import { Button } from "../parts/Button";
import { Choices } from "../parts/Choices";
import type { ViewProps } from "../parts/props";
import { NotationChoices } from "./notations";
import { Sheet } from "./Sheet";

/** The milliseconds for a move. */
const SPEEDS = { Slow: 1200, Normal: 450, Fast: 140, Fastest: 30 };

export function AnswerSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { game, settings } = state;
  const { origin, step } = shownAnswer(game);
  const moves = answerMoves(game) ?? [];
  const text = spell(game.puzzle.shape, play(game.puzzle, origin), moves, notationIn(game, settings.answerNotation));
  const hasTwoOrigins = straightened(game.moves).length > 0 && !isWon(game);
  const speeds = Object.entries(SPEEDS).map(([content, millisecondsAMove]) => ({
    content,
    isChosen: millisecondsAMove === settings.millisecondsAMove,
    choose: (): void => dispatch({ type: "set", change: { millisecondsAMove } }),
  }));
  const footer = (
    <>
      {isImproving(game) && (
        <Button class="soft" onPress={() => dispatch({ type: "stopSearch" })}>
          Stop searching
        </Button>
      )}
      <Button class="main" onPress={() => void copy(text, "The moves are copied.", dispatch)}>
        Copy moves
      </Button>
    </>
  );
  return (
    <Sheet {...props} title="The answer" footer={footer}>
      <div class="group">
        <textarea readonly aria-label="The moves as text" value={text} />
        <NotationChoices
          game={game}
          chosen={settings.answerNotation}
          onChange={(answerNotation) => dispatch({ type: "set", change: { answerNotation } })}
        />
      </div>
      <div class="group">
        <Choices legend="Speed of watching" options={speeds} />
        <div class="fields">
          <Button class="soft" onPress={() => dispatch({ type: "rowByRow" })}>
            Row by row
          </Button>
          <Button
            class="soft"
            onPress={() => dispatch({ type: "playOn", moves: [...origin, ...moves.slice(0, step)] })}
          >
            Play on from here
          </Button>
          {hasTwoOrigins && (
            <Button
              class="soft"
              onPress={() => dispatch({ type: "answerFrom", origin: origin.length > 0 ? [] : game.moves })}
            >
              {origin.length > 0 ? "From the start" : "From my position"}
            </Button>
          )}
        </div>
      </div>
    </Sheet>
  );
}
