// Goals, by their names and across boxes.

import { boxOf, type Cells } from "../library";
import { same } from "./moves";

/** A box and a goal in it. */
export interface Target {
  shape: string;
  goal: Cells;
}

export function goalName({ shape, goal }: Target): string | undefined {
  return boxOf(shape).goals.find(({ cells }) => same(cells, goal))?.name;
}

export const usualGoal = (shape: string): Cells => boxOf(shape).goals[0]?.cells ?? [];
export const isUsual = ({ shape, goal }: Target): boolean => same(goal, usualGoal(shape));

/** The like of a goal in another box: the one with its name, or else the usual one. */
export function goalIn(shape: string, target: Target): Cells {
  if (shape === target.shape) return target.goal;
  return boxOf(shape).goals.find(({ name }) => name === goalName(target))?.cells ?? usualGoal(shape);
}
