// Playing: moves, undo, hints, and the review at the end.

import { coordinates, draw, type Offset } from "./board";
import { Compass } from "./compass";
import { button, caption, counted, element, enable, onClick, speak } from "./dom";
import { isSolvable, type Page, position, same, type Screen, tileName, toAddress } from "./game";
import { cancelJob, runJob } from "./jobs";
import { type Answer, type Moves, play, type Review, spell, towards } from "./library";
import { shuffle } from "./setup";

export interface PlayScreen extends Screen {
  push(way: Offset): void;
}

const remaining = ({ lower, moves }: Answer): string =>
  lower === moves.length ? `${counted(lower)} to go` : `${lower} to ${counted(moves.length)} to go`;

export function playScreen(page: Page): PlayScreen {
  const showsRemaining = element<HTMLInputElement>("show-remaining");
  const compass = new Compass(show);
  /** The game as far as it has been played, of which Redo brings back more. */
  let furthest = page.game;
  /** The addresses at which a hint was asked for, and the review was made. */
  let hinted = "";
  let reviewed = "";

  function show(): void {
    const { game } = page;
    const [cells, address] = [position(game), toAddress(game)];
    if (address !== toAddress({ ...furthest, moves: furthest.moves.slice(0, game.moves.length), tab: "play" })) furthest = game;
    const [isSolved, wantsHint] = [same(cells, game.goal), hinted === address];
    const answer = isSolvable(game) && !isSolved && (showsRemaining.checked || wantsHint) ? compass.from(game) : undefined;
    const next = wantsHint ? answer?.moves[0] : undefined;
    draw(game, cells, { next, isUsable: (cell): boolean => towards(game.box, cells, cell).length === 1 });
    const made = `${counted(game.moves.length)} made`;
    caption(isSolved ? `Solved, with ${made}` : showsRemaining.checked && isSolvable(game) ? `${made} · ${answer ? remaining(answer) : "thinking…"}` : made);
    if (next) speak(`Hint: slide ${tileName(game.box, next)}`);
    enable("undo", game.moves.length > 0);
    enable("restart", game.moves.length > 0);
    enable("redo", furthest.moves.length > game.moves.length);
    enable("hint", isSolvable(game) && !isSolved);
    if (reviewed !== address) {
      if (reviewed) cancelJob();
      element("review").hidden = true;
      reviewed = isSolved && game.moves.length > 0 ? address : "";
      if (reviewed) void review();
    }
  }

  async function review(): Promise<void> {
    const { game } = page;
    const text = spell(game.box, game.start, game.moves).tiles ?? "";
    const found = await runJob("Reviewing", (api): Promise<Review> => api.review(game.box.shape, game.start, game.goal, text, "tiles"));
    if (!found || game !== page.game) return;
    const unproved = found.outcome === "wrong" ? "A shorter answer exists: see Solve." : "We could not prove whether a shorter answer exists.";
    const waste = found.optimum === null ? unproved : `The shortest answer has ${found.optimum}. Each wasted move costs two:`;
    element("review").hidden = false;
    element("review-text").textContent = `${counted(game.moves.length)}. ${found.outcome === "right" ? "That is a shortest answer." : waste}`;
    element("review-wasted").replaceChildren(
      ...found.wasted.map(({ place, better }): HTMLElement =>
        button(`Move ${place + 1}`, (): void => {
          const words = wastedMove(page, found, place, better);
          caption(words);
          speak(words);
        }),
      ),
    );
  }

  function slide(moves: Moves): void {
    if (moves.length === 0) return;
    page.change({ moves: [...page.game.moves, ...moves] });
    const names = moves.map((tile): string => tileName(page.game.box, tile)).join(", ");
    speak(`Slid ${names}.${same(position(page.game), page.game.goal) ? " Solved." : ""}`);
  }

  function goTo(count: number): void {
    page.change({ moves: furthest.moves.slice(0, count) });
    speak(`${counted(count)} made`);
  }

  showsRemaining.onchange = show;
  onClick("undo", (): void => goTo(page.game.moves.length - 1));
  onClick("redo", (): void => goTo(page.game.moves.length + 1));
  onClick("restart", (): void => goTo(0));
  onClick("new-game", (): unknown => shuffle(page, page.game));
  onClick("hint", (): void => {
    hinted = toAddress(page.game);
    show();
  });

  return {
    show,
    leave(): void {
      compass.stop();
      reviewed = "";
    },
    tap: (cell): void => slide(towards(page.game.box, position(page.game), cell)),
    push(way): void {
      const [{ box }, cells] = [page.game, position(page.game)];
      const from = coordinates(box, cells.indexOf(0)).map((at, axis): number => at - (way[axis] ?? 0));
      const cell = cells.findIndex((_, cell): boolean => same(coordinates(box, cell), from));
      if (cell >= 0) slide(towards(box, cells, cell));
    },
  };
}

/** Draws the board before a wasted move, and returns what to say of it. */
export function wastedMove({ game }: Page, { played }: Review, place: number, better: number | null): string {
  const wasted = played[place] ?? 0;
  draw(game, play(game.box, game.start, played.slice(0, place)), { wasted, next: better });
  const advice = better ? `${tileName(game.box, better)} is better` : "the board was solved";
  return `Move ${place + 1} slid ${tileName(game.box, wasted)}, but ${advice}`;
}
