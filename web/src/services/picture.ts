// The picture on the tiles, which is kept small and never leaves the device.

import { del, get, set } from "idb-keyval";

import type { Dispatch } from "../state/actions";
import type { Picture } from "../state/state";
import { BAD_PICTURE, CANNOT_SAVE } from "../words/notices";
import type { Jpeg } from "./shrinker";
import Shrinker from "./shrinker?worker&inline";

const KEY = "slidebase.picture";
const DRAWING_SIDE = 1024;

let shown: Picture | undefined;

function show(jpeg: Jpeg | undefined, dispatch: Dispatch): void {
  if (shown) URL.revokeObjectURL(shown.address);
  shown = jpeg && { address: URL.createObjectURL(new Blob([jpeg.bytes], { type: "image/jpeg" })), aspect: jpeg.aspect };
  dispatch({ type: "picture", picture: shown });
}

/** A worker cannot read an SVG, so it gets the drawing as pixels. */
async function drawn(svg: File): Promise<ImageBitmap> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = DRAWING_SIDE / Math.max(image.width, image.height);
  return createImageBitmap(image, { resizeWidth: image.width * scale, resizeHeight: image.height * scale });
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
