// A row of chips that keeps the current one in view: the moves of an answer, or the tiles to enter.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

export interface Chip {
  key: number;
  content: ComponentChildren;
  label: string;
  isDone: boolean;
}

interface Props {
  label: string;
  chips: Chip[];
  current?: number;
  onPress: (key: number) => void;
}

export function Reel({ label, chips, current, onPress }: Props): VNode {
  const list = useRef<HTMLOListElement>(null);
  const marked = useRef<HTMLLIElement>(null);
  useEffect(() => {
    const [reel, chip] = [list.current, marked.current];
    if (!reel || !chip) return;
    reel.scrollLeft = chip.offsetLeft - (reel.clientWidth - chip.offsetWidth) / 2;
    reel.scrollTop = chip.offsetTop - (reel.clientHeight - chip.offsetHeight) / 2;
  }, [current, chips[0]?.key, chips.length]);
  const tabStop = current ?? chips[0]?.key;
  return (
    <ol class="reel" aria-label={label} ref={list}>
      {chips.map(({ key, content, label, isDone }) => (
        <li key={key} ref={key === current ? marked : undefined}>
          <button
            type="button"
            class={isDone ? "done" : undefined}
            aria-label={label}
            aria-current={key === current}
            tabIndex={key === tabStop ? 0 : -1}
            onClick={() => onPress(key)}
          >
            {content}
          </button>
        </li>
      ))}
    </ol>
  );
}
