// Taps and drags on the board. The touched tile, and those between it and the gap, follow the finger.

import type { HTMLAttributes } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Point } from "../../geometry";
import type { Moves } from "../../library";

/** A finger that strays less than this has tapped. */
const TAP_PIXELS = 10;
/** A drag counts once it has gone this share of a cell, or `DRAG_PIXELS`. */
const DRAG_SHARE = 0.35;
const DRAG_PIXELS = 22;

/** Tiles that are held away from their cells. */
export interface Drag extends Point {
  tiles: Moves;
}

interface Touch {
  pointer: number;
  cell: number;
  from: Point;
  /** How far the finger has gone from there. */
  moved: Point;
  tiles: Moves;
  /** The offset by which each of the tiles would move. */
  step: Point;
  hasStrayed: boolean;
}

interface Touchable {
  /** The tiles that a cell would push, from the one beside the gap. */
  pushedFrom: (cell: number) => Moves;
  /** Where a tile is, or with 0 the gap. */
  cornerOf: (tile: number) => Point;
  /** Gets the cell of a tap, or of a drag that counts. */
  onPush: (cell: number) => void;
  /** With it, a drag may go any way, and this gets how far it went. */
  onDrop?: (moved: Point) => void;
}

export interface Gestures {
  drag?: Drag;
  /** For the element that holds a button for each cell. */
  handlers: HTMLAttributes<HTMLDivElement>;
}

const pointOf = ({ clientX, clientY }: PointerEvent): Point => ({ x: clientX, y: clientY });
const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
const lengthOf = ({ x, y }: Point): number => Math.hypot(x, y);

/** How much of its step a touch has made, from 0 to 1. */
function shareOf({ moved, step }: Touch): number {
  const share = (moved.x * step.x + moved.y * step.y) / lengthOf(step) ** 2 || 0;
  return Math.min(Math.max(share, 0), 1);
}

const cellOf = ({ target }: Event): number | undefined =>
  target instanceof HTMLButtonElement ? Number(target.value) : undefined;

function counts(touch: Touch): boolean {
  const share = shareOf(touch);
  return !touch.hasStrayed || share >= DRAG_SHARE || share * lengthOf(touch.step) >= DRAG_PIXELS;
}

export function useGestures(touchable: Touchable): Gestures {
  const [drag, setDrag] = useState<Drag>();
  const touch = useRef<Touch | undefined>(undefined);
  /** The board as it is now, which a push changes in the middle of an event. */
  const board = useRef(touchable);
  board.current = touchable;
  /** Whether a pointer's gesture has begun, so that the click which follows it is not taken for a second tap. */
  const awaitsClick = useRef(false);

  function release(): void {
    touch.current = undefined;
    setDrag(undefined);
  }

  function finish(): void {
    const held = touch.current;
    release();
    const { onPush, onDrop } = board.current;
    if (held?.hasStrayed && onDrop) onDrop(held.moved);
    else if (held && counts(held)) onPush(held.cell);
  }

  const handlers: Gestures["handlers"] = {
    onPointerDown(event) {
      const cell = cellOf(event);
      if (cell === undefined || event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      // A second thumb ends the gesture of the first, so that both count, in the order in which they came down.
      finish();
      const { pushedFrom, cornerOf } = board.current;
      const tiles = pushedFrom(cell);
      const step = minus(cornerOf(0), cornerOf(tiles[0] ?? 0));
      const moved = { x: 0, y: 0 };
      touch.current = { pointer: event.pointerId, cell, from: pointOf(event), moved, tiles, step, hasStrayed: false };
      awaitsClick.current = true;
    },
    onPointerMove(event) {
      const held = touch.current;
      if (held?.pointer !== event.pointerId) return;
      held.moved = minus(pointOf(event), held.from);
      held.hasStrayed ||= lengthOf(held.moved) > TAP_PIXELS;
      const share = shareOf(held);
      const along = { x: share * held.step.x, y: share * held.step.y };
      setDrag({ tiles: held.tiles, ...(held.hasStrayed && board.current.onDrop ? held.moved : along) });
    },
    onPointerUp(event) {
      if (touch.current?.pointer === event.pointerId) finish();
    },
    onPointerCancel: release,
    // A swipe that the browser sees as a fling makes it drop the next tap.
    onTouchMove: (event) => event.preventDefault(),
    // From the keyboard or a screen reader. A key's click has no detail.
    onClick(event) {
      const cell = cellOf(event);
      if (cell !== undefined && (event.detail === 0 || !awaitsClick.current)) touchable.onPush(cell);
      awaitsClick.current = false;
    },
  };
  return { drag, handlers };
}
