// Whatever replaces the user's work says so, and offers Undo. No action has to see to that itself: the work is compared
// before and after each one.

import type { Cells } from "../library";
import { lossText } from "../words/losses";
import type { Action } from "./actions";
import { showingFrom, shownAnswer } from "./answers";
import { type Game, isSameGame } from "./game";
import { goalName } from "./goals";
import { same, startsWith } from "./moves";
import { resuming } from "./navigation";
import { isUnchanged } from "./screenshot";
import { gamesOf, isBegun, isFinished, isSupersededBy, isWorthKeeping, versionOf } from "./shelf";
import { type State, type Work, workPart } from "./state";

/**
 * What an action has replaced. An `earlierGame` has left the shelf. The last two are only set aside: a `game` for
 * another, and a `place` in an answer for the answer from another position.
 */
export type Loss = "earlierGame" | "moves" | "answer" | "entry" | "picture" | "game" | "place";

/** The user's own small steps. Each is in plain sight, and a button on its screen takes it back. */
const SMALL_STEPS: Action["type"][] = [
  "undo",
  "redo",
  "stepTo",
  "watchNext",
  "answerFrom",
  "tap",
  "removeTile",
  "undoEntry",
  "readAgain",
  "tapPiece",
  "roll",
  "swapSuspects",
  "byHand",
  "revert",
];

/** Adds to the notice of the state `after` an action, if that has replaced any work. */
export function withLossNoted(before: State, action: Action, after: State): State {
  const loss = SMALL_STEPS.includes(action.type) ? undefined : lossBetween(before, after);
  if (!loss) return after;
  const text = lossText(loss, action, before.game);
  const isFresh = after.notice !== before.notice;
  // Another tab's changes come in a row, and Undo then goes back past all of them.
  if (!isFresh && after.notice?.text === text) return after;
  const said = isFresh && after.notice ? `${after.notice.text} ${text}` : text;
  return { ...after, notice: { text: said, replaced: workPart(undone(loss, before, after)) } };
}

/** What was set aside is taken up again. The screen before would only lead the user to set it aside once more. */
function undone(loss: Loss, before: State, after: State): State {
  if (loss === "game") return resuming(after, before.game);
  if (loss === "place") return { ...after, game: showingFrom(after.game, shownAnswer(before.game).origin) };
  return before;
}

/** Brings back replaced work. The time since then was spent on the same game, so it stays on the clock. */
export function reverted(state: State, work: Work): State {
  const spent = versionOf(state, work.game)?.milliseconds ?? 0;
  const game = { ...work.game, milliseconds: Math.max(work.game.milliseconds, spent) };
  return { ...state, ...work, game, sheet: undefined, order: undefined };
}

/** The worst loss, as Undo takes back any others with it. */
function lossBetween(before: Work, after: Work): Loss | undefined {
  const isGone = (game: Game): boolean => !gamesOf(after).some((later) => isSupersededBy(game, later));
  if (gamesOf(before).some((game) => isWorthKeeping(game) && !isFinished(game) && isGone(game))) return "earlierGame";
  const was = versionOf(before, after.game);
  if (was && !startsWith(after.game.moves, was.moves)) return "moves";
  if (was && !keepsAnswer(was, after.game)) return "answer";
  if (!keepsEntry(before, after)) return "entry";
  if (before.picture && before.picture !== after.picture) return "picture";
  if (!isBegun(before.game) || isFinished(before.game)) return undefined;
  if (!isSameGame(before.game, after.game)) return "game";
  const { origin, step } = shownAnswer(before.game);
  return step > 0 && !same(origin, shownAnswer(after.game).origin) ? "place" : undefined;
}

/** Whether an answer that was being followed still has its moves, and the user their place in it. */
function keepsAnswer(was: Game, game: Game): boolean {
  const { origin, followed, step } = shownAnswer(was);
  if (!followed) return true;
  const kept = game.answers.find((answer) => same(answer.origin, origin));
  // A place at the end is no longer needed, and nor is an answer that was never begun.
  if (!kept?.followed) return step === 0 || step === followed.length;
  return same(kept.followed, followed) && (kept.step === step || step === followed.length);
}

/** Whether every tile that was entered is still in its cell, in a board or a goal. */
function keepsEntry({ entry, goalEntry }: Work, after: Work): boolean {
  const draft = entry && !entry.isUsed && !isUnchanged(entry.draft) ? entry.draft : undefined;
  const entered = [draft?.cells, draft && !goalName(draft) ? draft.goal : undefined, goalEntry?.draft.cells];
  const kept = [after.entry?.draft.cells, after.entry?.draft.goal, after.goalEntry?.draft.cells];
  const isKept = (cells: Cells = []): boolean =>
    kept.some((other) =>
      cells.every((tile, cell) => tile === 0 || (other?.length === cells.length && other[cell] === tile)),
    );
  return entered.every((cells) => isKept(cells));
}
