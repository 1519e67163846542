// The saved game: the lasting part of the state, as JSON in `localStorage`.

import { play } from "../library";
import { wantedJob } from "../state/job";
import { type Saved, savedPart } from "../state/state";
import type { Store } from "../state/store";
import { CANNOT_SAVE } from "../words/notices";

/** Each format has its own key, so a page that is still open never overwrites a later format. */
const KEY = "slidebase.1";

function parsed(text: string | null): Saved | undefined {
  try {
    const saved = savedPart(JSON.parse(text ?? "") as Saved);
    // These throw on a damaged game, which would otherwise break the page at every visit.
    for (const game of [saved.game, ...saved.shelf]) play(game.puzzle, game.moves);
    wantedJob(saved);
    return saved;
  } catch {
    return undefined;
  }
}

export function loadSaved(): Saved | undefined {
  try {
    return parsed(localStorage.getItem(KEY));
  } catch {
    // The browser forbids storage, which the first save reports.
    return undefined;
  }
}

export function keepSaved({ subscribe, dispatch }: Store): void {
  let written: string | undefined;
  let hasWarned = false;
  subscribe((state, action) => {
    const text = JSON.stringify(savedPart(state));
    // Writing back what another tab has saved would never end.
    const isNews = text !== written && action?.type !== "savedElsewhere";
    written = text;
    try {
      if (isNews) localStorage.setItem(KEY, text);
    } catch {
      if (!hasWarned) queueMicrotask(() => dispatch({ type: "notify", notice: CANNOT_SAVE }));
      hasWarned = true;
    }
  });
  addEventListener("storage", ({ key, newValue }) => {
    const saved = key === KEY ? parsed(newValue) : undefined;
    if (saved) dispatch({ type: "savedElsewhere", saved });
  });
}
