// The review of the game's moves or of typed ones: a verdict, and a timeline of their flaws.

import type { VNode } from "preact";

import { type Flaw, type Moves, play, type Typed } from "../library";
import { type Game, solves } from "../state/game";
import { betterMove, flawsOf, isIllegal, needsReview, placeIn, reviewedMoves } from "../state/review";
import { commentAt, stopReason, verdict } from "../words/verdict";
import type { Mark } from "./parts/Board";
import { Button } from "./parts/Button";
import { Fitted } from "./parts/Fitted";
import { GameBoard } from "./parts/GameBoard";
import { GameStatus } from "./parts/GameStatus";
import type { ViewProps } from "./parts/props";
import { type Span, Timeline } from "./parts/Timeline";
import { useKeys } from "./parts/useKeys";

export function CheckScreen(props: ViewProps): VNode {
  const { state, dispatch } = props;
  const { game } = state;
  const typed = reviewedMoves(state);
  const { played, stop } = typed;
  const place = placeIn(game, typed);
  const made = played.slice(0, place);
  const cells = play(game.puzzle, made);
  const flaws = flawsOf(game, played);
  const flaw = flaws.find((flaw) => flaw.place <= place && place < flaw.end);
  const illegal: Span[] = isIllegal(typed) ? [{ place: played.length, end: played.length + 1, tone: "illegal" }] : [];
  const spans: Span[] = [...flaws.map(({ place, end }): Span => ({ place, end, tone: "wasted" })), ...illegal];
  const nextSpan = spans.find((span) => span.place > place) ?? spans.find((span) => span.place < place);

  const goTo = (place: number): void => dispatch({ type: "reviewAt", place: Math.min(place, played.length) });
  const playOn = (slid?: Moves): void => dispatch({ type: "playOn", moves: made, slid });
  useKeys({ ArrowRight: () => goTo(place + 1), ArrowLeft: () => goTo(place - 1) });

  const status = verdict(state, typed);
  const isAtIllegal = stop !== undefined && illegal[0]?.place === place;
  const comment = isAtIllegal
    ? `Move ${place + 1} is illegal. ${stopReason(state, stop)}`
    : commentAt(state, typed, place, flaw);
  return (
    <>
      <GameStatus
        {...props}
        {...status}
        speech={`${status.title}. ${status.detail} ${comment}`}
        isBusy={needsReview(game, played)}
      >
        <Button icon="pencil" onPress={() => dispatch({ type: "open", sheet: "type" })}>
          Type
        </Button>
      </GameStatus>
      <GameBoard state={state} cells={cells} marks={marksAt(game, typed, flaw)} onSlide={playOn} />
      <div class="strip">
        <div class="comment" data-tone={isAtIllegal ? "illegal" : flaw && "wasted"}>
          <Fitted text={comment} />
        </div>
        <Timeline
          label="Moves made"
          length={played.length + illegal.length}
          place={place}
          spans={spans}
          onChange={goTo}
        />
      </div>
      <div class="actions">
        <Button icon="back" repeats isDisabled={place === 0} onPress={() => goTo(place - 1)}>
          Back
        </Button>
        <Button icon="next" repeats isDisabled={place === played.length} onPress={() => goTo(place + 1)}>
          Next
        </Button>
        <Button icon="flag" repeats isDisabled={!nextSpan} onPress={() => goTo(nextSpan?.place ?? place)}>
          Next flaw
        </Button>
        <Button class="main" isDisabled={solves(game.puzzle, made)} onPress={() => playOn()}>
          Play on
        </Button>
      </div>
    </>
  );
}

function marksAt(game: Game, typed: Typed, flaw?: Flaw): Mark[] {
  const tile = typed.played[placeIn(game, typed)];
  if (tile === undefined) {
    const culprit = typed.stop?.kind === "notAdjacent" ? typed.stop.tile : 0;
    return isIllegal(typed) ? [{ tile: culprit, tone: "illegal" }] : [];
  }
  const made: Mark = { tile, tone: flaw ? "wasted" : "next", hasArrow: true };
  const better = betterMove(game, typed);
  return better ? [made, { tile: better, tone: "better", hasArrow: true }] : [made];
}
