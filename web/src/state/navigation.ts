// Going to another screen or another game.

import type { Level, Moves, Puzzle } from "../library";
import { BROKEN_LINK } from "../words/notices";
import { asking, isAskedHere, shownAnswer } from "./answers";
import { emptied, puzzleOf } from "./entry";
import { type Game, gameAfter, isSameGame, isSamePuzzle, newGame, withGivenMoves } from "./game";
import { ENTRY_HASH, fromHash, type Link, movesOnShow } from "./link";
import { same } from "./moves";
import { withBest } from "./records";
import { gamesOf, isBegun, latestOf, shelved, versionOf } from "./shelf";
import { boardEntry, type Saved, type Screen, type State } from "./state";

export function showing(state: State, screen: Screen): State {
  const game = screen === "solve" ? asking(state.game) : state.game;
  const entry = boardEntry(state);
  // An entry that became a game gives way to the next board once that game does.
  const isStale = entry.isUsed && !isSamePuzzle(puzzleOf(entry.draft), game.puzzle);
  const shown = screen !== "enter" ? state.entry : isStale ? emptied(entry) : entry;
  return { ...state, screen, game, entry: shown, sheet: undefined, order: undefined, isWatching: false };
}

function playing(state: State, game: Game, screen: Screen): State {
  const shelf = shelved([{ ...state.game, leftAt: state.now }, ...state.shelf], game);
  // Hints that were left on must not cost another game its record.
  const showsHints = state.settings.showsHints && isSameGame(game, state.game);
  return showing({ ...state, game, shelf, settings: { ...state.settings, showsHints } }, screen);
}

/** Goes back to an earlier game, on the screen where the user had got to. */
export function resuming(state: State, game: Game): State {
  const wasFollowing = isAskedHere(game) && shownAnswer(game).step > 0;
  return playing(state, game, wasFollowing ? "solve" : "play");
}

/** A new game at these moves. Any earlier one of its puzzle is left as it is. */
function gameAt(state: State, puzzle: Puzzle, moves: Moves): Game {
  const known = latestOf(state, puzzle);
  return withGivenMoves(known ? gameAfter(known, state.now) : newGame(puzzle), moves);
}

export function starting(state: State, puzzle: Puzzle, screen: Screen, level?: Level): State {
  const known = latestOf(state, puzzle);
  const game = known && !isBegun(known) ? known : gameAt(state, puzzle, []);
  return playing(state, { ...game, puzzle, level: level ?? game.level }, screen);
}

export function visiting(state: State, hash: string, isOwn: boolean): State {
  if (hash.length <= 1) return state;
  if (hash === ENTRY_HASH) return showing(state, "enter");
  let link: Link;
  try {
    link = fromHash(hash);
  } catch {
    return { ...state, notice: BROKEN_LINK };
  }
  const { puzzle, moves, screen } = link;
  // The page's own address on Enter has the entry's board, which is not a game yet.
  if (screen === "enter" && isOwn) return showing(state, screen);
  const isLinked = (game: Game): boolean => isSamePuzzle(game.puzzle, puzzle) && same(movesOnShow(game, screen), moves);
  const lagging = isOwn ? latestOf(state, puzzle) : undefined;
  const game = gamesOf(state).find(isLinked) ?? lagging ?? gameAt(state, puzzle, moves);
  return playing(state, game, screen === "enter" ? "play" : screen);
}

/** Takes in what another tab has saved, so that this tab's next save keeps it. */
export function merging(state: State, other: Saved): State {
  const isInUse = (state.actedAt ?? 0) >= (other.actedAt ?? Infinity);
  const records = Object.entries(other.records).reduce((all, [key, best]) => withBest(all, key, best), state.records);
  const helped = [...new Set([...other.helped, ...state.helped])];
  const game = (isInUse ? undefined : versionOf(other, state.game)) ?? state.game;
  const shelf = shelved([{ ...other.game, leftAt: state.now }, ...other.shelf, ...state.shelf], game);
  if (isInUse) return { ...state, records, helped, shelf };
  // Each tab keeps to its own game, screen and hints, and has all else from the one in use.
  const settings = { ...other.settings, showsHints: state.settings.showsHints };
  return showing({ ...state, ...other, game, records, helped, shelf, settings }, state.screen);
}
