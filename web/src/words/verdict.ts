// What to say of some moves, and of one place among them.

import { dimensionsOf, type Flaw, isSolvable, type Moves, play, spell, type Stop, type Typed } from "../library";
import { inTheirNumbers, lookOf } from "../pieces";
import { boundsAt, isProved } from "../state/findings";
import { type Game, solves } from "../state/game";
import { flawsOf, needsReview, notationIn } from "../state/review";
import type { State } from "../state/state";
import { solvedIn } from "./notices";
import { counted, moveLabel, quoted, tileName } from "./terms";

export type Tone = "good" | "warning" | "bad";

export interface Verdict {
  title: string;
  detail: string;
  tone?: Tone;
}

export function verdict(state: State, typed: Typed): Verdict {
  const { played, stop, solvesAs } = typed;
  const found = stop ? stopVerdict(state, played, stop) : movesVerdict(state, played);
  return solvesAs ? { ...found, detail: solvedIn(solvesAs) } : found;
}

function stopVerdict(state: State, played: Moves, stop: Stop): Verdict {
  if (stop.kind === "saysUnsolvable") {
    return isSolvable(state.game.puzzle)
      ? { title: "Wrong", detail: "This board can be solved.", tone: "bad" }
      : { title: "Right", detail: "This board cannot be solved.", tone: "good" };
  }
  const title =
    stop.kind === "unreadable" ? `Cannot read ${quoted(stop.word)}` : `Move ${played.length + 1} is illegal`;
  return { title, detail: stopReason(state, stop), tone: "bad" };
}

export function stopReason({ game, settings }: State, stop: Stop): string {
  const notation = notationIn(game, settings.typedNotation);
  switch (stop.kind) {
    case "unreadable":
    case "saysUnsolvable":
      return "Press Type to mend it.";
    case "noSuchTile":
      return `There is no tile ${stop.name}.`;
    case "namesTheGap":
      return "That is not the name of a tile.";
    case "notAdjacent":
      return `${stop.name} is not next to the gap.`;
    case "offTheBoard":
      return notation === "blank" ? `The gap cannot go ${stop.gap}.` : `No tile can slide ${stop.tile}.`;
  }
}

function movesVerdict({ game }: State, moves: Moves): Verdict {
  const made = counted(moves.length);
  if (!isSolvable(game.puzzle)) return { title: "Unsolvable", detail: "No moves can solve this board.", tone: "bad" };
  if (!solves(game.puzzle, moves)) {
    const isTyped = game.reviewed === "typed";
    if (moves.length === 0 && !isTyped) return { title: "No moves yet", detail: "Play some, or type an answer." };
    const detail = flawCount(game, moves);
    return isTyped
      ? { title: "Not solved", detail: `It stops after ${made}. ${detail}`, tone: "bad" }
      : { title: `${made} so far`, detail };
  }
  const bounds = boundsAt(game.findings, []) ?? { lower: 0, moves };
  const best = bounds.moves.length;
  if (moves.length === bounds.lower)
    return { title: `${made}: perfect`, detail: "No answer is shorter.", tone: "good" };
  if (moves.length > best) {
    const proof = isProved(bounds) ? `The shortest answer has ${best}.` : `It can be done in ${best}.`;
    // The timeline speaks for itself, unless it is bare.
    const detail = flawsOf(game, moves).length > 0 ? proof : `${proof} ${flawCount(game, moves)}`;
    return { title: `${made}: too long`, detail, tone: "warning" };
  }
  const detail = needsReview(game, moves)
    ? "Looking for a shorter answer…"
    : "No detour was found, but a shorter answer may exist.";
  return { title: `${made}: solved`, detail };
}

function flawCount(game: Game, moves: Moves): string {
  const flaws = flawsOf(game, moves);
  if (needsReview(game, moves)) return "Looking for wasted moves…";
  if (flaws.length === 0)
    return dimensionsOf(game.puzzle.shape).isLarge ? "No detour was found." : "No move was wasted.";
  return `${counted(flaws.length, flaws[0]?.isDetour ? "detour" : "wasted move")}.`;
}

/** One move after the moves `before` it, as the user wrote theirs. */
function inTheirWords({ game, settings }: State, before: Moves, tile: number): string {
  const dimensions = lookOf(game.puzzle);
  const cells = play(game.puzzle, before);
  if (game.reviewed !== "typed") return moveLabel(dimensions, cells, tile);
  const notation = notationIn(game, settings.typedNotation);
  if (notation !== "tiles") return spell(dimensions.shape, cells, [tile], notation);
  return `tile ${/\d/.test(game.typed) ? inTheirNumbers(String(tile), game.puzzle.pieces) : tileName(dimensions, tile)}`;
}

/** What happens next at a place on the timeline. */
export function commentAt(state: State, { played }: Typed, place: number, flaw?: Flaw): string {
  const before = played.slice(0, place);
  const tile = played[place];
  if (tile === undefined) return place === 0 ? "The starting board" : `The end, after ${counted(place)}`;
  const move = `Move ${place + 1} (${inTheirWords(state, before, tile)})`;
  if (!flaw) return move;
  if (flaw.isDetour) {
    const stretch = `Moves ${flaw.place + 1} to ${flaw.end}`;
    return flaw.better.length === 0
      ? `${stretch} end where they began`
      : `${stretch} can be done in ${flaw.better.length}`;
  }
  const [better] = flaw.better;
  return better ? `${move} is wasted: ${inTheirWords(state, before, better)} is better` : `${move} leaves the goal`;
}
