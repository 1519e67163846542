// Words in a room of a fixed size. They shrink to fit it, since a cut could change their meaning.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  text: string;
  /** The text with its markup, if it has any. Its sizes must be in `em`. */
  children?: ComponentChildren;
  class?: string;
}

function fit(room: HTMLElement, words: HTMLElement): void {
  for (let percent = 100; percent >= 50; percent -= 5) {
    words.style.fontSize = `${percent}%`;
    if (words.scrollWidth <= room.clientWidth && words.offsetHeight <= room.clientHeight) return;
  }
}

export function Fitted({ text, children = text, ...rest }: Props): VNode {
  const room = useRef<HTMLDivElement>(null);
  const words = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // A new observer reports once before the next painting, and then at each change of size.
    const observer = new ResizeObserver(() => room.current && words.current && fit(room.current, words.current));
    if (room.current) observer.observe(room.current);
    return (): void => observer.disconnect();
  }, [text]);
  return (
    <div class={`fitted ${rest.class ?? ""}`} ref={room}>
      <div ref={words}>{children}</div>
    </div>
  );
}
