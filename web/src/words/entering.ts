// What to ask of the user while they enter a board, or check one that was read from a screenshot.

import { placeOf } from "../geometry";
import { isPicture, lookOf } from "../pieces";
import { askedTile, chosenTile, type Draft, type Entry, isUnsolvable, puzzleOf } from "../state/entry";
import { hasOwnGoal, isAssembled, tilesToCheck } from "../state/screenshot";
import { UNSOLVABLE } from "./notices";
import { goalLabel, tileName } from "./terms";
import type { Verdict } from "./verdict";

export const UNSOLVABLE_STATUS: Verdict = { title: "Is the copy right?", detail: UNSOLVABLE, tone: "bad" };

export function prompt(entry: Entry, isForGoal: boolean): Verdict {
  const { draft, chosen } = entry;
  if (isAssembled(draft) && chosen) return { title: "Swap it with which?", detail: "Tap the place where it belongs." };
  const look = lookOf(puzzleOf(draft));
  const [asked, held] = [askedTile(entry), chosenTile(entry)].map((tile) => tile && tileName(look, tile));
  if (asked) {
    const title = isForGoal ? `The goal: tap ${asked}` : `Where is ${asked}?`;
    if (chosen && "cell" in chosen)
      return { title, detail: `That cell has ${held}. If that is wrong, tap the right tile below.`, tone: "warning" };
    if (isForGoal) return { title, detail: "Tap where it is when the puzzle is solved." };
    if (!isPicture(look)) return { title, detail: "Tap the cell that has it on your puzzle." };
    const [column, row] = placeOf(look, Number(asked) - 1);
    return { title, detail: `Tap the piece that belongs in row ${row + 1}, column ${column + 1}.` };
  }
  if (held) return { title: `Change ${held}`, detail: "Tap a cell to swap them, or the right tile below." };
  if (isForGoal) return { title: "Is this the goal?", detail: "Tap two tiles to swap them.", tone: "good" };
  if (draft.screenshot) return aboutReading(draft);
  return isUnsolvable(draft)
    ? UNSOLVABLE_STATUS
    : { title: "Ready to solve", detail: "To correct it, tap two tiles to swap them.", tone: "good" };
}

function aboutReading(draft: Draft): Verdict {
  const title = isAssembled(draft) ? "Is this the picture?" : "Is it read right?";
  const toCheck = hasOwnGoal(draft) ? "Are the two marked tiles swapped?" : "Check the marked tiles, and the goal.";
  if (isUnsolvable(draft)) return { title, detail: `Like this it can’t be solved. ${toCheck}`, tone: "bad" };
  if (draft.screenshot?.twins)
    return { title, detail: "Some pieces look alike. Your game may want them in another order.", tone: "warning" };
  // Only the user can say that a reading is right, so none has the tone of good news.
  return tilesToCheck(draft).length > 0
    ? { title, detail: "Check the marked tiles. Tap two to swap them.", tone: "warning" }
    : { title, detail: "If not, tap two tiles to swap them, or press Fix." };
}

/** A screenshot of numbers seldom shows where the gap belongs, so the page says what it takes the goal to be. */
export function aboutGoal(draft: Draft): string {
  const missing = draft.screenshot?.missing;
  if (missing) return `There is no ${missing}, so the gap will end in its place.`;
  return `The goal is “${goalLabel(draft)}”. If your game has another, press Goal.`;
}
