// One of the user's own tiles, drawn small.

import type { VNode } from "preact";

import { placeOf } from "../../geometry";
import type { Look } from "../../pieces";
import { useImage } from "./useImage";

/** It fills its room, or `side` units of a drawing that it is part of. With no pieces to show, it is nothing. */
export function Piece({ look, tile, side }: { look: Look; tile: number; side?: number }): VNode | null {
  const address = useImage(look.pieces?.image);
  if (!look.pieces) return null;
  const [column, row] = placeOf(look, look.pieces.cells.indexOf(tile));
  return (
    <svg
      class={side ? undefined : "piece"}
      width={side}
      height={side}
      viewBox={`${column} ${row} 1 1`}
      aria-hidden="true"
    >
      <image href={address} width={look.width} height={look.height} preserveAspectRatio="none" />
    </svg>
  );
}
