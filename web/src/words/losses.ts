// What to say when an action has replaced some of the user's work.

import type { Action } from "../state/actions";
import type { Game } from "../state/game";
import type { Loss } from "../state/losses";
import { progressOf } from "../state/steps";

const LOSSES: Record<Loss, string> = {
  earlierGame: "Earlier games is full, so its oldest has gone.",
  moves: "Your moves in Play were replaced.",
  answer: "Your answer was replaced.",
  entry: "What you had entered was replaced.",
  picture: "Your earlier picture has gone.",
  game: "Your last game is in the menu, under Earlier games.",
  place: "You have moved in Play, so this is another answer.",
};

/** Plainer words, for the actions that can replace only one thing. */
const ACTIONS: Partial<Record<Action["type"], string>> = {
  restart: "The game has restarted.",
  slip: "You slipped. The answer goes on from here.",
  rowByRow: "The answer now goes on row by row.",
  enterAfresh: "Your earlier entry was cleared.",
  clearEntry: "Your entry was cleared.",
  resize: "The new size has cleared your entry.",
  leaveGoal: "The goal that you had begun was dropped.",
  repair: "Two tiles were swapped. Swap them on your puzzle too.",
  savedElsewhere: "Another tab has changed what you had here.",
};

export function lossText(loss: Loss, { type }: Action, before: Game): string {
  const step = progressOf(before).done + 1;
  if (type === "jumpTo") return `You have jumped from step ${step}.`;
  if (type === "takeShorter") return `The steps are new from ${step} on. Undo if you are past that.`;
  return ACTIONS[type] ?? LOSSES[loss];
}
