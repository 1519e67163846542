// Following an answer with no hand to spare: Watch's timer, the screen that stays awake, and the spoken steps.

import { shownAnswer } from "../state/answers";
import type { State } from "../state/state";
import type { Store } from "../state/store";
import { stepsInWords } from "../words/following";
import { settle } from "./taps";
import { localVoice, say } from "./voice";

/** Equal while the user's place in the answer on show stays the same. */
function placeOf({ screen, game }: State): string {
  const { followed, step } = shownAnswer(game);
  return screen === "solve" ? `${step} ${followed?.length}` : "";
}

export function runWatch({ subscribe, dispatch }: Store): void {
  let last: State | undefined;
  let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;
  /** Counts the steps that were shown, so that an earlier step's timer does nothing. */
  let turn = 0;

  const begin = (): void => {
    wakeLock = navigator.wakeLock?.request("screen").catch(() => undefined);
  };
  const end = (): void => {
    void wakeLock?.then((lock) => lock?.release());
    // A tap that was meant to pause must not slide a tile.
    settle([...document.querySelectorAll(".stage, .strip")]);
  };
  const show = async (state: State): Promise<void> => {
    const { speaksSteps, millisecondsAMove } = state.settings;
    const shown = ++turn;
    const speech = speaksSteps && state.screen === "solve" && !state.isHidden ? say(stepsInWords(state)) : undefined;
    if (!state.isWatching) return;
    await Promise.all([speech, new Promise((resume) => setTimeout(resume, millisecondsAMove))]);
    if (shown === turn) dispatch({ type: "watchNext" });
  };

  subscribe((state) => {
    const before = last ?? state;
    last = state;
    const hasBegun = state.isWatching && !before.isWatching;
    if (hasBegun) begin();
    if (before.isWatching && !state.isWatching) end();
    if (hasBegun || placeOf(state) !== placeOf(before)) void show(state);
  });
  addEventListener("click", ({ target }) => {
    const isOnAButton = target instanceof Element && target.closest(".actions");
    if (last?.isWatching && !isOnAButton) dispatch({ type: "pause" });
  });
  // This sets the voices loading.
  if (last?.settings.speaksSteps) localVoice();
}
