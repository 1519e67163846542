// The picture on the tiles, which is kept small and never leaves the device.

import { del, get, set } from "idb-keyval";

import type { Dispatch } from "../state/actions";
import type { Picture } from "../state/state";
import type { Store } from "../state/store";
import { BAD_PICTURE, CANNOT_SAVE } from "../words/notices";
import type { Jpeg } from "./shrinker";
import Shrinker from "./shrinker?worker&inline";

const KEY = "slidebase.picture";
const DRAWING_SIDE = 1024;

/** The address is never revoked, as Undo may bring a picture back. */
function pictureOf({ bytes, aspect }: Jpeg): Picture {
  return { address: URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" })), jpeg: bytes, aspect };
}

/** A worker cannot read an SVG, so it gets the drawing as pixels. A canvas also draws one that has no size. */
async function drawn(svg: File): Promise<ImageBitmap> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const aspect = image.width / image.height || 1;
  const canvas = new OffscreenCanvas(DRAWING_SIDE * Math.min(aspect, 1), DRAWING_SIDE / Math.max(aspect, 1));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.transferToImageBitmap();
}

async function shrunk(file: File): Promise<Jpeg | undefined> {
  const source = file.type === "image/svg+xml" ? await drawn(file) : file;
  const worker = new Shrinker();
  worker.postMessage(source);
  const { data } = await new Promise<MessageEvent<Jpeg | undefined>>((onmessage, onerror) =>
    Object.assign(worker, { onmessage, onerror }),
  ).finally(() => worker.terminate());
  return data;
}

export async function choosePicture(file: File, dispatch: Dispatch): Promise<void> {
  dispatch({ type: "readPicture", isReading: true });
  const jpeg = await shrunk(file).catch(() => undefined);
  dispatch({ type: "readPicture", isReading: false });
  dispatch(jpeg ? { type: "picture", picture: pictureOf(jpeg) } : { type: "notify", notice: BAD_PICTURE });
}

/** Shows the picture of the last visit, and stores each one after it. */
export async function keepPicture({ subscribe, dispatch }: Store): Promise<void> {
  const jpeg = await get<Jpeg>(KEY).catch(() => undefined);
  let stored = jpeg && pictureOf(jpeg);
  if (stored) dispatch({ type: "pictureLoaded", picture: stored });
  subscribe(({ picture }) => {
    if (picture === stored) return;
    stored = picture;
    const storing = picture ? set(KEY, { bytes: picture.jpeg, aspect: picture.aspect } satisfies Jpeg) : del(KEY);
    storing.catch(() => dispatch({ type: "notify", notice: CANNOT_SAVE }));
  });
}
