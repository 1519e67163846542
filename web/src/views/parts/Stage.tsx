// The room that the rest of a screen leaves for the board.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Size } from "./boardLayout";

/** `draw` is called once the room has been measured, and whenever it changes. */
export function Stage({ draw }: { draw: (room: Size) => VNode }): VNode {
  const stage = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>();
  useLayoutEffect(() => {
    // A large board is drawn in a task of its own, so that neither it nor the rest of the screen takes long.
    const observer = new ResizeObserver(([entry]) => setTimeout(setRoom, 0, entry?.contentRect));
    if (stage.current) observer.observe(stage.current);
    return (): void => observer.disconnect();
  }, []);
  return (
    <div class="stage" ref={stage}>
      {room && draw(room)}
    </div>
  );
}
