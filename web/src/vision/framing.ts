// Finding a board's frame: in a whole picture, or exactly where a rough one is known.

import type { Size } from "../geometry";
import { boxOf, type Corners, cornersOf, extentOf, type Frame, projected } from "./frame";
import { type Axis, bestLattice } from "./lattice";
import { type Lean, leanOf, linesIn } from "./lines";
import { coloursOf, mapColours, type Plane, type Raster, straightened, transposed } from "./raster";

/** A picture is searched at about so many pixels. */
const PIXELS = 300_000;
/** The most that lines may lean in a photograph, and against a frame that is already near. */
const [PHOTO_LEAN, ROUGH_LEAN] = [0.32, 0.08];
/** The share of a cell by which a rough frame's side may be moved. */
const SNAP = 0.25;
/** A slanted grid must score so many times as high as an upright one, since most pictures are screenshots. */
const FOR_SLANT = 1.1;

/** A grid with less clarity may well be chance. */
const CLEAR = 0.42;

type Allows = (axis: Axis, direction: number, length: number) => boolean;

interface Framed {
  frame: Frame;
  score: number;
  clarity: number;
}

/** In a picture with no grid at all, the guess is a square in its middle. */
export function guessFrame(picture: Raster): { frame: Frame; isInDoubt: boolean } {
  const found = bestFrame(picture, cornersOf(boxOf(picture)), PHOTO_LEAN, () => true);
  if (found) return { frame: found.frame, isInDoubt: found.clarity < CLEAR };
  const [x, y, half] = [picture.width / 2, picture.height / 2, 0.4 * Math.min(picture.width, picture.height)];
  const corners = cornersOf({ left: x - half, top: y - half, right: x + half, bottom: y + half });
  return { frame: { corners, columns: 4, rows: 4 }, isInDoubt: true };
}

/** Moves the corners onto the lines near them. With no such lines, they stay. */
export function snapped(picture: Raster, frame: Frame): Frame {
  const { columns, rows } = frame;
  const MARGIN = 0.4;
  const withMargin = cornersOf({ left: -MARGIN, top: -MARGIN, right: columns + MARGIN, bottom: rows + MARGIN });
  const view = projected(withMargin, { width: columns, height: rows }, frame.corners);
  const isNear: Allows = ({ start, end, count }, direction, length) => {
    const pitch = length / (count + 2 * MARGIN);
    const moved = Math.max(Math.abs(start / pitch - MARGIN), Math.abs((length - end) / pitch - MARGIN));
    return count === [columns, rows][direction] && moved < SNAP;
  };
  return bestFrame(picture, view, ROUGH_LEAN, isNear)?.frame ?? frame;
}

/** The best grid within a view of the picture, as that is or with the lean of its lines taken out. */
function bestFrame(picture: Raster, view: Corners, reach: number, allows: Allows): Framed | undefined {
  const { width, height } = extentOf(view);
  const scale = Math.min(Math.sqrt(PIXELS / (width * height)), 1);
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };

  const search = (view: Corners): { lines: [Plane, Plane]; framed?: Framed } => {
    const colours = coloursOf(straightened(picture, view, size));
    const lines: [Plane, Plane] = [linesIn(colours), linesIn(mapColours(colours, transposed))];
    const found = bestLattice(lines, (axis, direction) => allows(axis, direction, lines[direction]?.width ?? 0));
    if (!found || found.score <= 0) return { lines };
    const [across, down] = found.lattice;
    const box = { left: across.start, top: down.start, right: across.end, bottom: down.end };
    const frame = { corners: projected(cornersOf(box), size, view), columns: across.count, rows: down.count };
    return { lines, framed: { ...found, frame } };
  };

  const upright = search(view);
  const along = alongLeans(leanOf(upright.lines[0], reach), leanOf(upright.lines[1], reach), size);
  if (!along) return upright.framed;
  const slanted = search(projected(along, size, view)).framed;
  return slanted && slanted.score > FOR_SLANT * (upright.framed?.score ?? 0) ? slanted : upright.framed;
}

/** The corners of a view whose sides lean as the lines do, unless that moves none by a pixel. */
function alongLeans(upright: Lean, level: Lean, { width, height }: Size): Corners | undefined {
  let moved = 0;
  const corners = cornersOf({ left: -0.5, top: -0.5, right: 0.5, bottom: 0.5 }).map((corner) => {
    // The corner is where two sides cross: x = corner.x + y * xPerY, and y = corner.y + x * yPerX.
    const xPerY = upright.tilt + upright.spread * corner.x;
    const yPerX = level.tilt + level.spread * corner.y;
    const x = (corner.x + corner.y * xPerY) / (1 - xPerY * yPerX);
    const y = corner.y + x * yPerX;
    moved = Math.max(moved, Math.abs(x - corner.x) * width, Math.abs(y - corner.y) * height);
    return { x: (x + 0.5) * width, y: (y + 0.5) * height };
  });
  return moved < 1 ? undefined : (corners as Corners);
}
