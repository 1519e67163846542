// The search that the user is waiting for, with its progress and its Cancel button.

import { complain, element, onClick } from "./dom";
import type { Answer } from "./library";
import { type Question, Searcher } from "./searcher";

/** A job that ends sooner would only flicker. */
const PATIENCE_MS = 150;

const [row, text] = [element("job"), element("job-text")];
const bar = element<HTMLProgressElement>("job-progress");
const searcher = new Searcher();

export function cancelJob(): void {
  searcher.cancel();
}

/** The result, or undefined if the job failed or was cancelled. `onAnswer` gets the best answer as it improves. */
export async function runJob<T>(title: string, question: Question<T>, onAnswer?: (answer: Answer) => void): Promise<T | undefined> {
  text.textContent = `${title}…`;
  bar.removeAttribute("value");
  searcher.onProgress = ({ isSolving, done, total, best }): void => {
    if (isSolving) text.textContent = `${title}: ${best ? `${done} to ${best.length}` : `at least ${done}`} moves`;
    if (best) onAnswer?.({ lower: done, moves: best });
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  };
  const update = (): void => void (row.hidden = !searcher.isBusy);
  setTimeout(update, PATIENCE_MS);
  try {
    return await searcher.ask(question);
  } catch (error) {
    complain(error);
    return undefined;
  } finally {
    update();
  }
}

onClick("job-cancel", cancelJob);
