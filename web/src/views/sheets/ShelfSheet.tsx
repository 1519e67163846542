// The earlier games, to go back to.

import type { VNode } from "preact";

import type { Cells } from "../../library";
import { shownAnswer } from "../../state/answers";
import { type Game, isWon, position } from "../../state/game";
import { isFinished } from "../../state/shelf";
import { progressOf } from "../../state/steps";
import { counted, gameLabel } from "../../words/terms";
import { Button } from "../parts/Button";
import { MiniBoard } from "../parts/MiniBoard";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

const WHEN: Intl.DateTimeFormatOptions = { dateStyle: "medium", timeStyle: "short" };

export function ShelfSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  return (
    <Sheet {...props} title="Earlier games">
      <div class="group">
        {state.shelf.map((game, place) => (
          <Button class="soft row" onPress={() => dispatch({ type: "resume", place })}>
            <MiniBoard {...game.puzzle} cells={likeness(game)} />
            <span>
              {gameLabel(game)} · <b>{standing(game)}</b>
              {game.leftAt && <small>{new Date(game.leftAt).toLocaleString([], WHEN)}</small>}
            </span>
          </Button>
        ))}
      </div>
    </Sheet>
  );
}

/** The board by which the user knows a game: where they have got to, or its start, since all ends look alike. */
function likeness(game: Game): Cells {
  if (isFinished(game)) return game.puzzle.start;
  return shownAnswer(game).step > 0 ? progressOf(game).cells : position(game);
}

function standing(game: Game): string {
  if (isWon(game)) return `solved in ${game.moves.length}`;
  if (isFinished(game)) return "followed to the end";
  if (shownAnswer(game).step === 0) return game.moves.length > 0 ? counted(game.moves.length) : "not begun";
  const { steps, done } = progressOf(game);
  return `step ${done + 1} of ${steps.length}`;
}
