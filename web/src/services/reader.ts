// A worker that reads a puzzle from its screenshot.

import type { Raster } from "../vision/raster";
import { type Given, read, type Reading } from "../vision/reading";
import { canvasOf, drawn, jpegOf, type PictureFile } from "./canvas";
import { answerWith } from "./workers";

export interface ReaderJob {
  screenshot: Blob;
  /** What shows the finished picture, which may be the same blob. */
  finished?: Blob;
  given: Given;
}

export interface ReaderAnswer {
  reading: Reading;
  board: PictureFile;
}

async function pixelsOf(file: Blob): Promise<Raster> {
  const context = await drawn(file);
  const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  // A canvas of no size gives its memory back at once.
  context.canvas.width = 0;
  return pixels;
}

answerWith(async (job: ReaderJob): Promise<ReaderAnswer> => {
  const screenshot = await pixelsOf(job.screenshot);
  const finished = job.finished === job.screenshot ? screenshot : job.finished && (await pixelsOf(job.finished));
  const { reading, board } = read(screenshot, job.given, finished);
  const context = canvasOf(board);
  context.putImageData(new ImageData(board.data, board.width), 0, 0);
  return { reading, board: await jpegOf(context, 0.9) };
});
