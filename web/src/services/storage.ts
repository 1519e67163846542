// The saved game: the lasting part of the state, as JSON in `localStorage`.

import { play } from "../library";
import { wantedJob } from "../state/job";
import { isWorthKeeping } from "../state/shelf";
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

function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // The browser forbids storage, which the first save reports.
    return null;
  }
}

export const loadSaved = (): Saved | undefined => parsed(stored());

export function keepSaved({ subscribe, dispatch }: Store): void {
  /** This tab's state, and what it last knew to be stored. */
  let own: string | undefined;
  let seen = stored();
  let hasWarned = false;

  subscribe((state, action) => {
    const text = JSON.stringify(savedPart(state));
    // Writing back what another tab has saved would never end.
    const isNews = text !== own && action?.type !== "savedElsewhere";
    own = text;
    if (!isNews) return;
    try {
      localStorage.setItem(KEY, text);
      seen = text;
    } catch {
      if (!hasWarned) queueMicrotask(() => dispatch({ type: "notify", notice: CANNOT_SAVE }));
      hasWarned = true;
    }
  });

  // Safari clears other storage after a week without a visit. Firefox asks the user, so this waits for work to keep.
  let hasAsked = false;
  subscribe(({ game }) => {
    if (hasAsked || !isWorthKeeping(game)) return;
    hasAsked = true;
    navigator.storage?.persist().catch(() => undefined);
  });

  function catchUp(): void {
    const text = stored();
    const saved = text === seen ? undefined : parsed(text);
    seen = text;
    if (saved) dispatch({ type: "savedElsewhere", saved });
  }
  addEventListener("storage", catchUp);
  // A phone freezes a tab that is out of sight, which then hears nothing.
  document.addEventListener("visibilitychange", catchUp);
}
