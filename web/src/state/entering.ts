// The steps of the entry screen, which is for a board or, as a step of its own, for a goal.

import { readBoard } from "../library";
import { ENTRY_IS_KEPT, FINISH_FIRST, pastedNotice, pasteError, wrongSizeForGoal } from "../words/notices";
import { type Entry, isComplete, isEmpty, isUnsolvable, nextDraft, puzzleOf, withDraft, withGoal } from "./entry";
import { isSamePuzzle } from "./game";
import { showing, starting, visiting } from "./navigation";
import { boardEntry, type Screen, type State } from "./state";

export const shownEntry = (state: State): Entry => state.goalEntry ?? boardEntry(state);

/** Goes to the entry screen with a change to the board's entry, and closes any sheet. */
export function entering(state: State, change: (entry: Entry) => Entry): State {
  return showing({ ...state, entry: change(boardEntry(state)), goalEntry: undefined }, "enter");
}

/** Changes whichever entry is on show. */
export function editing(state: State, change: (entry: Entry) => Entry): State {
  const entry = change(shownEntry(state));
  return state.goalEntry ? { ...state, goalEntry: entry } : { ...state, entry };
}

export function pasting(state: State): State {
  // An installed page has no address bar to paste a link into.
  const link = /#shape=\S+/.exec(state.pasted);
  if (link) return visiting({ ...state, pasted: "" }, link[0], false);
  const { draft } = shownEntry(state);
  const read = readBoard(state.pasted, draft.shape);
  if (read.kind !== "board") return { ...state, notice: pasteError(read, draft.shape) };
  const { shape, goal } = read;
  if (state.goalEntry && shape !== draft.shape) return { ...state, notice: wrongSizeForGoal(shape, draft.shape) };
  const board = { ...nextDraft(draft, shape), cells: state.goalEntry && goal ? goal : read.cells };
  const pasted = goal ? { ...board, goal, isGoalBorrowed: true } : board;
  // Even the same board as before is now a new entry.
  const edited = editing(state, (entry) => ({ ...withDraft(entry, pasted), isUsed: false }));
  return { ...edited, pasted: "", sheet: undefined, notice: pastedNotice(read) };
}

/** A goal leads back to the board, and a board on to a game from its start. */
export function finishing(state: State, screen: Screen): State {
  const entry = shownEntry(state);
  const { draft } = entry;
  if (!isComplete(draft)) return state;
  if (state.goalEntry) return entering(state, (board) => withGoal(board, draft.cells, false));
  if (isUnsolvable(draft)) return { ...state, sheet: "unsolvable" };
  return starting({ ...state, entry: { ...entry, isUsed: true } }, puzzleOf(draft), screen);
}

/** Takes the board on show to another screen. If it is not ready, only Play opens, with the earlier game. */
export function leavingEntry(state: State, screen: Screen): State {
  const { draft, isUsed } = boardEntry(state);
  const isTheGame = isUsed && isSamePuzzle(puzzleOf(draft), state.game.puzzle);
  const isNew = state.goalEntry !== undefined || !(isTheGame || isEmpty(draft));
  if (screen === "enter" || !isNew) return showing(state, screen);
  const isWhole = !state.goalEntry && isComplete(draft);
  if (screen === "play" && (!isWhole || isUnsolvable(draft)))
    return { ...showing(state, screen), notice: ENTRY_IS_KEPT };
  return isWhole ? finishing(state, screen) : { ...state, notice: FINISH_FIRST };
}
