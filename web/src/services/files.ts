// Taking in a picture file of the user's, of any kind and size.

import type { Size } from "../geometry";
import type { Action, Dispatch } from "../state/actions";
import type { Notice } from "../state/state";
import { BAD_PICTURE, CANNOT_READ, tooLargePicture } from "../words/notices";
import { canvasOf, type PictureFile } from "./canvas";
import type { Smallness } from "./shrinker";
import Shrinker from "./shrinker?worker&inline";
import { answerOf } from "./workers";

/** A picture takes 4 bytes a pixel while it is shrunk, and the page must stay under 256 MiB. */
const [MAX_MEGAPIXELS, MAX_MEGABYTES] = [25, 40];
const DRAWING_SIDE = 1024;

/** An error that the user is to be told of. */
export class Refusal extends Error {
  constructor(readonly notice: Notice) {
    super(notice.text);
  }
}

/** A browser learns a picture's size as it loads it, and decodes it only when it is drawn. */
async function loaded(file: Blob): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror })).finally(() =>
    URL.revokeObjectURL(image.src),
  );
  return image;
}

/** A worker cannot read an SVG, so it gets the drawing as pixels. A canvas also draws one that has no size. */
function bitmapOf(drawing: HTMLImageElement): ImageBitmap {
  const aspect = drawing.width / drawing.height || 1;
  const context = canvasOf({ width: DRAWING_SIDE * Math.min(aspect, 1), height: DRAWING_SIDE / Math.max(aspect, 1) });
  context.drawImage(drawing, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas.transferToImageBitmap();
}

function refuse(): never {
  throw new Refusal(BAD_PICTURE);
}

/** A file that is a picture within the limits, or else a drawing's pixels. */
interface Admitted extends Size {
  source: Blob | ImageBitmap;
}

export async function admitted(file: Blob): Promise<Admitted> {
  const tooLarge = new Refusal(tooLargePicture(MAX_MEGAPIXELS, MAX_MEGABYTES));
  if (file.size > MAX_MEGABYTES * 1e6) throw tooLarge;
  const image = await loaded(file).catch(refuse);
  const { width, height } = image;
  if (file.type === "image/svg+xml") return { source: bitmapOf(image), width, height };
  if (width * height > MAX_MEGAPIXELS * 1e6) throw tooLarge;
  return { source: file, width, height };
}

export function shrunk({ source }: Admitted, smallness: Smallness): Promise<PictureFile> {
  return answerOf<PictureFile>(new Shrinker(), { source, ...smallness }).catch(refuse);
}

/** A file that is small enough stays as it is, which is quicker and loses nothing. */
export async function shrunkIfLarge(picture: Admitted, smallness: Smallness): Promise<PictureFile> {
  const { source, width, height } = picture;
  const isSmall = source instanceof Blob && width * height <= smallness.maxPixels;
  return isSmall ? { bytes: await source.arrayBuffer(), width, height } : shrunk(picture, smallness);
}

/** The work that was asked for last. It begins once that before it has ended, so that only one takes memory. */
let queue = Promise.resolve();

/** Does some work on a picture, which changes nothing unless it succeeds. Then it dispatches what the work gives. */
export function workOnPicture(dispatch: Dispatch, work: () => Promise<Action>): void {
  const refusing = (error: unknown): Action => ({
    type: "notify",
    notice: error instanceof Refusal ? error.notice : CANNOT_READ,
  });
  queue = queue.then(async () => {
    dispatch({ type: "readPicture", isReading: true });
    const action = await work().catch(refusing);
    dispatch({ type: "readPicture", isReading: false });
    dispatch(action);
  });
}
