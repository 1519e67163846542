// Where a board is in a screenshot or a photograph.

import type { Point, Size } from "../geometry";

/** Clockwise from the top left, in pixels. */
export type Corners = [Point, Point, Point, Point];

export interface Grid {
  columns: number;
  rows: number;
}

export interface Frame extends Grid {
  corners: Corners;
}

/** An upright rectangle. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const boxOf = ({ width, height }: Size): Box => ({ left: 0, top: 0, right: width, bottom: height });
export const sizeOf = ({ left, top, right, bottom }: Box): Size => ({ width: right - left, height: bottom - top });

export function cornersOf({ left, top, right, bottom }: Box): Corners {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}

/** The perspective map from the unit square to the corners (Heckbert, 1989). */
export function projection([a, b, c, d]: Corners): (across: number, down: number) => Point {
  const bend = { x: a.x - b.x + c.x - d.x, y: a.y - b.y + c.y - d.y };
  const determinant = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
  const acrossDepth = (bend.x * (d.y - c.y) - (d.x - c.x) * bend.y) / determinant;
  const downDepth = ((b.x - c.x) * bend.y - bend.x * (b.y - c.y)) / determinant;
  return (across, down) => {
    const toB = across * (1 + acrossDepth);
    const toD = down * (1 + downDepth);
    const toA = 1 - across - down;
    const depth = toA + toB + toD;
    return { x: (toA * a.x + toB * b.x + toD * d.x) / depth, y: (toA * a.y + toB * b.y + toD * d.y) / depth };
  };
}

/** Takes corners from a straightened view of some `size` back to the picture, in which the view has its own. */
export function projected(corners: Corners, size: Size, view: Corners): Corners {
  const project = projection(view);
  return corners.map(({ x, y }) => project(x / size.width, y / size.height)) as Corners;
}

/** The mean lengths of opposite sides. */
export function extentOf([a, b, c, d]: Corners): Size {
  const length = (from: Point, to: Point): number => Math.hypot(to.x - from.x, to.y - from.y);
  return { width: (length(a, b) + length(d, c)) / 2, height: (length(a, d) + length(b, c)) / 2 };
}

/** Whether the corners go clockwise round a shape with no dent, as those of any rectangle that is seen do. */
export function isConvex(corners: Corners): boolean {
  return corners.every((here, index) => {
    const [before = here, next = here] = [corners.at(index - 1), corners.at(index - 3)];
    return (here.x - before.x) * (next.y - here.y) > (here.y - before.y) * (next.x - here.x);
  });
}
