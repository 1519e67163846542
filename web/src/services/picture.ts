// The picture on the tiles, which is kept small and never leaves the device.

import { del, get, set } from "idb-keyval";

import type { Dispatch } from "../state/actions";
import type { Picture } from "../state/state";
import type { Store } from "../state/store";
import { CANNOT_SAVE } from "../words/notices";
import { admitted, shrunk, workOnPicture } from "./files";

const KEY = "slidebase.picture";
const SMALLNESS = { maxPixels: 800_000, quality: 0.88 };

/** The picture as it is stored. */
interface Stored {
  bytes: ArrayBuffer;
  aspect: number;
}

/** The address is never revoked, as Undo may bring a picture back. */
function pictureOf({ bytes, aspect }: Stored): Picture {
  return { address: URL.createObjectURL(new Blob([bytes], { type: "image/jpeg" })), jpeg: bytes, aspect };
}

export function choosePicture(file: File, dispatch: Dispatch): void {
  workOnPicture(dispatch, async () => {
    const { bytes, width, height } = await shrunk(await admitted(file), SMALLNESS);
    return { type: "picture", picture: pictureOf({ bytes, aspect: width / height }) };
  });
}

/** Shows the picture of the last visit, and stores each one after it. */
export async function keepPicture({ subscribe, dispatch }: Store): Promise<void> {
  const jpeg = await get<Stored>(KEY).catch(() => undefined);
  let stored = jpeg && pictureOf(jpeg);
  if (stored) dispatch({ type: "pictureLoaded", picture: stored });
  subscribe(({ picture }) => {
    if (picture === stored) return;
    stored = picture;
    const storing = picture ? set(KEY, { bytes: picture.jpeg, aspect: picture.aspect } satisfies Stored) : del(KEY);
    storing.catch(() => dispatch({ type: "notify", notice: CANNOT_SAVE }));
  });
}
