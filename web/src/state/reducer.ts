// The one way in which the state changes.

import { NO_PUZZLE_FOUND, READING, tooMuchText } from "../words/notices";
import type { Action } from "./actions";
import { byRows, showingFrom, slipped, steppedTo, takingShorter, withStop } from "./answers";
import { editing, entering, finishing, leavingEntry, pasting } from "./entering";
import { emptied, newEntry, resized, tapped, undone, withDraft, withGoal, withoutChosen, withSwap } from "./entry";
import { watching, watchingNext, withAnswerFixed } from "./following";
import { type Game, position, redo, undo, withMoves } from "./game";
import { withHelpNoted } from "./help";
import { reverted, withLossNoted } from "./losses";
import { merging, resuming, showing, visiting } from "./navigation";
import { ordering, sliding, ticked } from "./playing";
import { ending, reporting } from "./reports";
import { checking } from "./review";
import { byHand, pieceTapped, rolledBy, tilesToSwap, withReading } from "./screenshot";
import { boardEntry, type State } from "./state";

/** These happen by themselves. Any other action is the user's, and so ends a notice and pauses Watch. */
const UNPROMPTED: Action["type"][] = [
  "reported",
  "ended",
  "watchNext",
  "savedElsewhere",
  "visibility",
  "pictureLoaded",
];

/** Text is read on the page's own thread, where more would be felt. */
const MAX_LETTERS = 20_000;

/** The rules that hold for every action are applied here, around what the action itself does. */
export function reduce(state: State, action: Action, now: number): State {
  if ("text" in action && action.text.length > MAX_LETTERS) return { ...state, notice: tooMuchText(MAX_LETTERS) };
  const before = ticked(state, now);
  const ready = UNPROMPTED.includes(action.type)
    ? before
    : { ...before, notice: undefined, isWatching: false, actedAt: now };
  const after = withAnswerFixed(apply(ready, action));
  return withHelpNoted(withLossNoted(before, action, after));
}

function apply(state: State, action: Action): State {
  const { game } = state;
  const closingSheet = (game: Game): State => ({ ...state, game, sheet: undefined });
  switch (action.type) {
    case "show":
      return state.screen === "enter" ? leavingEntry(state, action.screen) : showing(state, action.screen);
    case "open":
      return { ...state, sheet: action.sheet, order: undefined };
    case "set":
      return { ...state, settings: { ...state.settings, ...action.change } };
    case "notify":
      return { ...state, notice: action.notice };
    case "revert":
      return reverted(state, action.work);
    case "readPicture":
      return { ...state, isReadingPicture: action.isReading, notice: action.isReading ? READING : undefined };
    case "picture":
      return { ...state, picture: action.picture, sheet: undefined };
    case "pictureLoaded":
      return { ...state, picture: action.picture };
    case "visit":
      return visiting(state, action.hash, action.isOwn);
    case "savedElsewhere":
      return merging(state, action.saved);
    case "visibility":
      return { ...state, isHidden: action.isHidden, isWatching: false };

    case "slide":
      return sliding(state, action.moves);
    case "undo":
      return { ...state, game: undo(game) };
    case "redo":
      return { ...state, game: redo(game) };
    case "restart":
      return { ...state, game: withMoves(game, []) };
    case "playOn": {
      const played = showing({ ...state, game: withMoves(game, action.moves) }, "play");
      return action.slid ? sliding(played, action.slid) : played;
    }
    case "order":
      return ordering(state, action.change);
    case "shuffle":
      return ordering(state, { seed: action.seed });
    case "resume":
      return resuming(state, state.shelf[action.place] ?? game);

    case "stepTo":
    case "jumpTo":
      return closingSheet(steppedTo(game, action.made));
    case "slip":
      return { ...state, game: slipped(game, action.moves) };
    case "answerFrom":
      return closingSheet(showingFrom(game, action.origin));
    case "takeShorter":
      return { ...state, game: takingShorter(game) };
    case "rowByRow":
      return closingSheet(byRows(game));
    case "watch":
      return watching(state);
    case "watchNext":
      return watchingNext(state);
    case "pause":
      return state;
    case "stopSearch":
      return { ...state, game: withStop(game, true) };
    case "resumeSearch":
      return { ...state, game: withStop(game, false) };

    case "typeMoves":
      return { ...state, game: { ...game, typing: action.text } };
    case "check":
      return checking(state, action.notation);
    case "reviewGame":
      return showing({ ...state, game: { ...game, reviewed: "game", place: undefined } }, "check");
    case "reviewAt":
      return { ...state, game: { ...game, place: Math.max(action.place, 0) } };

    case "enterAfresh":
      return entering(state, emptied);
    case "enterByPasting":
      return { ...entering(state, (entry) => entry), sheet: "paste" };
    case "enterGame": {
      const { shape, goal } = game.puzzle;
      return entering(state, (entry) => withDraft(entry, { shape, goal, cells: position(game), isGoalBorrowed: true }));
    }
    case "enterGoal":
      return { ...state, sheet: undefined, goalEntry: newEntry(boardEntry(state).draft) };
    case "leaveGoal":
      return { ...state, goalEntry: undefined };
    case "setGoal":
      return entering(state, (entry) => withGoal(entry, action.goal, false));
    case "borrowGoal":
      return entering(state, (entry) => withGoal(entry, action.goal, true));
    case "resize":
      return entering(state, (entry) => resized(entry, action.shape));
    case "repair":
    case "swapSuspects":
      return entering(state, (entry) => withSwap(entry, tilesToSwap(entry.draft)));
    case "tap":
      return editing(state, (entry) => tapped(entry, action.choice));
    case "undoEntry":
      return editing(state, undone);
    case "removeTile":
      return editing(state, withoutChosen);
    case "clearEntry":
      return editing(state, emptied);
    case "typeBoard":
      return { ...state, pasted: action.text };
    case "paste":
      return pasting(state);
    case "finishEntry":
      return finishing(state, "solve");

    case "read":
    case "readAgain": {
      const shown = entering(state, (entry) => withReading(entry, action.request, action.reading, action.board));
      return action.reading.isFrameInDoubt ? { ...shown, sheet: "frame", notice: NO_PUZZLE_FOUND } : shown;
    }
    case "tapPiece":
      return editing(state, (entry) => pieceTapped(entry, action.cell));
    case "roll":
      return editing(state, (entry) => rolledBy(entry, action.right, action.down));
    case "byHand":
      return entering(state, (entry) => byHand(entry, action.kind, action.missing));

    case "reported":
      return reporting(state, action.job, action.report);
    case "ended":
      return ending(state, action.job, action.hasFailed);
    case "retry":
      return { ...state, failed: undefined };
  }
}
