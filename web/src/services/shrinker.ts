// A worker that makes a small JPEG of a picture, since that would hold up the page's own thread.

import { drawn, jpegOf } from "./canvas";
import { answerWith } from "./workers";

export interface Smallness {
  maxPixels: number;
  /** From 0 to 1. */
  quality: number;
}

answerWith(async ({ source, maxPixels, quality }: Smallness & { source: Blob | ImageBitmap }) =>
  jpegOf(await drawn(source, maxPixels), quality),
);
