// Playing, with hints, and the result of a game that is won.

import type { VNode } from "preact";

import { directionOf } from "../geometry";
import { isSolvable, movable, type Moves } from "../library";
import { lookOf } from "../pieces";
import { type Bounds, boundsAt, isProved } from "../state/findings";
import { type Game, isOwnWork, isWon, position } from "../state/game";
import { isUsual } from "../state/goals";
import { hintOf } from "../state/playing";
import { recordKey, wasWonWithHelp } from "../state/records";
import type { State } from "../state/state";
import { singleStep } from "../state/steps";
import { UNSOLVABLE_STATUS } from "../words/entering";
import { clock, counted, gameLabel, moveLabel, tileName } from "../words/terms";
import type { Verdict } from "../words/verdict";
import { Button } from "./parts/Button";
import { GameBoard } from "./parts/GameBoard";
import { GameStatus } from "./parts/GameStatus";
import { Instruction } from "./parts/Instruction";
import type { ViewProps } from "./parts/props";
import { CorrectButton } from "./parts/Unsolvable";
import { useKeys, DIRECTIONS } from "./parts/useKeys";
import { shuffle } from "./sheets/NewGameSheet";

export function PlayScreen(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { game } = state;
  const look = lookOf(game.puzzle);
  const cells = position(game);
  const hasWon = isWon(game);
  const bounds = boundsAt(game.findings, game.moves);
  const hint = hintOf(state);

  const slide = (moves: Moves): void => dispatch({ type: "slide", moves });
  const slideOne = (key: string): void => {
    const tile = movable(look.shape, cells).find((tile) => directionOf(look, cells, tile) === DIRECTIONS[key]);
    if (tile) slide([tile]);
  };
  useKeys({
    ...Object.fromEntries(Object.keys(DIRECTIONS).map((key) => [key, (): void => slideOne(key)])),
    Undo: () => dispatch({ type: "undo" }),
    Redo: () => dispatch({ type: "redo" }),
  });

  const status = standing(state, bounds);
  const lastMoves = game.done.at(-1)?.added.map((tile) => tileName(look, tile)) ?? [];
  const said = [
    lastMoves.length > 0 && `Slid ${lastMoves.join(", ")}`,
    status.title,
    hint && `Hint: ${moveLabel(look, cells, hint)}`,
  ];
  return (
    <>
      <GameStatus {...props} {...status} speech={said.filter(Boolean).join(". ")} />
      <GameBoard
        state={state}
        cells={cells}
        marks={hint ? [{ tile: hint, tone: "next", hasArrow: true }] : []}
        isWon={hasWon}
        onSlide={slide}
      />
      <div class="strip">
        {hasWon ? (
          <Result state={state} />
        ) : hint ? (
          <Instruction look={look} step={singleStep(look, cells, hint)} />
        ) : (
          <Tip {...props} />
        )}
      </div>
      <Actions {...props} />
    </>
  );
}

function standing({ game, settings }: State, bounds?: Bounds): Verdict {
  if (!isSolvable(game.puzzle)) return UNSOLVABLE_STATUS;

  if (isWon(game)) return { title: "Solved!", detail: praise(game), tone: "good" };
  const toGo = bounds && `${isProved(bounds) ? "" : "at most "}${counted(bounds.moves.length)} to go`;
  const task = isUsual(game.puzzle) ? "Put the tiles in order" : "Slide to the goal";
  return {
    title: game.moves.length > 0 ? counted(game.moves.length) : task,
    detail: [gameLabel(game), settings.showsRemaining && toGo].filter(Boolean).join(" · "),
  };
}

function praise(game: Game): string {
  const bounds = boundsAt(game.findings, []);
  const excess = game.moves.length - (bounds?.moves.length ?? 0);
  if (excess > 0) return `${counted(excess)} more than the ${isProved(bounds) ? "shortest" : "best known"} answer.`;
  return isProved(bounds) ? "Perfect: no answer is shorter." : "No shorter answer has been found.";
}

function Result({ state: { game, records } }: { state: State }): VNode {
  const bounds = boundsAt(game.findings, []);
  const best = records[recordKey(game)];
  const figures: [string, string | number][] = [
    ["Moves", game.moves.length],
    [isProved(bounds) ? "Shortest" : "Best known", bounds?.moves.length ?? "–"],
    ["Time", isOwnWork(game) ? clock(game.milliseconds) : "–"],
    [wasWonWithHelp(game) ? "Best with help" : "Your best", best ? `${best.moves} · ${clock(best.milliseconds)}` : "–"],
  ];
  return (
    <dl class="result">
      {figures.map(([name, figure]) => (
        <div>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Tip(props: ViewProps): VNode | null {
  const { state, dispatch } = props;
  const { game } = state;
  if (!isSolvable(game.puzzle)) return <CorrectButton {...props} />;
  if (game.moves.length > 0)
    return state.settings.showsHints ? null : <p class="tip">Tap or drag any tile in line with the gap.</p>;
  return (
    <div class="invitation">
      <p class="tip">Solve your own</p>
      <Button class="soft" onPress={() => dispatch({ type: "open", sheet: "screenshot" })}>
        Screenshot
      </Button>
      <Button class="soft" onPress={() => dispatch({ type: "enterAfresh" })}>
        Tap it in
      </Button>
      <Button class="soft" onPress={() => dispatch({ type: "enterByPasting" })}>
        Paste it
      </Button>
    </div>
  );
}

function Actions({ state: { game, settings }, dispatch }: ViewProps): VNode {
  const hasWon = isWon(game);
  const toggleHints = (): void => dispatch({ type: "set", change: { showsHints: !settings.showsHints } });
  return (
    <div class="actions">
      <Button icon="undo" repeats isDisabled={game.done.length === 0} onPress={() => dispatch({ type: "undo" })}>
        Undo
      </Button>
      {!hasWon && (
        <Button icon="redo" repeats isDisabled={game.undone.length === 0} onPress={() => dispatch({ type: "redo" })}>
          Redo
        </Button>
      )}
      <Button icon="restart" isDisabled={game.moves.length === 0} onPress={() => dispatch({ type: "restart" })}>
        Restart
      </Button>
      {hasWon ? (
        <Button icon="flag" onPress={() => dispatch({ type: "reviewGame" })}>
          Review
        </Button>
      ) : (
        <Button icon="hint" isOn={settings.showsHints} onPress={toggleHints}>
          Hints
        </Button>
      )}
      {hasWon ? (
        <Button class="main" onPress={() => shuffle(dispatch)}>
          New game
        </Button>
      ) : (
        <Button icon="shuffle" onPress={() => dispatch({ type: "open", sheet: "new" })}>
          New
        </Button>
      )}
    </div>
  );
}
