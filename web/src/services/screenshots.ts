// Getting a screenshot in, by a file, a paste or a drop, and having it read.

import type { Action, Dispatch } from "../state/actions";
import { type Request, withFinished } from "../state/screenshot";
import type { State } from "../state/state";
import type { Store } from "../state/store";
import { NO_PICTURE_COPIED } from "../words/notices";
import { admitted, shrunkIfLarge, workOnPicture } from "./files";
import { keepImage, loadImage } from "./images";
import type { ReaderAnswer, ReaderJob } from "./reader";
import Reader from "./reader?worker&inline";
import { answerOf } from "./workers";

/** A phone's screenshot keeps every pixel, and little of the detail at its pieces' edges is lost. */
const SMALLNESS = { maxPixels: 3_800_000, quality: 0.96 };

async function reading(type: "read" | "readAgain", request: Request, dispatch: Dispatch): Promise<Action> {
  const screenshot = await loadImage(request.image);
  if (!screenshot) throw new Error("the screenshot has been cleared");
  const finished = request.finished && (await loadImage(request.finished));
  const job: ReaderJob = { screenshot, finished, given: request.given };
  const { reading, board } = await answerOf<ReaderAnswer>(new Reader(), job);
  return { type, request, reading, board: keepImage(board, dispatch) };
}

export function readAgain(request: Request, dispatch: Dispatch): void {
  workOnPicture(dispatch, () => reading("readAgain", request, dispatch));
}

/** The file is a new screenshot, unless the page is asking for the finished picture. */
export function takeFile(file: Blob, { sheet, entry }: State, dispatch: Dispatch): void {
  const shown = sheet === "finished" ? entry?.draft.screenshot : undefined;
  workOnPicture(dispatch, async () => {
    const image = keepImage(await shrunkIfLarge(await admitted(file), SMALLNESS), dispatch);
    if (!shown) return reading("read", { image, given: {} }, dispatch);
    return reading("readAgain", withFinished(shown, image), dispatch);
  });
}

/** For a phone, which has no keys to paste with. */
export async function takeCopied(state: State, dispatch: Dispatch): Promise<void> {
  try {
    const [item] = await navigator.clipboard.read();
    if (!item) throw new Error("nothing has been copied");
    takeFile(await item.getType("image/png"), state, dispatch);
  } catch {
    dispatch({ type: "notify", notice: NO_PICTURE_COPIED });
  }
}

/** Takes a file that is pasted or dropped anywhere on the page. */
export function hearFiles({ subscribe, dispatch }: Store): void {
  let state: State;
  subscribe((latest) => (state = latest));
  const take = (event: Event, data: DataTransfer | null): void => {
    const file = data?.files[0];
    if (!file) return;
    event.preventDefault();
    takeFile(file, state, dispatch);
  };
  addEventListener("paste", (event) => {
    // A spreadsheet copies its cells both as text and as a picture.
    const isText = event.target instanceof HTMLTextAreaElement && event.clipboardData?.types.includes("text/plain");
    if (!isText) take(event, event.clipboardData);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
}
