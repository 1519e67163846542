// A worker that does one job and ends, which gives its memory back.

/** On the page. It rejects if the job fails. */
export async function answerOf<Answer>(worker: Worker, job: unknown): Promise<Answer> {
  worker.postMessage(job);
  const { data } = await new Promise<MessageEvent<Answer | undefined>>((onmessage, onerror) =>
    Object.assign(worker, { onmessage, onerror }),
  ).finally(() => worker.terminate());
  if (!data) throw new Error("the job has failed");
  return data;
}

/** In the worker. */
export function answerWith<Job>(work: (job: Job) => Promise<unknown>): void {
  onmessage = async ({ data }: MessageEvent<Job>): Promise<void> =>
    postMessage(await work(data).catch(() => undefined));
}
