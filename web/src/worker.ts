// All searching happens here, off the page's thread.

import { expose } from "comlink";

import init, { Searches } from "../generated/slidebase_web";
import { type Answer, bytes, type Cells, type Moves, type Review } from "./library";

export interface Progress {
  isSolving: boolean;
  /** While solving, the lower bound. */
  done: number;
  total: number;
  /** The best answer so far. */
  best?: Moves;
}

const REPORT_EVERY_MS = 100;
const searches = init().then((): Searches => new Searches());
let lastReport = 0;
let lastLength: number | undefined;

Object.assign(globalThis, {
  reportProgress(isSolving: boolean, done: number, total: number, best?: Uint8Array): void {
    // A better answer goes out at once, since Cancel ends this worker.
    const isBetter = best !== undefined && best.length !== lastLength;
    if (!isBetter && performance.now() - lastReport < REPORT_EVERY_MS) return;
    lastReport = performance.now();
    lastLength = best?.length;
    postMessage({ progress: { isSolving, done, total, best: best && [...best] } satisfies Progress });
  },
});

const api = {
  async solve(shape: string, cells: Cells, goal: Cells, effort: number): Promise<Answer | undefined> {
    lastLength = undefined;
    return (await searches).solve(shape, bytes(cells), bytes(goal), effort);
  },
  async shuffle(shape: string, goal: Cells, distance: number | undefined, seed: number): Promise<Cells> {
    return [...(await searches).shuffle(shape, bytes(goal), distance, seed)];
  },
  async review(shape: string, cells: Cells, goal: Cells, text: string, notation: string): Promise<Review> {
    return (await searches).review(shape, bytes(cells), bytes(goal), text, notation);
  },
};

export type Api = typeof api;
expose(api);
