// An answer as a hand makes it. Slides in one line are one step, since one push makes them all.

import { type Direction, directionOf } from "../geometry";
import { type Cells, type Dimensions, dimensionsOf, type Moves, play } from "../library";
import { answerMoves, shownAnswer } from "./answers";
import { type Game, reached } from "./game";

export interface Step {
  /** The tiles that slide, from the one beside the gap to the one that is pushed. */
  tiles: Moves;
  direction: Direction;
  /** The cell that the first of them slides into. */
  gap: number;
}

export function singleStep(dimensions: Dimensions, cells: Cells, tile: number): Step {
  return { tiles: [tile], direction: directionOf(dimensions, cells, tile), gap: cells.indexOf(0) };
}

function stepsOf(shape: string, start: Cells, moves: Moves): Step[] {
  const cells = [...start];
  const steps: Step[] = [];
  for (const tile of moves) {
    const step = singleStep(dimensionsOf(shape), cells, tile);
    const last = steps.at(-1);
    if (last?.direction === step.direction) last.tiles.push(tile);
    else steps.push(step);
    cells[cells.indexOf(tile)] = 0;
    cells[step.gap] = tile;
  }
  return steps;
}

/** The user's place among the steps of the answer on show. */
export interface Progress {
  cells: Cells;
  steps: Step[];
  /** The number of steps that are done. What is left of a step that is half made is a step by itself. */
  done: number;
}

export function progressOf(game: Game): Progress {
  const { puzzle } = game;
  const answer = shownAnswer(game);
  const moves = answerMoves(game) ?? [];
  const cells = play(puzzle, reached(answer));
  const behind = stepsOf(puzzle.shape, play(puzzle, answer.origin), moves.slice(0, answer.step));
  const ahead = stepsOf(puzzle.shape, cells, moves.slice(answer.step));
  return { cells, steps: [...behind, ...ahead], done: behind.length };
}

/** The number of moves in the first `count` steps, or in as many as there are. */
export function movesIn(steps: Step[], count: number): number {
  return steps.slice(0, Math.max(count, 0)).reduce((sum, { tiles }) => sum + tiles.length, 0);
}
