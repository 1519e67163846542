// A tap lands on what the user was aiming at.

import { type Browser, expect, type Locator } from "@playwright/test";

import { tour } from "../tour";
import { HARDEST, link, test, THREE_AWAY, User } from "../user";

const GAP_MS = 150;
const REPEATING = /^(Next|Next flaw|Back|Undo|Redo)$/;

/** A user who notes how things stand before each tap, and whose finger may bounce. */
class Noting extends User {
  readonly notes: unknown[] = [];
  bounces = false;

  async tap(target: Locator) {
    await target.scrollIntoViewIfNeeded();
    await this.aimAt(target);
    await target.tap({ trial: true });
    const [name, isAnAction] = await target.evaluate((it) => [
      it.ariaLabel ?? it.textContent,
      it.matches(".actions *"),
    ]);
    this.notes.push({ before: name, ...(await this.standing()) });
    const { x, y } = await this.middleOf(target);
    const touching = (x: number) => Promise.all([this.touch("touchStart", { x, y }), this.touch("touchEnd")]);
    const first = touching(x);
    await new Promise((resume) => setTimeout(resume, GAP_MS));
    if (this.bounces && !(isAnAction && REPEATING.test(String(name)))) await touching(x + 3);
    await first;
  }

  /** All that a tap can change, without what depends on how far a search has got. */
  standing() {
    return this.page.evaluate(() => {
      const texts = (selector: string) => [...document.querySelectorAll(selector)].map((it) => it.textContent);
      // An image's key has the time in it.
      const stored = localStorage["slidebase.1"].replaceAll(/slidebase\.image\.\d+/g, "");
      const { game, shelf, entry, goalEntry, settings } = JSON.parse(stored);
      return {
        address: location.hash,
        shown: texts("dialog h2, .toast, label:has(:checked)"),
        made: game.answers.map(({ step }: { step: number }) => step),
        isWatching: texts(".actions button").includes("Pause"),
        isStopped: texts(".status button").includes("Improve"),
        saved: { shelf: shelf.length, place: game.place, entry, goalEntry, settings },
      };
    });
  }
}

async function notesOfTour(browser: Browser, bounces: boolean) {
  const page = await browser.newPage();
  const user = new Noting(page, await page.context().newCDPSession(page));
  user.bounces = bounces;
  await page.goto("./");
  await tour(user, async () => undefined);
  await page.close();
  return user.notes;
}

test("each double tap of the tour ends as one tap does", async ({ browser }) => {
  test.slow();
  const single = await notesOfTour(browser, false);
  expect(single.length).toBeGreaterThan(100);
  expect(await notesOfTour(browser, true)).toEqual(single);
});

test("Next and the tiles take taps as fast as they come", async ({ user, page }) => {
  const tapAll = async (...targets: Locator[]) => {
    await user.aimAt(targets[0]);
    for (const point of await Promise.all(targets.map((target) => user.middleOf(target)))) {
      await user.touch("touchStart", point);
      await user.touch("touchEnd");
    }
  };
  await page.goto(link("3x3", THREE_AWAY, "&tab=solve"));
  await expect(user.instruction).toBeVisible();
  await tapAll(user.button("Next"), user.button("Next"));
  await expect(user.instruction).toHaveText("Solved");
  await user.press("Play");
  await tapAll(user.cell(4), user.cell(3), user.cell(4), user.cell(3));
  await expect(user.title).toHaveText("4 moves");
  await user.press("Enter");
  await tapAll(user.cell(0), user.cell(1), user.cell(2));
  await expect(user.title).toHaveText("Where is 4?");
});

test("two thumbs whose taps overlap both count, in the order in which they came down", async ({ user, page }) => {
  await page.goto(link("3x3", THREE_AWAY));
  await user.expectBoard(THREE_AWAY);
  await user.aimAt(user.cell(6));
  const [left, right] = [
    { ...(await user.middleOf(user.cell(6))), id: 1 },
    { ...(await user.middleOf(user.cell(7))), id: 2 },
  ];
  await user.touch("touchStart", left);
  await user.touch("touchStart", left, right);
  await user.touch("touchEnd", right);
  await user.touch("touchEnd");
  await user.expectBoard("1 2 3/4 5 6/7 0 8");
});

test("Next takes a tap while another finger rests on the screen, and that finger presses nothing", async ({
  user,
  page,
}) => {
  await page.goto(link("3x3", THREE_AWAY, "&tab=solve"));
  await expect(user.instruction).toBeVisible();
  await user.aimAt(user.button("Next"));
  const resting = { ...(await user.middleOf(user.button("More"))), id: 1 };
  const tapping = { ...(await user.middleOf(user.button("Next"))), id: 2 };
  await user.touch("touchStart", resting);
  await page.waitForTimeout(600);
  await Promise.all([user.touch("touchStart", resting, tapping), user.touch("touchEnd", tapping)]);
  await user.touch("touchEnd");
  await expect(user.instruction).toHaveText("Push 2 tiles left");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("Cancel and Start keep their places to themselves", async ({ user, page }) => {
  await page.goto(link("4x4", HARDEST, "&tab=solve"));
  const [cancel, start] = [await user.middleOf(user.button("Cancel")), await user.middleOf(user.button("Start"))];
  await user.press("More", "Row by row", /^The answer now/);
  await user.aimAt(user.button("Use shorter"));
  expect(await user.middleOf(user.button("Cancel"))).toEqual(cancel);
  expect(await page.evaluate(({ x, y }) => document.elementFromPoint(x, y)?.closest("button"), start)).toBeNull();
});

test("Back closes a sheet and does no more, and a closed sheet costs no Back", async ({ user, page }) => {
  await user.press("Check", "Type");
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(user.title).toHaveText("No moves yet");
  await user.press("Menu", "Close", "Type", "Close");
  await page.goBack();
  await expect(user.title).toHaveText("Put the tiles in order");
});

test("a sheet changes nothing until its main button is pressed", async ({ user, page }) => {
  const stored = () => page.evaluate(() => ({ ...JSON.parse(localStorage["slidebase.1"]), actedAt: 0 }));
  const tryOut = async (sheet: string | RegExp, choice: string | RegExp) => {
    const before = await stored();
    await user.press(sheet);
    await user.choose(choice);
    await user.press("Close");
    expect(await stored(), String(sheet)).toEqual(before);
  };
  await user.paste(THREE_AWAY);
  await tryOut(/Size/, "5×5");
  await tryOut("Goal", "Spiral");
  await user.press("Done");
  await expect(user.instruction).toBeVisible();
  await tryOut("Steps", "10");
  await tryOut("More", /gap goes/);
  await user.press("Check");
  await tryOut("Type", /gap goes/);
  await user.press("Play");
  await tryOut("New", "5×5");
});
