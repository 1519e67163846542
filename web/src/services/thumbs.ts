// A browser makes no click of a tap while another finger is on the screen. With busy hands one often is, so the
// buttons at the foot of the page get that click from here.

import { settle } from "./taps";

/** A touch that lasts longer is a resting finger. */
const LONGEST_TAP_MS = 500;

export function hearBothThumbs(): void {
  const downAt = new Map<number, number>();
  let isCrowded = false;

  addEventListener("touchstart", ({ touches, changedTouches, timeStamp }) => {
    isCrowded = touches.length > 1;
    for (const { identifier } of changedTouches) downAt.set(identifier, timeStamp);
  });
  const lift = (event: TouchEvent): void => {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const isBrief = event.timeStamp - (downAt.get(identifier) ?? 0) < LONGEST_TAP_MS;
      downAt.delete(identifier);
      const button = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".actions button");
      if (!isCrowded || !isBrief || !button?.contains(target as Node)) continue;
      // No browser may add a click of its own.
      event.preventDefault();
      button.click();
      if (!button.hasAttribute("data-repeats")) settle([button]);
    }
  };
  addEventListener("touchend", lift);
}
