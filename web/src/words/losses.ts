// What to say when an action has replaced some of the user's work.

import type { Action } from "../state/actions";
import type { Game } from "../state/game";
import type { Loss } from "../state/losses";
import { progressOf } from "../state/steps";

const LOSSES: Record<Loss, string> = {
  earlierGame: "Earlier games is full, so its oldest has gone.",
  moves: "Your moves in Play were replaced.",
  answer: "The answer begins again.",
  entry: "What you had entered was replaced.",
  picture: "Your earlier picture has gone.",
  game: "Your last game is under New, in Earlier games.",
};

/** Plainer words, for the actions that can replace only one thing. */
const ACTIONS: Partial<Record<Action["type"], string>> = {
  restart: "The game has restarted.",
  slip: "You slipped. The answer goes on from here.",
  takeShorter: "The answer now goes on the shorter way.",
  rowByRow: "The answer now goes on row by row.",
  enterAfresh: "Your earlier entry was cleared.",
  clearEntry: "Your entry was cleared.",
  resize: "The new size has cleared your entry.",
  leaveGoal: "The goal that you had begun was dropped.",
  repair: "Two tiles were swapped. Swap them on your puzzle too.",
  savedElsewhere: "Another tab has changed what you had here.",
};

export function lossText(loss: Loss, { type }: Action, before: Game): string {
  if (type === "jumpTo") return `You have jumped from step ${progressOf(before).done + 1}.`;
  return ACTIONS[type] ?? LOSSES[loss];
}
