// What the searches on a puzzle have found, and what that says about any position of a game.
//
// An answer from one position serves every other, by way of the moves between them. So no move
// changes a bound by more than one, and no answer is lost when the player moves on.

import type { Depth, Moves } from "../library";
import { between, same, straightened } from "./moves";

/** An answer, and a lower bound on the length of any answer. */
export interface Bounds {
  lower: number;
  moves: Moves;
}

export interface Finding extends Bounds {
  /** Its position, as straightened moves from the start. */
  at: Moves;
  /** The depth of the search that has ended here, or "stopped" if the user has stopped it. */
  searched?: Depth | "stopped";
}

/** The number of recent findings that are kept, besides those that the screens depend on. */
const LATEST = 8;

export const isProved = (bounds?: Bounds): boolean => bounds !== undefined && bounds.lower === bounds.moves.length;

export function findingAt(findings: Finding[], position: Moves): Finding | undefined {
  const at = straightened(position);
  return findings.find((finding) => same(finding.at, at));
}

/** The bounds that a finding gives for another position, by way of the moves between the two. */
function carried(finding: Finding, position: Moves): Bounds {
  const way = between(position, finding.at);
  if (way.length === 0) return finding;
  return { lower: Math.max(finding.lower - way.length, 0), moves: straightened(way.concat(finding.moves)) };
}

/** Of two answers with one length the first stays, so that a hint does not waver. */
function better(a: Bounds, b: Bounds): Bounds {
  return { lower: Math.max(a.lower, b.lower), moves: b.moves.length < a.moves.length ? b.moves : a.moves };
}

/** The best that is known of a position. */
export function boundsAt(findings: Finding[], position: Moves): Bounds | undefined {
  return findings.length === 0 ? undefined : findings.map((finding) => carried(finding, position)).reduce(better);
}

/** Whether some answer passes through a position. Elsewhere, the best that is known is to go back. */
export function isOnAnAnswer(findings: Finding[], position: Moves): boolean {
  return findings.some(
    (finding) =>
      carried(finding, position).moves.length + between(position, finding.at).length === finding.moves.length,
  );
}

/** The findings with a new one. What is known of the `pinned` positions is never dropped. */
export function withBounds(findings: Finding[], position: Moves, found: Bounds, pinned: Moves[]): Finding[] {
  const earlier = findingAt(findings, position);
  const { lower, moves } = better(boundsAt(findings, position) ?? found, found);
  const latest = { ...earlier, at: straightened(position), lower, moves };
  const all = [latest, ...findings];
  const needed = new Set(pinned.flatMap((pin) => sourcesFor(all, pin)));
  // The earlier answer from here is longer, but may still be the best one for a position that it passes through.
  const recent = all.filter((finding) => finding !== earlier).slice(0, LATEST);
  return all.filter((finding) => recent.includes(finding) || needed.has(finding));
}

/** The findings that give a position its answer, its lower bound and the state of its search. */
function sourcesFor(findings: Finding[], position: Moves): (Finding | undefined)[] {
  const each = findings.map((finding) => carried(finding, position));
  const best = each.reduce(better);
  return [
    findings[each.findIndex(({ moves }) => moves === best.moves)],
    findings[each.findIndex(({ lower }) => lower === best.lower)],
    findingAt(findings, position),
  ];
}

export function withSearched(findings: Finding[], position: Moves, searched: Finding["searched"]): Finding[] {
  const here = findingAt(findings, position);
  return findings.map((finding) => (finding === here ? { ...finding, searched } : finding));
}

/** Whether a search of this depth may still add to what is known of a position. */
export function needsSearch(findings: Finding[], position: Moves, depth: Depth): boolean {
  const searched = findingAt(findings, position)?.searched;
  const isDone = searched === depth || searched === "full" || searched === "stopped";
  return !isDone && !isProved(boundsAt(findings, position));
}
