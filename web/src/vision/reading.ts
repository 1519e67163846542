// Reading a puzzle from its screenshot. All of this folder is pure functions of pixels, and this is the way in.
//
// `framing` finds the board, and `cutting` its cells. `numbers` reads those if it can. If not, they are a picture's:
// `gap` finds the empty one, and `assembly` places the others, by their `edges` and by `matching` any finished picture.
// Either way gives a `Guess`.

import { assembled } from "./assembly";
import { boardIn, cellsOf, piecesOf } from "./cutting";
import { edgeCosts } from "./edges";
import type { Corners, Frame } from "./frame";
import { guessFrame, snapped } from "./framing";
import { gapAmong } from "./gap";
import type { Guess, Layout, Pair } from "./layout";
import { finishedIn, mismatchesOf, thumbnailOf } from "./matching";
import { readNumbers } from "./numbers";
import type { Colours, Raster } from "./raster";

export type Kind = "numbers" | "picture";

/** What the user has said, which is then not guessed. */
export interface Given {
  frame?: Frame;
  kind?: Kind;
  /** The cell of a picture's gap. */
  gap?: number;
  /** The number that no tile has. In a picture it is that of the gap's place, from 1. */
  missing?: number;
  /** Where the finished picture is, in the picture that shows it. */
  finishedAt?: Corners;
}

export interface Reading {
  frame: Frame;
  /** Whether the frame is a poor guess, as in a picture that has no puzzle. */
  isFrameInDoubt: boolean;
  kind: Kind;
  layout: Layout;
  gap: number;
  /** The cells whose pieces may well belong elsewhere. */
  doubtful: number[];
  /** The pairs of cells that are likeliest to have been taken for each other, the likeliest first. */
  suspects: Pair[];
  /** Two cells whose pieces look the same, so that either order finishes the picture. */
  twins?: Pair;
  finishedAt?: Corners;
}

const SUSPECTS = 6;
/** Pieces look the same if no block of theirs differs by so many levels. */
const UNSEEN = 5;

/** `finished` shows the finished picture, and may be the screenshot itself. `board` is the puzzle, straightened. */
export function read(screenshot: Raster, given: Given = {}, finished?: Raster): { reading: Reading; board: Raster } {
  const rough = given.frame ? { frame: given.frame, isInDoubt: false } : guessFrame(screenshot);
  const frame = snapped(screenshot, rough.frame);
  const board = boardIn(screenshot, frame);
  const cells = cellsOf(board, frame);

  const numbers = given.kind === "picture" ? undefined : readNumbers(cells, given.missing);
  if (numbers && (numbers.areNumbers || given.kind)) {
    const isFrameInDoubt = rough.isInDoubt && !numbers.areNumbers;
    return { board, reading: { frame, isFrameInDoubt, kind: "numbers", ...shownOf(numbers) } };
  }

  const pieces = piecesOf(cells);
  const costs = edgeCosts(pieces, { width: board.width / frame.columns, height: board.height / frame.rows });
  const gap = given.gap ?? gapAmong(pieces, costs);
  const gapHome = given.missing && given.missing - 1;
  const others = pieces.filter((_, cell) => cell !== gap);
  const taken = finished === screenshot ? frame.corners : undefined;
  const finishedAt =
    finished && (given.finishedAt ?? finishedIn(finished, others, frame, board.width / board.height, taken));
  const mismatches = finished && finishedAt && mismatchesOf(pieces, gap, frame, finished, finishedAt);
  const guess = assembled(costs, frame, gap, { gapHome, mismatches });
  const alike = guess.swaps.filter(twinsAmong(pieces));
  const [twins] = alike;
  // A game may tell pieces apart that look the same.
  const doubts = shownOf({ ...guess, doubtful: [...guess.doubtful, ...alike.flat()] });
  return { board, reading: { frame, isFrameInDoubt: rough.isInDoubt, kind: "picture", ...doubts, twins, finishedAt } };
}

function shownOf({ layout, gap, doubtful, swaps }: Guess): Pick<Reading, "layout" | "gap" | "doubtful" | "suspects"> {
  return { layout, gap, doubtful: [...new Set(doubtful)], suspects: swaps.slice(0, SUSPECTS) };
}

function twinsAmong(pieces: Colours[]): (pair: Pair) => boolean {
  const thumbnails = pieces.map((piece) => thumbnailOf(piece, 16));
  return ([a, b]) =>
    thumbnails[a]?.every((value, block) => Math.abs(value - (thumbnails[b]?.[block] ?? 0)) < UNSEEN) ?? false;
}
