// Taking in what a search has found.

import type { Report } from "../library";
import { SEARCH_FAILED, tooFar } from "../words/notices";
import { withSearched } from "./findings";
import { isSamePuzzle, learned } from "./game";
import type { Job } from "./job";
import { starting } from "./navigation";
import { ordering } from "./playing";
import { withReview } from "./review";
import type { State } from "./state";

/** A report may arrive after the user has moved on. */
function isStillWanted({ game, order }: State, { shape, goal, task }: Job): boolean {
  if ("shuffle" in task) return task.shuffle.seed === order?.seed;
  const { start } = "solve" in task ? task.solve : task.review;
  return isSamePuzzle(game.puzzle, { shape, goal, start });
}

export function reporting(state: State, job: Job, report: Report): State {
  if (!isStillWanted(state, job)) return state;
  const { shape, goal, task } = job;
  switch (report.kind) {
    case "bounds":
      return { ...state, game: learned(state.game, "solve" in task ? task.solve.at : [], report) };
    case "flaws":
      if (!("review" in task)) return state;
      return { ...state, game: withReview(state.game, task.review.moves, { flaws: report.flaws }) };
    case "shuffled": {
      if (!("shuffle" in task)) return state;
      const { level } = task.shuffle;
      return starting(
        { ...state, settings: { ...state.settings, level } },
        { shape, goal, start: report.start },
        "play",
        level,
      );
    }
    case "tooFar":
      return { ...ordering(state, {}), notice: tooFar(shape, report.most) };
  }
}

export function ending(state: State, job: Job, hasFailed: boolean): State {
  if (!isStillWanted(state, job)) return state;
  const { game } = state;
  const { task } = job;
  if ("shuffle" in task) return { ...ordering(state, {}), notice: SEARCH_FAILED };
  if (hasFailed) return { ...state, failed: job };
  if ("review" in task) return { ...state, game: withReview(game, task.review.moves, { isFinished: true }) };
  return { ...state, game: { ...game, findings: withSearched(game.findings, task.solve.at, task.solve.depth) } };
}
