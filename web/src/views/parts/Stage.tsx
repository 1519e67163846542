// The room that the rest of a screen leaves for the board.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Size } from "../../geometry";
import { Fitted } from "./Fitted";

/** `draw` is called once the room has been measured, and whenever it changes. */
export function Stage({ draw, caption }: { draw: (room: Size) => VNode; caption?: string }): VNode {
  const stage = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>();
  useLayoutEffect(() => {
    // A large board is drawn in a task of its own, so that neither it nor the rest of the screen takes long.
    const observer = new ResizeObserver(([entry]) => setTimeout(setRoom, 0, entry?.contentRect));
    if (stage.current) observer.observe(stage.current);
    return (): void => observer.disconnect();
  }, []);
  return (
    <div class="stage">
      <div class="room" ref={stage}>
        {room && draw(room)}
      </div>
      {caption && <Fitted class="caption" text={caption} />}
    </div>
  );
}
