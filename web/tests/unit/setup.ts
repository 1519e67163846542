// The library and the reducer, without a browser.

import { readFileSync } from "node:fs";

import { initSync, Searches } from "../../generated/slidebase_web";
import type { Report } from "../../src/library";
import type { Action } from "../../src/state/actions";
import { type Job, wantedJob } from "../../src/state/job";
import { reduce } from "../../src/state/reducer";
import { firstVisit, type State } from "../../src/state/state";

initSync({ module: readFileSync("generated/slidebase_web_bg.wasm") });

export const after = (state: State, ...actions: Action[]) => actions.reduce(reduce, state);
export const slide = (moves: number[], now = 0): Action => ({ type: "slide", moves, now });

/** The state that a link opens on a first visit. */
export const linked = (shape: string, board: string, rest = "") =>
  after(firstVisit(), {
    type: "visit",
    hash: `#shape=${shape}&board=${board.replaceAll(/[ /]/g, ".")}${rest}`,
    isOwn: false,
  });

/** What the worker would say of a job, if it were cancelled after so many reports. */
export function actionsOf(job: Job, most = Infinity): Action[] {
  const reports: Report[] = [];
  Object.assign(globalThis, {
    sendReport: (report: Report) => reports.push(report),
    isCancelled: () => reports.length >= most,
  });
  const searches = new Searches(job.shape, job.goal);
  searches.run(job.task);
  searches.free();
  const reported = reports.map((report): Action => ({ type: "reported", job, report }));
  return reports.length < most ? [...reported, { type: "ended", job, hasFailed: false }] : reported;
}

/** The state after the search that it calls for. */
export function searched(state: State, most?: number) {
  const job = wantedJob(state);
  return job ? after(state, ...actionsOf(job, most)) : state;
}
