// The screenshots, and the boards that are cut from them. The state names each by a key, and they are kept in IndexedDB.

import { delMany, get, keys, set } from "idb-keyval";

import type { StoredImage } from "../pieces";
import type { Dispatch } from "../state/actions";
import { savedPart, type State } from "../state/state";
import { CANNOT_SAVE } from "../words/notices";
import type { PictureFile } from "./canvas";

/** A key goes on with the time at which its image was made. */
const PREFIX = "slidebase.image.";
/** Another tab may still need an image that the saved game does not name, so none goes before it is this old. */
const GRACE_MS = 24 * 60 * 60 * 1000;

interface Loaded {
  blob: Blob;
  address: string;
}

const loaded = new Map<string, Loaded>();

function remember(key: string, bytes: ArrayBuffer): Loaded {
  // A browser tells a picture's kind by its first bytes.
  const blob = new Blob([bytes]);
  const image = loaded.get(key) ?? { blob, address: URL.createObjectURL(blob) };
  loaded.set(key, image);
  return image;
}

/** If the browser saves nothing, the image still lasts as long as the page. */
export function keepImage({ bytes, width, height }: PictureFile, dispatch: Dispatch): StoredImage {
  const key = PREFIX + Date.now();
  remember(key, bytes);
  set(key, bytes).catch(() => dispatch({ type: "notify", notice: CANNOT_SAVE }));
  return { key, width, height };
}

/** An image's address, if it has been loaded. */
export const addressOf = ({ key }: StoredImage): string | undefined => loaded.get(key)?.address;

/** It gives nothing if the browser has cleared the image. */
export async function loadImage({ key }: StoredImage): Promise<Blob | undefined> {
  const bytes = loaded.has(key) ? undefined : await get<ArrayBuffer>(key).catch(() => undefined);
  return (bytes ? remember(key, bytes) : loaded.get(key))?.blob;
}

export async function dropUnusedImages(state: State): Promise<void> {
  const saved = JSON.stringify(savedPart(state));
  const isUnused = (key: string): boolean =>
    key.startsWith(PREFIX) && Number(key.slice(PREFIX.length)) < Date.now() - GRACE_MS && !saved.includes(key);
  await delMany((await keys<string>()).filter(isUnused));
}
