// Between picture files and pixels, for the workers that do so.

import type { Size } from "../geometry";

/** A picture as it is stored. Safari's private windows store bytes, but no blobs. */
export interface PictureFile extends Size {
  bytes: ArrayBuffer;
}

export function canvasOf({ width, height }: Size): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("there is no canvas");
  return context;
}

/** A picture on white, shrunk if it has more than so many pixels. */
export async function drawn(
  source: Blob | ImageBitmap,
  maxPixels = Infinity,
): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(source);
  const scale = Math.min(Math.sqrt(maxPixels / (bitmap.width * bitmap.height)), 1);
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const context = canvasOf({ width, height });
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "medium";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return context;
}

export async function jpegOf({ canvas }: OffscreenCanvasRenderingContext2D, quality: number): Promise<PictureFile> {
  const blob = await canvas.convertToBlob({ type: "image/jpeg", quality });
  return { bytes: await blob.arrayBuffer(), width: canvas.width, height: canvas.height };
}
