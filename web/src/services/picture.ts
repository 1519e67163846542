// The picture on the tiles, which is kept small and never leaves the device.

import { del, get, set } from "idb-keyval";

import type { Dispatch } from "../state/actions";
import { BAD_PICTURE, CANNOT_SAVE } from "../words/notices";

const KEY = "slidebase.picture";
const LONGEST_SIDE = 1280;

/** Safari's private windows store bytes, but no blobs. */
type Jpeg = ArrayBuffer;

let address: string | undefined;

function show(jpeg: Jpeg | undefined, dispatch: Dispatch): void {
  if (address) URL.revokeObjectURL(address);
  address = jpeg && URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" }));
  dispatch({ type: "picture", address });
}

/** It fails if the file is no picture. */
async function shrunk(file: File): Promise<Jpeg> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror })).finally(() =>
    URL.revokeObjectURL(image.src),
  );
  const scale = LONGEST_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  // From a file it is decoded off the page's thread, but a drawing can only come from its element.
  const source = file.type === "image/svg+xml" ? image : file;
  const bitmap = await createImageBitmap(source, {
    resizeWidth: canvas.width,
    resizeHeight: canvas.height,
    resizeQuality: "high",
  });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("no canvas");
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 })).arrayBuffer();
}

export async function choosePicture(file: File, dispatch: Dispatch): Promise<void> {
  const jpeg = await shrunk(file).catch(() => undefined);
  if (!jpeg) return dispatch({ type: "notify", notice: BAD_PICTURE });
  const isKept = await set(KEY, jpeg).then(
    () => true,
    () => false,
  );
  show(jpeg, dispatch);
  dispatch(isKept ? { type: "open" } : { type: "notify", notice: CANNOT_SAVE });
}

export async function removePicture(dispatch: Dispatch): Promise<void> {
  await del(KEY).catch(() => undefined);
  show(undefined, dispatch);
}

export async function restorePicture(dispatch: Dispatch): Promise<void> {
  const jpeg = await get<Jpeg>(KEY).catch(() => undefined);
  if (jpeg) show(jpeg, dispatch);
}
