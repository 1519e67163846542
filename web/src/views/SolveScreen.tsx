// An answer, to be followed by hand a step at a time.

import type { VNode } from "preact";

import { isSolvable, type Moves } from "../library";
import type { Dispatch } from "../state/actions";
import { answerMoves, canResume, isImproving, isUnsettled, movesLeft, shownAnswer } from "../state/answers";
import { hasBrokenOff } from "../state/job";
import { startsWith } from "../state/moves";
import { movesIn, progressOf } from "../state/steps";
import { UNSOLVABLE_STATUS } from "../words/entering";
import { claim, stepsInWords } from "../words/following";
import { CANNOT_SLIP } from "../words/notices";
import type { Mark } from "./parts/Board";
import { Button } from "./parts/Button";
import { GameBoard } from "./parts/GameBoard";
import { GameStatus } from "./parts/GameStatus";
import { NextSteps } from "./parts/NextSteps";
import type { ViewProps } from "./parts/props";
import { CorrectButton } from "./parts/Unsolvable";
import { useKeys } from "./parts/useKeys";

export function SolveScreen(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { game, isWatching } = state;
  const { stepsAtOnce } = state.settings;
  const progress = progressOf(game);
  const { cells, steps, done } = progress;
  const canSolve = isSolvable(game.puzzle);
  const isWaiting = canSolve && isUnsettled(game);
  const next = isWaiting ? undefined : steps[done];

  const goBy = (count: number): void =>
    dispatch({ type: "stepTo", made: isWaiting ? 0 : movesIn(steps, done + count) });
  // During Watch, a tap on the board or on a step only pauses it.
  const tap: Dispatch = (action) => dispatch(isWatching ? { type: "pause" } : action);
  const slide = (moves: Moves): void => {
    const made = shownAnswer(game).step + moves.length;
    tap(startsWith(movesLeft(game), moves) ? { type: "stepTo", made } : { type: "slip", moves });
  };
  const jumpTo = (index: number): void => tap({ type: "jumpTo", made: movesIn(steps, index) });
  useKeys({ ArrowRight: () => goBy(stepsAtOnce), ArrowLeft: () => goBy(-stepsAtOnce) });

  // Nobody makes five steps between two taps.
  const repeats = stepsAtOnce === 1;
  const place = next ? `Step ${done + 1} of ${steps.length}: ` : "";
  const status = canSolve
    ? { ...claim(game), speech: place + stepsInWords(state), isBusy: isImproving(game) && !isWatching }
    : { ...UNSOLVABLE_STATUS, speech: UNSOLVABLE_STATUS.detail };
  const marks = next?.tiles.map((tile, place): Mark => ({ tile, tone: "next", hasArrow: place === 0 })) ?? [];
  return (
    <>
      <GameStatus {...props} {...status}>
        {!hasBrokenOff(state) && <SearchButton {...props} />}
      </GameStatus>
      <GameBoard
        state={state}
        cells={cells}
        marks={marks}
        isWon={done > 0 && !next}
        onSlide={canSolve && !isWaiting ? slide : undefined}
        onMiss={() => tap({ type: "notify", notice: CANNOT_SLIP })}
      />
      <div class="strip" data-steps={stepsAtOnce}>
        {!canSolve ? (
          <CorrectButton {...props} />
        ) : isWaiting ? (
          <Start {...props} />
        ) : (
          <NextSteps {...props} {...progress} onJump={jumpTo} />
        )}
      </div>
      <div class="actions">
        <Button icon="back" repeats={repeats} isDisabled={done === 0} onPress={() => goBy(-stepsAtOnce)}>
          Back
        </Button>
        <Button
          icon={isWatching ? "pause" : "play"}
          isDisabled={steps.length === 0}
          onPress={() => dispatch({ type: isWatching ? "pause" : "watch" })}
        >
          {isWatching ? "Pause" : "Watch"}
        </Button>
        <Button icon="steps" isDisabled={steps.length === 0} onPress={() => dispatch({ type: "open", sheet: "steps" })}>
          Steps
        </Button>
        <Button icon="list" isDisabled={steps.length === 0} onPress={() => dispatch({ type: "open", sheet: "answer" })}>
          More
        </Button>
        <Button class="main" repeats={repeats} isDisabled={!next} onPress={() => goBy(stepsAtOnce)}>
          {stepsAtOnce > 1 ? `Next ${stepsAtOnce}` : "Next"}
        </Button>
      </div>
    </>
  );
}

/** Start stands where the instruction will, so a tap that comes just after the search has ended does nothing. */
function Start({ state, dispatch }: ViewProps): VNode {
  return (
    <div class="start">
      <Button class="main" isDisabled={!answerMoves(state.game)} onPress={() => dispatch({ type: "stepTo", made: 0 })}>
        Start
      </Button>
      <p class="tip">{hasBrokenOff(state) ? "Or try the search again." : "Or wait for a shorter answer."}</p>
    </div>
  );
}

function SearchButton({ state: { game }, dispatch }: ViewProps): VNode | null {
  if (canResume(game)) {
    return (
      <Button icon="search" onPress={() => dispatch({ type: "resumeSearch" })}>
        Improve
      </Button>
    );
  }
  if (!answerMoves(game) || !isImproving(game)) return null;
  return (
    <Button icon="close" onPress={() => dispatch({ type: "stopSearch" })}>
      Cancel
    </Button>
  );
}
