// A picture with a grid over it, whose four corners can be dragged.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Point, Size } from "../../geometry";
import type { StoredImage } from "../../pieces";
import { type Corners, type Frame, isConvex, projection } from "../../vision/frame";
import { range } from "../../vision/lists";
import { Stage } from "./Stage";
import { useImage } from "./useImage";

interface Props {
  image: StoredImage;
  frame: Frame;
  onChange: (corners: Corners) => void;
}

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];
const KEYS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** The room round the picture for a corner's handle, and how far a key moves one, in pixels. */
const [MARGIN, KEY_STEP] = [14, 3];
/** The magnifier's side in pixels, and how much it enlarges. */
const [LENS, ZOOM] = [104, 3];

export function FrameEditor(props: Props): VNode {
  return <Stage draw={(room) => <SizedEditor {...props} room={room} />} />;
}

function SizedEditor({ image, frame, onChange, room }: Props & { room: Size }): VNode {
  const address = useImage(image);
  /** The corner that is being dragged, and how far it is from the finger, so that it does not jump under it. */
  const [held, setHeld] = useState<{ index: number } & Point>();
  const scale = Math.min((room.width - 2 * MARGIN) / image.width, (room.height - 2 * MARGIN) / image.height);

  // A guessed corner may be outside the picture, but its handle must be in reach.
  const inside = ({ x, y }: Point): Point => ({
    x: Math.min(Math.max(x, 0), image.width),
    y: Math.min(Math.max(y, 0), image.height),
  });
  const move = (index: number, x: number, y: number): void => {
    const corners = frame.corners.with(index, inside({ x, y })) as Corners;
    if (isConvex(corners)) onChange(corners);
  };
  const handle = ({ x, y }: Point, index: number): VNode => (
    <button
      type="button"
      aria-label={`${CORNERS[index]} corner`}
      data-repeats
      style={{ left: `${x * scale}px`, top: `${y * scale}px` }}
      onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
        currentTarget.setPointerCapture(pointerId);
        setHeld({ index, x: x - clientX / scale, y: y - clientY / scale });
      }}
      onPointerMove={({ clientX, clientY }) =>
        held?.index === index && move(index, held.x + clientX / scale, held.y + clientY / scale)
      }
      onLostPointerCapture={() => setHeld(undefined)}
      // A swipe that the browser sees as a fling makes it drop the next tap.
      onTouchMove={(event) => event.preventDefault()}
      onKeyDown={({ key }) =>
        KEYS[key] && move(index, x + (KEYS[key].x * KEY_STEP) / scale, y + (KEYS[key].y * KEY_STEP) / scale)
      }
    />
  );
  const view = (left: number, top: number, width: number, height: number): VNode => (
    <svg viewBox={`${left} ${top} ${width} ${height}`} aria-hidden="true">
      <image href={address} width={image.width} height={image.height} />
      <path class="halo" d={gridOf(frame)} />
      <path d={gridOf(frame)} />
    </svg>
  );

  const dragged = held && frame.corners[held.index];
  const seen = LENS / ZOOM / scale;
  return (
    <div class="framing" style={{ width: `${image.width * scale}px`, height: `${image.height * scale}px` }}>
      {view(0, 0, image.width, image.height)}
      {frame.corners.map(inside).map(handle)}
      {dragged && (
        <div class="lens" data-side={dragged.x < image.width / 2 ? "right" : "left"} style={{ width: `${LENS}px` }}>
          {view(dragged.x - seen / 2, dragged.y - seen / 2, seen, seen)}
        </div>
      )}
    </div>
  );
}

/** The lines of a frame, as an SVG path. */
function gridOf({ corners, columns, rows }: Frame): string {
  const project = projection(corners);
  const line = (from: Point, to: Point): string => `M${from.x} ${from.y}L${to.x} ${to.y}`;
  const upright = range(columns + 1).map((column) => line(project(column / columns, 0), project(column / columns, 1)));
  const level = range(rows + 1).map((row) => line(project(0, row / rows), project(1, row / rows)));
  return [...upright, ...level].join("");
}
