// The steps of the entry screen, which is for a board or, as a step of its own, for a goal.

import { readBoard } from "../library";
import { otherBoards, pasteError, wrongSizeForGoal } from "../words/notices";
import { type Entry, isUnsolvable, newEntry, nextTile, puzzleOf, withDraft } from "./entry";
import { goalIn } from "./goals";
import { starting } from "./navigation";
import type { State } from "./state";

export const boardEntry = (state: State): Entry => state.entry ?? newEntry(state.game.puzzle);
export const shownEntry = (state: State): Entry => state.goalEntry ?? boardEntry(state);

export function editing(state: State, change: (entry: Entry) => Entry): State {
  const entry = change(shownEntry(state));
  return state.goalEntry ? { ...state, goalEntry: entry } : { ...state, entry };
}

export function pasting(state: State): State {
  const { draft } = shownEntry(state);
  const read = readBoard(state.pasted, draft.shape);
  if (read.kind !== "board") return { ...state, notice: pasteError(read, draft.shape) };
  const { shape, cells, others } = read;
  if (state.goalEntry && shape !== draft.shape) return { ...state, notice: wrongSizeForGoal(shape, draft.shape) };
  const pasted = editing(state, (entry) => withDraft(entry, { shape, cells, goal: goalIn(shape, draft) }));
  return { ...pasted, pasted: "", sheet: undefined, notice: others > 0 ? otherBoards(others) : undefined };
}

/** A goal leads back to the board, and a board on to its answer. */
export function finishing(state: State): State {
  const { draft } = shownEntry(state);
  if (nextTile(draft) !== undefined) return state;
  if (state.goalEntry)
    return { ...state, entry: withDraft(boardEntry(state), { goal: draft.cells }), goalEntry: undefined };
  return isUnsolvable(draft) ? { ...state, sheet: "unsolvable" } : starting(state, puzzleOf(draft), "solve");
}
