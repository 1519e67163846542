// Finding an answer from the player's position, and stepping through it.

import { draw, type Offset } from "./board";
import { caption, copy, counted, element, enable, offer, onClick, speak } from "./dom";
import { isSolvable, notations, type Page, position, type Screen, tileName } from "./game";
import { runJob } from "./jobs";
import { type Answer, play, spell } from "./library";

export interface SolveScreen extends Screen {
  push(way: Offset): void;
}

/** Up to here every answer is a shortest one. */
const EXACT_CELLS = 16;
const EFFORT_STEP = 3;
/** More effort would take more memory than a phone has. */
const MOST_EFFORT_A_CELL = 0.4;
const BY_ROWS = 0;

function claim({ lower, moves }: Answer): string {
  const more = moves.length - lower;
  return `${counted(moves.length)}: ${more === 0 ? "the shortest answer" : `at most ${more} more than the shortest`}.`;
}

export function solveScreen(page: Page): SolveScreen {
  const slider = element<HTMLInputElement>("step");
  const notation = element<HTMLSelectElement>("answer-notation");
  const text = element<HTMLTextAreaElement>("answer-moves");
  /** The answer on show, and the best so far with the effort that has been spent. */
  let shown: Answer | undefined;
  let best: Answer | undefined;
  let spent = 0;
  let timer: number | undefined;

  async function search(effort: number): Promise<void> {
    const { game } = page;
    let soFar: Answer | undefined;
    const final = await runJob(
      "Searching",
      (api): Promise<Answer | undefined> => api.solve(game.box.shape, position(game), game.goal, effort),
      (answer): void => void (soFar = answer),
    );
    if (game !== page.game) return;
    const found = final ?? soFar;
    if (found) {
      const lower = Math.max(found.lower, best?.lower ?? 0);
      best = { lower, moves: best && best.moves.length <= found.moves.length ? best.moves : found.moves };
      if (final) spent = Math.max(spent, effort);
      present(effort === BY_ROWS ? { ...found, lower } : best);
    }
    offerMore(true);
  }

  function offerMore(isIdle: boolean): void {
    const cells = page.game.goal.length;
    const canImprove = best?.lower !== best?.moves.length && nextEffort() <= cells * MOST_EFFORT_A_CELL;
    const isBack = best !== undefined && shown?.moves !== best.moves;
    element("improve").hidden = !isIdle || (best !== undefined && !canImprove && !isBack);
    element("improve").textContent = isBack ? "Best answer" : best ? "Keep improving" : "Search again";
    element("by-rows").hidden = cells <= EXACT_CELLS || !isSolvable(page.game);
  }

  function nextEffort(): number {
    return Math.max(1, spent * EFFORT_STEP);
  }

  function present(answer?: Answer): void {
    shown = answer;
    pause();
    element("answer").hidden = !answer;
    element("claim").textContent = answer ? claim(answer) : "";
    slider.max = String(answer?.moves.length ?? 0);
    spellMoves();
    goTo(0);
  }

  function spellMoves(): void {
    text.value = spell(page.game.box, position(page.game), shown?.moves ?? [])[notation.value] ?? "";
  }

  function goTo(step: number): void {
    const [{ game }, moves] = [page, shown?.moves ?? []];
    slider.value = String(step);
    const made = slider.valueAsNumber;
    const next = moves[made];
    const words = `Move ${made} of ${moves.length}${next ? `: next, slide ${tileName(game.box, next)}` : ": solved"}`;
    draw(game, play(game.box, position(game), moves.slice(0, made)), { next });
    caption(shown ? words : "");
    if (shown) speak(words);
    enable("step-back", made > 0);
    enable("step-next", next !== undefined);
    if (next === undefined) pause();
  }

  function pause(): void {
    clearTimeout(timer);
    timer = undefined;
    element("autoplay").textContent = "Play";
  }

  function playOn(): void {
    element("autoplay").textContent = "Pause";
    timer = setTimeout(playOn, Number(element<HTMLSelectElement>("speed").value));
    goTo(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
  }

  function step(by: number): void {
    pause();
    goTo(slider.valueAsNumber + by);
  }

  slider.oninput = (): void => step(0);
  notation.onchange = spellMoves;
  onClick("step-back", (): void => step(-1));
  onClick("step-next", (): void => step(1));
  onClick("autoplay", (): void => (timer === undefined ? playOn() : pause()));
  onClick("copy-moves", (): unknown => copy(text.value, "copy-moves"));
  onClick("by-rows", (): unknown => search(BY_ROWS));
  onClick("improve", (): void => {
    if (best && shown?.moves !== best.moves) present(best);
    else void search(nextEffort());
    offerMore(true);
  });

  return {
    show(): void {
      [best, spent] = [undefined, 0];
      offer(notation, notations(page.game));
      present();
      offerMore(false);
      if (isSolvable(page.game)) void search(1);
    },
    leave: pause,
    push: ([across]): void => step(across),
  };
}
