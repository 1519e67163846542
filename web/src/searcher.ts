// A worker that answers one question at a time, and is ended to cancel it.

import { type Remote, wrap } from "comlink";

import type { Api, Progress } from "./worker";

export type Question<T> = (api: Remote<Api>) => Promise<T>;

export class Searcher {
  onProgress?: (progress: Progress) => void;
  private worker?: Worker;
  private api?: Remote<Api>;
  private abandon?: () => void;

  get isBusy(): boolean {
    return this.abandon !== undefined;
  }

  /** The answer, or undefined if it was cancelled. It cancels the question before it. */
  async ask<T>(question: Question<T>): Promise<T | undefined> {
    this.cancel();
    const api = this.api ?? this.start();
    let abandon: (() => void) | undefined;
    const abandoned = new Promise<undefined>((resolve, reject): void => {
      abandon = (): void => resolve(undefined);
      if (this.worker) this.worker.onerror = (): void => reject(new Error("the search could not start; reload the page"));
    });
    this.abandon = abandon;
    try {
      return await Promise.race([question(api), abandoned]);
    } catch (error) {
      // A search that has run out of memory leaves its worker unusable.
      if (this.abandon === abandon) this.cancel();
      throw error;
    } finally {
      if (this.abandon === abandon) this.abandon = undefined;
    }
  }

  cancel(): void {
    if (!this.abandon) return;
    this.worker?.terminate();
    this.abandon();
    this.worker = this.api = this.abandon = undefined;
  }

  private start(): Remote<Api> {
    this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    this.worker.addEventListener("message", ({ data }: MessageEvent<{ progress?: Progress }>): void => {
      if (data.progress) this.onProgress?.(data.progress);
    });
    return (this.api = wrap<Api>(this.worker));
  }
}
