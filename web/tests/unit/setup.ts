// The library and the reducer, without a browser.

import { readFileSync } from "node:fs";

import { initSync, Searches } from "../../generated/slidebase_web";
import type { Report } from "../../src/library";
import type { Action } from "../../src/state/actions";
import { type Job, wantedJob } from "../../src/state/job";
import { reduce } from "../../src/state/reducer";
import { firstVisit, type Screen, type State } from "../../src/state/state";
import { cornersOf, type Grid } from "../../src/vision/frame";
import type { Reading } from "../../src/vision/reading";
import { THREE_AWAY } from "../user";

initSync({ module: readFileSync("generated/slidebase_web_bg.wasm") });

/** The state after some actions. A number among them is a pause of so many milliseconds before the next. */
export function after(state: State, ...events: (Action | number)[]) {
  let now = state.now ?? 1;
  for (const event of events) {
    if (typeof event === "number") now += event;
    else state = reduce(state, event, now);
  }
  return state;
}

export const slide = (moves: number[]): Action => ({ type: "slide", moves });
export const tap = (cell: number): Action => ({ type: "tap", choice: { cell } });
export const show = (screen: Screen): Action => ({ type: "show", screen });
export const visit = (hash = ""): Action => ({ type: "visit", hash, isOwn: false });

/** What the worker would say of a screenshot, which shows a picture unless the `rest` says otherwise. */
export function readAs(grid: Grid, layout: number[], gap: number, rest: Partial<Reading> = {}): Action {
  const image = { key: `${layout}`, width: 90, height: 90 };
  const frame = { ...grid, corners: cornersOf({ left: 0, top: 0, right: 90, bottom: 90 }) };
  const sure = { isFrameInDoubt: false, doubtful: [], suspects: [] };
  const reading: Reading = { frame, kind: "picture", layout, gap, ...sure, ...rest };
  return { type: "read", request: { image, given: {} }, reading, board: image };
}

export const entering = (shape: string) => after(firstVisit(), show("enter"), { type: "resize", shape });
export const pasting = (state: State, text: string) => after(state, { type: "typeBoard", text }, { type: "paste" });

/** The state after a press of the notice's Undo. */
export function reverting(state: State, ...pauses: number[]) {
  const work = state.notice?.replaced;
  if (!work) throw new Error("no Undo is offered");
  return after(state, ...pauses, { type: "revert", work });
}

/** The state that a link opens on a first visit. */
export const linked = (shape: string, board: string, rest = "") =>
  after(firstVisit(), visit(`#shape=${shape}&board=${board.replaceAll(/[ /]/g, ".")}${rest}`));

export const near = () => linked("3x3", THREE_AWAY);

/** The state after the search that it calls for has reported these moves. */
export function found(state: State, moves: number[], lower = 1): State {
  const job = wantedJob(state);
  if (!job) throw new Error("nothing is being searched for");
  return after(state, { type: "reported", job, report: { kind: "bounds", lower, moves } });
}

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
