// The earlier games, to go back to.

import type { VNode } from "preact";

import { isWon, position } from "../../state/game";
import { counted, gameLabel } from "../../words/terms";
import { Button } from "../parts/Button";
import { MiniBoard } from "../parts/MiniBoard";
import type { ViewProps } from "../parts/props";
import { Sheet } from "./Sheet";

export function ShelfSheet(props: ViewProps): VNode {
  const { state, dispatch } = props;
  return (
    <Sheet {...props} title="Earlier games">
      <div class="group">
        {state.shelf.map((game, place) => (
          <Button class="soft row" onPress={() => dispatch({ type: "resume", place })}>
            <MiniBoard shape={game.puzzle.shape} cells={position(game)} />
            {gameLabel(game)} · {isWon(game) ? "solved" : counted(game.moves.length)}
          </Button>
        ))}
      </div>
    </Sheet>
  );
}
