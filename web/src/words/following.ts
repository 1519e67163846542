// What to say of an answer, and of its next steps.

import { lookOf } from "../pieces";
import { answerMoves, isUnsettled, movesLeft, shorterWay, shownAnswer } from "../state/answers";
import { boundsAt, isProved } from "../state/findings";
import { type Game, reached } from "../state/game";
import type { State } from "../state/state";
import { progressOf } from "../state/steps";
import { counted, spokenLabel } from "./terms";
import type { Verdict } from "./verdict";

/** How long the answer is, where it starts, and whether it is proved the shortest. */
export function claim(game: Game): Verdict {
  const { origin } = shownAnswer(game);
  const moves = answerMoves(game);
  if (!moves) return { title: "No answer yet", detail: "Searching…" };
  const title = counted(moves.length);
  const start = origin.length > 0 ? "From your position. " : game.moves.length > 0 ? "From the start. " : "";
  const isShortest = moves.length === boundsAt(game.findings, origin)?.lower;
  if (isShortest) return { title, detail: `${start}The shortest answer.`, tone: "good" };
  const shorter = shorterWay(game);
  if (shorter) return { title, detail: `You can save ${counted(movesLeft(game).length - shorter.length)}.` };
  return { title, detail: start + worth(game) };
}

/** What is known of the shortest answer, where this one may be longer. */
function worth(game: Game): string {
  const answer = shownAnswer(game);
  const left = movesLeft(game).length;
  if (left > 0 && left === boundsAt(game.findings, reached(answer))?.lower) return "The shortest from here on.";
  const bounds = boundsAt(game.findings, answer.origin);
  return `The shortest has ${bounds?.lower ?? 0}${isProved(bounds) ? "" : " or more"}.`;
}

/** The steps that the user is to make now, for a voice or a screen reader. */
export function stepsInWords({ game, settings, isWatching }: State): string {
  if (isUnsettled(game)) return "Searching";
  const { steps, done } = progressOf(game);
  const next = steps.slice(done, done + (isWatching ? 1 : settings.stepsAtOnce));
  return next.map((step) => spokenLabel(lookOf(game.puzzle), step)).join(". ") || "Solved";
}
