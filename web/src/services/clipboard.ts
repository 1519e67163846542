// Copying text for the user.

import type { Dispatch } from "../state/actions";
import { CANNOT_COPY } from "../words/notices";

/** `done` is what to say once the text is copied. */
export async function copy(text: string, done: string, dispatch: Dispatch): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    dispatch({ type: "notify", notice: { text: done } });
  } catch {
    dispatch({ type: "notify", notice: CANNOT_COPY });
  }
}
