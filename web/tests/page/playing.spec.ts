// Playing by finger and by keyboard.

import { expect } from "@playwright/test";

import { sample } from "../command";
import { test, THREE_AWAY } from "../user";

test.describe("three moves from the goal", () => {
  test.beforeEach(async ({ user }) => {
    await user.enter(THREE_AWAY);
    await user.press("Play");
  });

  test("a row follows the finger, and undo takes all of it back", async ({ user }) => {
    const lefts = () =>
      Promise.all([5, 6, 3].map(async (tile) => Math.round((await user.middleOf(user.tile(tile))).x)));
    const [five, six, three] = await lefts();
    await user.drag(5, -48, 5);
    await expect.poll(lefts).toEqual([five - 48, six - 48, three]);
    await user.touch("touchEnd");
    await user.expectBoard("1 2 3/5 6 0/4 7 8");
    await expect(user.title).toHaveText("2 moves");
    await user.press("Undo");
    await user.expectBoard(THREE_AWAY);
  });

  test("only a touched tile moves, and only towards the gap", async ({ user }) => {
    await user.swipe(8, -80, 0);
    await user.swipe(4, 60, 0);
    await user.drag(4, -60, 0);
    await user.touch("touchMove", await user.middleOf(user.cell(4)));
    await user.touch("touchEnd");
    await user.tapTiles(4);
    await user.expectBoard("1 2 3/4 5 6/0 7 8");
    await expect(user.title).toHaveText("1 move");
  });

  test("a tap just after a swipe counts, on a tile and on a button", async ({ user }) => {
    for (const [target, board] of [
      [user.cell(7), "1 2 3/4 5 6/7 0 8"],
      [user.button("Undo"), THREE_AWAY],
    ] as const) {
      await user.aimAt(target);
      const point = await user.middleOf(target);
      await user.swipe(6, 0, -120);
      await user.touch("touchStart", point);
      await user.touch("touchEnd");
      await user.expectBoard(board);
      if (board !== THREE_AWAY) await user.press("Restart");
    }
  });

  test("a restart can be undone", async ({ user }) => {
    await user.tapTiles(6, 3);
    await user.press("Restart");
    await user.expectBoard(THREE_AWAY);
    await user.press("Undo");
    await user.expectBoard("1 2 0/5 6 3/4 7 8");
  });

  test("the keyboard plays, and a screen reader hears each move", async ({ user, page }) => {
    await page.keyboard.press("ArrowLeft");
    await expect(page.getByRole("status")).toHaveText("Slid 5. 1 move");
    await page.keyboard.press("Control+z");
    await user.cell(6).focus();
    await page.keyboard.press("Enter");
    await page.keyboard.press("ArrowLeft");
    await user.cell(8).click();
    await expect(page.getByRole("status")).toHaveText("Slid 8. Solved!");
  });

  test("a sheet takes the keyboard, and gives it back", async ({ user, page }) => {
    await user.button("New").press("Enter");
    await expect(user.button("Close")).toBeFocused();
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Escape");
    await expect(user.button("New")).toBeFocused();
    await expect(page.locator("dialog")).toHaveCount(0);
    await user.expectBoard(THREE_AWAY);
  });

  test("tiles slide, unless motion is to be reduced", async ({ user, page }) => {
    await expect(user.tile(1)).toHaveCSS("transition-duration", "0.13s");
    await page.emulateMedia({ reducedMotion: "reduce" });
    await expect(user.tile(1)).toHaveCSS("transition-duration", "0s");
  });
});

test("hints stay on with an arrow, a win has its figures, and a new game is like the last", async ({ user, page }) => {
  await user.newGame(3, 3, "Easy");
  await user.press("Hints");
  for (let left = 8; left > 0; left--) {
    await expect(user.detail).toContainText(`· ${left} move`);
    const [, tile, direction] = ((await user.instruction.textContent()) ?? "").split(" ");
    await expect(user.tile(tile).locator(".badge")).toHaveAttribute("data-direction", direction);
    await user.tapTiles(tile);
  }
  await expect(user.detail).toHaveText("Perfect: no answer is shorter.");
  await expect(page.locator(".result div")).toHaveText([
    "Moves8",
    "Shortest8",
    /Time0:\d\d/,
    /Best with help8 · 0:\d\d/,
  ]);
  await user.press("New game");
  await expect(user.detail).toHaveText("3×3 · Easy · 8 moves to go");
});

test("a game can be at an exact distance, if the shape has it", async ({ user, page }) => {
  await user.press("New");
  await user.choose("3×3");
  await page.getByLabel("exactly").fill("40");
  await user.press("Shuffle");
  await expect(user.notice).toContainText("3×3 goes up to 31 moves");
  await page.getByLabel("exactly").fill("12");
  await expect(user.notice).toBeEmpty();
  await user.choose("Spiral");
  await user.press("Shuffle");
  await expect(user.detail).toHaveText("3×3 · 12 moves away · 12 moves to go");
  await expect(page).toHaveURL(/goal=spiral/);
});

test("on a large board, no move raises the bound by more than one", async ({ user, page }) => {
  await user.enter(sample("7x7")[0]);
  await user.press("Play");
  const bound = async () => Number(/at most (\d+)/.exec((await user.detail.textContent()) ?? "")?.[1]);
  await expect(user.detail).toContainText("at most");
  for (const key of ["Up", "Left", "Down", "Down", "Right", "Right", "Up", "Left"]) {
    const before = await bound();
    await page.keyboard.press(`Arrow${key}`);
    expect(await bound()).toBeLessThanOrEqual(before + 1);
    // The search for the new position has its say too.
    await page.waitForTimeout(200);
    expect(await bound()).toBeLessThanOrEqual(before + 1);
  }
});
