// The whole answer as text, and the other things to do with it.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { play, spell } from "../../library";
import { inTheirNumbers } from "../../pieces";
import { copy } from "../../services/clipboard";
import { answerMoves, shownAnswer } from "../../state/answers";
import { isWon, reached } from "../../state/game";
import { straightened } from "../../state/moves";
import { notationIn } from "../../state/review";
import { Button } from "../parts/Button";
import type { ViewProps } from "../parts/props";
import { NotationChoices } from "./notations";
import { Sheet } from "./Sheet";

export function AnswerSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { game, settings } = state;
  const answer = shownAnswer(game);
  const { origin } = answer;
  const [notation, setNotation] = useState(settings.answerNotation);
  const spelt = spell(
    game.puzzle.shape,
    play(game.puzzle, origin),
    answerMoves(game) ?? [],
    notationIn(game, notation),
  );
  const text = inTheirNumbers(spelt, game.puzzle.pieces);
  const hasTwoOrigins = straightened(game.moves).length > 0 && !isWon(game);
  const copyMoves = (): void => {
    dispatch({ type: "set", change: { answerNotation: notation } });
    void copy(text, "The moves are copied.", dispatch);
  };
  const footer = (
    <Button class="main" onPress={copyMoves}>
      Copy moves
    </Button>
  );
  return (
    <Sheet {...props} title="The answer" footer={footer}>
      <div class="group">
        <textarea readonly aria-label="The moves as text" value={text} />
        <NotationChoices game={game} chosen={notation} onChange={setNotation} />
      </div>
      <div class="group">
        <div class="fields">
          <Button class="soft" onPress={() => dispatch({ type: "rowByRow" })}>
            Row by row
          </Button>
          <Button class="soft" onPress={() => dispatch({ type: "playOn", moves: reached(answer) })}>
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
