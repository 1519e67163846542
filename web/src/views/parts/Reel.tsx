// A row of chips that keeps the current one in view: the steps of an answer, or the tiles to enter.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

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
  /** The part of the row that lies before the current chip, from 0 to 1. */
  before: number;
  onPress: (key: number) => void;
}

export function Reel({ label, chips, current, before, onPress }: Props): VNode {
  const list = useRef<HTMLOListElement>(null);
  const marked = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const [reel, chip] = [list.current, marked.current];
    if (!reel || !chip) return;
    reel.scrollLeft = chip.offsetLeft - (reel.clientWidth - chip.offsetWidth) * before;
    reel.scrollTop = chip.offsetTop - (reel.clientHeight - chip.offsetHeight) * before;
  }, [current, chips[0]?.key, chips.length]);
  const tabStop = current ?? chips[0]?.key;
  return (
    <ol class="reel" aria-label={label} ref={list}>
      {chips.map(({ key, content, label, isDone }) => (
        <li key={key} ref={key === current ? marked : undefined}>
          <button
            type="button"
            class={isDone ? "done" : undefined}
            aria-current={key === current}
            tabIndex={key === tabStop ? 0 : -1}
            onClick={() => onPress(key)}
          >
            <div class="unseen">{label}</div>
            <div class="chip" aria-hidden="true">
              {content}
            </div>
          </button>
        </li>
      ))}
    </ol>
  );
}
