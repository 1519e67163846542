// Runs the search that the state calls for, in one worker that keeps its databases through a cancel.

import type { Dispatch } from "../state/actions";
import { isSameJob, type Job, wantedJob } from "../state/job";
import type { State } from "../state/state";
import type { Reply, Request } from "./worker";
// With the worker's code inline, an open page needs no file that a new release could take away.
import SearchWorker from "./worker?worker&inline";

/** A worker that has not heeded a cancel after this time is ended. */
const CANCEL_TIMEOUT_MS = 1000;

const targetOf = ({ shape, goal }: Job): string => `${shape} ${goal.join()}`;

export class SearchService {
  private worker?: { thread: Worker; target: string };
  private wanted?: Job;
  /** Whether the worker has been given the wanted job. */
  private isSent = false;
  private running?: { job: Job; token: string; deadline?: number };

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly dispatch: Dispatch,
  ) {}

  follow(state: State): void {
    // A photograph takes much memory while it is read, so the search makes room for it.
    if (state.isReadingPicture) this.endWorker();
    const job = state.isReadingPicture ? undefined : wantedJob(state);
    if (isSameJob(job, this.wanted)) return;
    this.wanted = job;
    this.isSent = false;
    // A worker's memory never shrinks, so each shape and goal gets a new one.
    if (job && this.worker?.target !== targetOf(job)) this.endWorker();
    this.cancel();
    this.send();
  }

  private cancel(): void {
    if (!this.running) return;
    URL.revokeObjectURL(this.running.token);
    this.running.deadline ??= setTimeout(() => {
      this.endWorker();
      this.send();
    }, CANCEL_TIMEOUT_MS);
  }

  private send(): void {
    const job = this.wanted;
    if (!job || this.isSent || this.running) return;
    this.worker ??= { thread: this.startThread(), target: targetOf(job) };
    this.running = { job, token: URL.createObjectURL(new Blob()) };
    this.isSent = true;
    this.worker.thread.postMessage({ module: this.module, job, token: this.running.token } satisfies Request);
  }

  private startThread(): Worker {
    const thread = new SearchWorker();
    thread.onmessage = ({ data }: MessageEvent<Reply>): void => this.hear(data);
    thread.onerror = (): void => this.hear({ hasFailed: true });
    return thread;
  }

  private hear(reply: Reply): void {
    if (!this.running) return;
    const { job, deadline } = this.running;
    if ("report" in reply) return this.dispatch({ type: "reported", job, report: reply.report });
    if (reply.hasFailed) this.endWorker();
    this.endRun();
    if (deadline === undefined) this.dispatch({ type: "ended", job, hasFailed: reply.hasFailed });
    this.send();
  }

  private endRun(): void {
    if (this.running) URL.revokeObjectURL(this.running.token);
    clearTimeout(this.running?.deadline);
    this.running = undefined;
  }

  private endWorker(): void {
    this.worker?.thread.terminate();
    this.worker = undefined;
    this.endRun();
  }
}
