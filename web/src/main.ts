// The page: one game, four screens on it, and the address that holds it.

import { listen } from "./board";
import { checkScreen } from "./check";
import { complain, copy, element, onClick } from "./dom";
import { fromAddress, type Game, type Page, type Screen, type Tab, TABS, toAddress, welcome } from "./game";
import { cancelJob } from "./jobs";
import { load } from "./library";
import { showObstacle } from "./obstacle";
import { playScreen } from "./play";
import { setupScreen } from "./setup";
import { solveScreen } from "./solve";

function start(): void {
  let game = welcome();
  const page: Page = {
    get game(): Game {
      return game;
    },
    change(parts): void {
      const next = { ...game, ...parts };
      const isNew = next.start !== game.start || next.goal !== game.goal;
      try {
        history[isNew ? "pushState" : "replaceState"](null, "", toAddress(next));
      } catch {
        // Safari refuses so many changes in a short time, and the next one catches up.
      }
      show(next);
    },
  };
  const [play, solve] = [playScreen(page), solveScreen(page)];
  const screens: Record<Tab, Screen> = { setup: setupScreen(page), play, solve, check: checkScreen(page) };
  const tabs = [...element("tabs").querySelectorAll("button")];

  function show(next: Game): void {
    if (next.tab !== game.tab || next.start !== game.start || next.goal !== game.goal) {
      cancelJob();
      screens[game.tab].leave?.();
    }
    game = next;
    complain();
    showObstacle(page);
    for (const tab of TABS) element(tab).hidden = tab !== game.tab;
    for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.tab === game.tab);
    screens[game.tab].show();
  }

  function followAddress(): void {
    try {
      show(fromAddress(location.hash));
    } catch (error) {
      show(welcome());
      complain(error, "this link is broken, so here is another board: ");
    }
  }

  for (const tab of tabs) tab.onclick = (): void => page.change({ tab: tab.dataset.tab as Tab });
  onClick("share", (): unknown => copy(new URL(toAddress(game), location.href).href, "share"));
  listen(
    (cell): void => screens[game.tab].tap?.(cell),
    (way): boolean => {
      const screen = game.tab === "play" ? play : game.tab === "solve" ? solve : undefined;
      const isUsed = screen !== undefined && (way[2] === 0 || game.box.depth > 1);
      if (isUsed) screen.push(way);
      return isUsed;
    },
  );
  addEventListener("hashchange", followAddress);
  followAddress();
}

load().then(start, (error: unknown): void => complain(error, "this browser could not start the solver: "));
