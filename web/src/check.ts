// Judging moves that the user has typed or pasted.

import { draw } from "./board";
import { caption, counted, element, offer, onClick, sentence } from "./dom";
import { notations, type Page, type Screen } from "./game";
import { runJob } from "./jobs";
import { play, type Review } from "./library";
import { wastedMove } from "./play";

/** A verdict on a large board may quote a thousand moves. */
const MOST_LETTERS = 300;

export function checkScreen(page: Page): Screen {
  const notation = element<HTMLSelectElement>("my-notation");
  const verdict = element("verdict");

  onClick("judge", async (): Promise<void> => {
    const [{ game }, text] = [page, element<HTMLTextAreaElement>("my-moves").value];
    verdict.textContent = "";
    const found = await runJob("Checking", (api): Promise<Review> => api.review(game.box.shape, game.start, game.goal, text, notation.value));
    if (!found || game !== page.game) return;
    const words = found.verdict.length > MOST_LETTERS ? `${found.verdict.slice(0, MOST_LETTERS)}..` : found.verdict;
    verdict.textContent = found.outcome === "right" ? "That is a shortest answer." : sentence(words);
    const [first] = found.wasted;
    if (first) return caption(wastedMove(page, found, first.place, first.better));
    draw(game, play(game.box, game.start, found.played));
    caption(`After ${counted(found.played.length)}`);
  });

  return {
    show(): void {
      offer(notation, notations(page.game));
      verdict.textContent = "";
      draw(page.game, page.game.start);
      caption("The starting board");
    },
  };
}
