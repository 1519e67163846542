// Saying why a board is unsolvable, and offering the ways out.

import { button, element } from "./dom";
import { goalLabel, namedGoal, type Page, tileName } from "./game";
import { obstacle } from "./library";

export function showObstacle(page: Page): void {
  const { box, start, goal } = page.game;
  const found = obstacle(box, start, goal);
  element("obstacle").hidden = !found;
  if (!found) return;
  const [a = 0, b = 0] = start.filter(Boolean).slice(-2);
  const swapped = start.map((tile): number => (tile === a ? b : tile === b ? a : tile));
  element("obstacle-reason").textContent = `This board cannot reach the goal. ${found.reason}`;
  element("obstacle-cures").replaceChildren(
    button(`Swap ${tileName(box, a)} and ${tileName(box, b)}`, (): void => page.change({ start: swapped, moves: [] })),
    ...found.reachable.map((name): HTMLElement =>
      button(`Take the goal “${goalLabel(name)}”`, (): void => page.change({ goal: namedGoal(box, name), moves: [] })),
    ),
  );
}
