// Keeps the address bar and the browser's history in step with the state.

import type { Action } from "../state/actions";
import { isSamePuzzle } from "../state/game";
import { ENTRY_HASH, toHash } from "../state/link";
import type { State } from "../state/state";
import type { Store } from "../state/store";

/** Marks a history entry that the page itself has written. */
const OWN = "slidebase";
/** Marks the extra entry that a sheet gets, so that Back closes it. The next sheet or screen uses the entry again. */
const EXTRA = "slidebase sheet";

const isOwn = (): boolean => history.state === OWN || history.state === EXTRA;

export function visit(): Action {
  return { type: "visit", hash: location.hash, isOwn: isOwn() };
}

export function keepAddress({ subscribe, dispatch }: Store): void {
  let last: State | undefined;
  let isOnExtra = history.state === EXTRA;

  subscribe((state, action) => {
    const before = last ?? state;
    last = state;
    // Watch may go faster than a browser takes new addresses, so the address waits for its end.
    if (state.isWatching) return;
    // Back leads to the screen or the puzzle before.
    const isElsewhere = before.screen !== state.screen || !isSamePuzzle(before.game.puzzle, state.game.puzzle);
    const hash = toHash(state) ?? ENTRY_HASH;
    try {
      if (isElsewhere && action?.type !== "visit") write(isOnExtra ? "replaceState" : "pushState", OWN, hash);
      if (state.sheet && !isOnExtra) write("pushState", EXTRA, hash);
      if (hash !== location.hash || !isOwn()) write("replaceState", isOnExtra ? EXTRA : OWN, hash);
    } catch {
      // Safari limits how often the history may change. The next change catches up.
    }
  });

  function write(how: "pushState" | "replaceState", mark: string, hash: string): void {
    history[how](mark, "", hash);
    isOnExtra = mark === EXTRA;
  }

  addEventListener("popstate", () => {
    const hasLeftExtra = isOnExtra && isOwn();
    isOnExtra = false;
    if (!hasLeftExtra) dispatch(visit());
    else if (last?.sheet) dispatch({ type: "open" });
    // The sheet was closed already, so this Back was meant for the screen.
    else history.back();
  });
}
