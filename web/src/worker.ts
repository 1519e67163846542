// All searching happens here, off the page's thread.

import { expose } from "comlink";

import init, { Searches } from "../generated/slidebase_web";
import { type Answer, bytes, type Cells, type Review } from "./library";

export interface Progress {
  isSolving: boolean;
  /** While solving, the lower bound. */
  done: number;
  total: number;
  /** Or 0, if no answer is known. */
  upper: number;
}

const REPORT_EVERY_MS = 100;
const searches = init().then((): Searches => new Searches());
let lastReport = 0;

Object.assign(globalThis, {
  reportProgress(isSolving: boolean, done: number, total: number, upper: number): void {
    if (performance.now() - lastReport > REPORT_EVERY_MS) {
      lastReport = performance.now();
      postMessage({ progress: { isSolving, done, total, upper } satisfies Progress });
    }
  },
});

const api = {
  async solve(shape: string, cells: Cells, goal: Cells, effort: number): Promise<Answer | null> {
    return JSON.parse((await searches).solve(shape, bytes(cells), bytes(goal), effort));
  },
  async shuffle(shape: string, goal: Cells, distance: number | undefined, seed: number): Promise<Cells> {
    return [...(await searches).shuffle(shape, bytes(goal), distance, seed)];
  },
  async review(shape: string, cells: Cells, goal: Cells, text: string, notation: string): Promise<Review> {
    return JSON.parse((await searches).review(shape, bytes(cells), bytes(goal), text, notation));
  },
};

export type Api = typeof api;
expose(api);
