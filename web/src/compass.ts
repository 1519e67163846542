// A way home from the player's position, kept up to date as they move.

import { complain } from "./dom";
import { type Game, position, toAddress } from "./game";
import type { Answer } from "./library";
import { Searcher } from "./searcher";

/** On a large board, a guide must keep up with the player. */
const EFFORT = 0.05;
/** A search for a position that the player has left may finish within this time, and keep its databases. */
const GRACE_MS = 1500;

const key = (game: Game, moves = game.moves): string => toAddress({ ...game, moves, tab: "play" });

export class Compass {
  private readonly searcher = new Searcher();
  private known?: { game: Game; answer: Answer };
  private wanted?: Game;
  private searching?: { game: Game; since: number };

  constructor(private readonly onFound: () => void) {}

  /** The way home, if it is known. Otherwise it is looked for. */
  from(game: Game): Answer | undefined {
    this.wanted = game;
    if (this.known) {
      const { game: before, answer } = this.known;
      const made = game.moves.length - before.moves.length;
      // A player who follows it needs no new search.
      if (made >= 0 && key(game) === key(before, [...before.moves, ...answer.moves.slice(0, made)])) {
        return { lower: Math.max(answer.lower - made, 0), moves: answer.moves.slice(made) };
      }
    }
    if (!this.searching || (key(this.searching.game) !== key(game) && performance.now() - this.searching.since > GRACE_MS)) {
      void this.search(game);
    }
    return undefined;
  }

  stop(): void {
    this.wanted = undefined;
    this.searcher.cancel();
  }

  private async search(game: Game): Promise<void> {
    const searching = (this.searching = { game, since: performance.now() });
    const answer = await this.searcher
      .ask((api): Promise<Answer | undefined> => api.solve(game.box.shape, position(game), game.goal, EFFORT))
      .catch(complain);
    if (this.searching === searching) this.searching = undefined;
    if (answer) this.known = { game, answer };
    if (answer && this.wanted) this.onFound();
  }
}
