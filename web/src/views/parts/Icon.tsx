// The page's icons, each a path in a square of 24.

import type { VNode } from "preact";

const PATHS = {
  left: "M19 12H5m6-6-6 6 6 6",
  right: "M5 12h14m-6-6 6 6-6 6",
  up: "M12 19V5m-6 6 6-6 6 6",
  down: "M12 5v14m-6-6 6 6 6-6",
  in: "M12 3v11m-4-4 4 4 4-4M4 15l8 5 8-5",
  out: "M12 14V3M8 7l4-4 4 4M4 15l8 5 8-5",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "m15 5 5 5-5 5m5-5H9a4.5 4.5 0 0 0 0 9h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  hint: "M10 21h4m-5-4v-2a6.2 6.2 0 1 1 6 0v2z",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4m-3-3 3 3-3 3m0 4 3 3-3 3",
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  play: "M7 4.5v15L19 12z",
  pause: "M8 5v14m8-14v14",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  steps: "M3 19h6v-5h6V9h6V4",
  voice: "M4 10v4h3l5 4V6l-5 4zm12-1a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12",
  search: "M10.5 4a6.5 6.5 0 1 0 .01 0zm5 11.5L20 20",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8zm1 9h6m-6 4h4",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "m6 6 12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  link: "M9 15l6-6m-4-3 1.5-1.5a4.9 4.9 0 0 1 7 7L18 13m-5 5-1.5 1.5a4.9 4.9 0 0 1-7-7L6 11",
  camera: "M3 8h4l2-3h6l2 3h4v12H3zm9 2a3.5 3.5 0 1 0 .01 0z",
  frame: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  picture: "M3 5h18v14H3zm0 11 5-5 5 5 3-3 5 5M16 9h.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
