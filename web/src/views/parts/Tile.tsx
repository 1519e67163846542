// One tile of the board.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { Icon, type IconName } from "./Icon";

export type Tone = "next" | "chosen" | "better" | "wasted" | "illegal" | "movable" | "doubtful";

interface Props {
  name: string;
  x: number;
  y: number;
  /** The style of its face: a colour or a part of a picture, and its delay in the wave of a win. */
  look: string;
  isHeld: boolean;
  tone?: Tone;
  badge?: IconName;
}

function drawn({ name, x, y, look, isHeld, tone, badge }: Props): VNode {
  // A tile that merely can move has an outline, and keeps its colour.
  const classes = ["tile", isHeld && "held", tone && tone !== "movable" && "marked"];
  return (
    <div class={classes.filter(Boolean).join(" ")} data-tone={tone} style={`translate: ${x}px ${y}px`}>
      <div class="face" style={look}>
        {name && <span>{name}</span>}
      </div>
      {badge && (
        <div class="badge" data-direction={badge}>
          <Icon name={badge} />
        </div>
      )}
    </div>
  );
}

/** A move changes a few of up to 99 tiles, and only those are drawn again. */
export function Tile(props: Props): VNode {
  return useMemo(() => drawn(props), Object.values(props));
}
