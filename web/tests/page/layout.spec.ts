// One screen that never scrolls. The tour also leaves a picture of every state in test-results/screens.

import { createRequire } from "node:module";

import { expect, type Page } from "@playwright/test";

import { sample } from "../command";
import { tour } from "../tour";
import { HARDEST, link, test } from "../user";

const SIZES = [
  { width: 360, height: 550 },
  { width: 320, height: 500 },
  { width: 740, height: 340 },
  { width: 1280, height: 800 },
];

/** All that scrolls, is out of view, is cut off or is too small to press. */
async function misfits(page: Page) {
  await page.locator(".board").waitFor();
  await expect(page.locator("dialog:not([open])")).toHaveCount(0);
  return page.evaluate(async () => {
    // Words are fitted before the next painting, and the board takes its new size in a task after that.
    const painting = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    await painting();
    await painting();
    const found: string[] = [];
    const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
    const overflows = (it: Element) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1;
    for (const it of all("html, body, .app, .fitted, .line, .status button, .actions button, .reel button")) {
      if (overflows(it)) found.push(`overflows: ${it.className} ${it.textContent.slice(0, 60)}`);
    }
    for (const it of all(".fitted > div")) {
      if (parseFloat(getComputedStyle(it).fontSize) < 10) found.push(`too small to read: ${it.textContent}`);
    }
    for (const it of all(".board, .strip, nav button, .status button, .actions button, .footer button")) {
      const { left, top, right, bottom } = it.getBoundingClientRect();
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight)
        found.push(`out of view: ${it.textContent}`);
    }
    for (const it of all("button:not(.cells *), select, input:not([role=switch]), label.row")) {
      if (Math.min(it.offsetWidth, it.offsetHeight) < 44) found.push(`too small: ${it.outerHTML}`);
    }
    const [stage, board] = all(".room, .board").map((it) => it.getBoundingClientRect());
    if (board.width > stage.width + 1 || board.height > stage.height + 1) found.push("the board covers its neighbours");
    return found;
  });
}

for (const viewport of SIZES) {
  const size = `${viewport.width}x${viewport.height}`;
  test.describe(size, () => {
    test.use({ viewport, isMobile: viewport.width < 1000, contextOptions: { reducedMotion: "reduce" } });

    test("every state fits, in both themes, and passes the accessibility scan", async ({ user, page }) => {
      test.slow();
      await page.evaluate(createRequire(import.meta.url)("axe-core").source);
      let count = 0;
      await tour(user, async (name) => {
        expect.soft(await misfits(page), name).toEqual([]);
        count += 1;
        for (const colorScheme of ["light", "dark"] as const) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: `test-results/screens/${size}-${colorScheme}-${100 + count}-${name}.png` });
          // The scan is slow, and the other sizes have the same elements.
          if (viewport !== SIZES[0]) continue;
          const scan = "axe.run().then(({ violations }) => violations.map(({ id, nodes }) => [id, nodes[0].html]))";
          expect.soft(await page.evaluate(scan), `${name}, ${colorScheme}`).toEqual([]);
        }
      });
    });

    test("every screen fits the extreme shapes", async ({ user, page }) => {
      for (const shape of ["2x2", "2x10", "10x2", "10x10", "3x2x2"]) {
        await page.goto(link(shape, sample(shape)[0]));
        await user.press("Solve");
        await user.length();
        for (const tab of ["Solve", "Check", "Play"]) {
          await user.press(tab);
          expect(await misfits(page), `${tab} on ${shape}`).toEqual([]);
        }
      }
    });
  });
}

test("nothing jumps when progress, a hint or a message appears", async ({ user, page }) => {
  const places = () =>
    page.locator(".board, .actions").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  await expect(user.title).toBeVisible();
  const inPlay = await places();
  await user.press("Hints");
  await expect(user.instruction).toBeVisible();
  await page.goto("./#broken");
  await expect(page.getByRole("alert")).toContainText("link is broken");
  expect(await places()).toEqual(inPlay);

  await user.enter(HARDEST);
  await expect(page.getByRole("progressbar")).toBeVisible();
  const whileSearching = await places();
  await user.press("Cancel");
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await places()).toEqual(whileSearching);
});

test("a first visit shows a puzzle to play, and the ways to enter one's own", async ({ user, page }) => {
  await expect(user.detail).toHaveText("4×4 · Easy · 10 moves to go");
  await expect(user.button("Tap it in")).toBeInViewport();
  await user.press("Paste it");
  await expect(page.getByRole("textbox")).toBeFocused();
});
