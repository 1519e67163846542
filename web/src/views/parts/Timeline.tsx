// A slider through some moves or steps, with any flaws marked on it.

import type { VNode } from "preact";

/** The moves from `place` up to `end`. */
export interface Span {
  place: number;
  end: number;
  tone: "wasted" | "illegal";
}

interface Props {
  label: string;
  length: number;
  place: number;
  spans?: Span[];
  onChange: (place: number) => void;
}

export function Timeline({ label, length, place, spans = [], onChange }: Props): VNode {
  const percent = (moves: number): string => `${(100 * moves) / Math.max(length, 1)}%`;
  return (
    <div class="timeline">
      <div class="track">
        <div class="made" style={{ width: percent(place) }} />
        {spans.map(({ place, end, tone }) => (
          <div class="span" data-tone={tone} style={{ left: percent(place), width: percent(end - place) }} />
        ))}
      </div>
      <input
        type="range"
        aria-label={label}
        min={0}
        max={length}
        value={place}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
