// A game as the end of an address, which is how it is shared.

import { dimensionsOf, isSolvable, type Moves, play, type Puzzle } from "../library";
import { asking, shownAnswer } from "./answers";
import { isComplete, puzzleOf } from "./entry";
import { type Game, reached } from "./game";
import { goalName } from "./goals";
import { boardEntry, type Screen, type State } from "./state";

export interface Link {
  puzzle: Puzzle;
  moves: Moves;
  screen: Screen;
}

const TABS: Record<Screen, string> = { play: "play", solve: "solve", check: "check", enter: "setup" };

/** The address on Enter while there is no whole board to link to. */
export const ENTRY_HASH = "#enter";

/** The moves that a game's link holds. On Solve they lead to the user's place in the answer. */
export function movesOnShow(game: Game, screen: Screen): Moves {
  return screen === "solve" ? reached(shownAnswer(asking(game))) : game.moves;
}

/** The link to the board on show, unless that is only partly entered. */
export function toHash(state: State): string | undefined {
  const { game, screen } = state;
  const { draft } = boardEntry(state);
  if (screen === "enter" && (state.goalEntry || !isComplete(draft))) return undefined;
  const puzzle = screen === "enter" ? puzzleOf(draft) : game.puzzle;
  const moves = screen === "enter" ? [] : movesOnShow(game, screen);
  // The board comes last: no part of one is a board, so a link that is cut anywhere is refused.
  const parts = {
    shape: puzzle.shape,
    goal: goalName(puzzle) ?? puzzle.goal.join("."),
    moves: moves.join("."),
    tab: TABS[screen],
    board: puzzle.start.join("."),
  };
  return `#${new URLSearchParams(parts)}`;
}

/** A stored link may have its board second. If that is cut, it ends in its moves or in the stump of a key. */
function isCutShort(keys: string[]): boolean {
  const last = keys.at(-1) ?? "";
  const isStump = ["goal", "moves", "tab"].some((key) => key !== last && key.startsWith(last));
  return isStump || keys.join() === "shape,board,goal,moves";
}

/** Reads the hash of a link, and throws if it is broken. */
export function fromHash(hash: string): Link {
  // A link in a sentence may have its full stop.
  const parts = new URLSearchParams(hash.slice(1).replace(/\W+$/, ""));
  if (isCutShort([...parts.keys()])) throw new Error("the link is cut short");
  const numbers = (name: string): number[] => {
    const text = parts.get(name) ?? "";
    if (!/^(\d{1,2}(\.\d{1,2})*)?$/.test(text)) throw new Error(`${name} is no list of numbers`);
    return text ? text.split(".").map(Number) : [];
  };
  const { shape, goals } = dimensionsOf(parts.get("shape") ?? "");
  const named = goals.find(({ name }) => name === (parts.get("goal") ?? "blank-last"));
  const puzzle = { shape, start: numbers("board"), goal: named?.cells ?? numbers("goal") };
  const moves = numbers("moves");
  // The library refuses a bad board, goal or move.
  isSolvable(puzzle);
  play(puzzle, moves);
  const screens = Object.keys(TABS) as Screen[];
  return { puzzle, moves, screen: screens.find((screen) => TABS[screen] === parts.get("tab")) ?? "play" };
}
