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

/** An answer may have thousands of moves, and Watch may ask for their steps thirty times a second. */
const knownSteps = new WeakMap<Moves, Step[]>();

export function progressOf(game: Game): Progress {
  const { puzzle } = game;
  const answer = shownAnswer(game);
  const moves = answerMoves(game) ?? [];
  const whole = knownSteps.get(moves) ?? stepsOf(puzzle.shape, play(puzzle, answer.origin), moves);
  knownSteps.set(moves, whole);
  const cells = play(puzzle, reached(answer));

  let done = 0;
  let made = answer.step;
  for (const step of whole) {
    if (made === 0) break;
    if (made < step.tiles.length) {
      const behind = { ...step, tiles: step.tiles.slice(0, made) };
      const ahead = { ...step, tiles: step.tiles.slice(made), gap: cells.indexOf(0) };
      return { cells, steps: whole.toSpliced(done, 1, behind, ahead), done: done + 1 };
    }
    made -= step.tiles.length;
    done += 1;
  }
  return { cells, steps: whole, done };
}

/** The number of moves in the first `count` steps, or in as many as there are. */
export function movesIn(steps: Step[], count: number): number {
  return steps.slice(0, Math.max(count, 0)).reduce((sum, { tiles }) => sum + tiles.length, 0);
}
