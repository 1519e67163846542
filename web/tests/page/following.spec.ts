// Following an answer by hand.

import { expect } from "@playwright/test";

import { command, sample } from "../command";
import { HARDEST, link, test, THREE_AWAY } from "../user";

test("Next, a tap and a slide each make the marked move, and no other tile moves", async ({ user, page }) => {
  await user.enter(THREE_AWAY);
  const current = page.locator(".reel [aria-current=true]");
  await expect(user.instruction).toHaveText("Slide 4 up");
  await user.tapTiles(5);
  await user.press("Next");
  await expect(user.instruction).toHaveText("Slide 7 left");
  await expect(current).toHaveAccessibleName("Move 2: 7 left");
  await user.tapTiles(7);
  await expect(user.marked("next")).toHaveText("8");
  await user.swipe(8, -60, 0);
  await expect(user.instruction).toHaveText("Solved");
  await user.press("Back", "Move 1: 4 up");
  await user.expectBoard(THREE_AWAY);
  await user.press("Watch");
  await expect(user.instruction).toHaveText("Solved");
});

test("an answer is copied in each notation", async ({ user, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await user.enter(THREE_AWAY);
  await user.press("More");
  for (const [notation, moves] of [
    [/tiles that/, "4 7 8"],
    [/gap goes/, "DRR"],
    [/tile goes/, "UL2"],
  ] as const) {
    await user.choose(notation);
    await user.press("Copy moves");
    await expect(user.notice).toContainText("copied");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(moves);
  }
});

test("it says where an answer starts, and a game that is won has its answer from the start", async ({ user }) => {
  await user.enter(THREE_AWAY);
  await user.press("Play");
  await user.tapTiles(5);
  await user.press("Solve");
  await expect(user.detail).toHaveText("From your position. The shortest answer.");
  await expect(user.title).toHaveText("4 moves");
  await user.press("More", "From the start");
  await expect(user.title).toHaveText("3 moves");
  await user.press("Play");
  await user.tapTiles(5, 4, 8);
  await user.press("Solve");
  await expect(user.title).toHaveText("3 moves");
  await expect(user.detail).toHaveText("From the start. The shortest answer.");
});

test("the hardest board has an answer before its proof, which Cancel keeps", async ({ user }) => {
  await user.enter(HARDEST);
  await expect(user.title).toHaveText("80 moves");
  await expect(user.detail).toHaveText(/The shortest has \d+ or more/);
  await user.press("Cancel");
  await expect(user.title).toHaveText("80 moves");
  await expect(user.instruction).toContainText("Slide");
  await user.press("Improve");
  await expect(user.button("Cancel")).toBeVisible();
});

test("a cancel keeps the worker, and so its databases", async ({ user, page }) => {
  await user.enter(HARDEST);
  await expect(user.detail).toHaveText(/The shortest has (6[6-9]|7\d)/);
  const workers = page.workers();
  await user.press("Cancel");
  await user.enter(sample("4x4")[0]);
  await expect(user.detail).toHaveText("The shortest answer.");
  expect(page.workers()).toEqual(workers);
  expect(workers).toHaveLength(1);
});

test("a shorter answer is offered to a follower, and never swapped in", async ({ user }) => {
  await user.enter(sample("10x10")[0]);
  await user.length();
  await user.press("Start", "Next");
  const [length, instruction] = [await user.length(), await user.instruction.textContent()];
  await expect(user.button("Use shorter")).toBeVisible({ timeout: 90_000 });
  expect(await user.length()).toBe(length);
  await expect(user.instruction).toHaveText(instruction ?? "?");
  await user.press("Use shorter");
  expect(await user.length()).toBeLessThan(length);
});

test("its answers solve the board, and are as short as the command's", async ({ user, page }) => {
  for (const shape of ["2x2", "3x3", "5x2", "3x2x2", "4x3", "7x2", "5x3", "4x4", "6x6", "7x7", "10x10"]) {
    const [board] = sample(shape);
    const { distance, upper_bound } = JSON.parse(command(["solve", "--shape", shape, "--format", "json", board])[0]);
    await page.goto(link(shape, board, "&tab=solve"));
    await expect
      .poll(() => user.length(), { message: shape, timeout: 60_000 })
      .toBeLessThanOrEqual(distance ?? upper_bound);
    await expect(user.detail, shape).toHaveText(distance === null ? /or more/ : "The shortest answer.");
    await user.press("More");
    const moves = await page.getByRole("textbox").inputValue();
    const tiles = moves.replaceAll(/[A-K]/g, (letter) => ` ${letter.charCodeAt(0) - 64}`).trim();
    const answer = JSON.stringify({ board, answer: tiles });
    const [score] = command(["score", "-", "--shape", shape, "--accept", "any", "--format", "json"], answer);
    expect(JSON.parse(score), shape).toMatchObject({
      verdict: expect.stringMatching(/^(optimal|accepted)$/),
      length: tiles.split(/ +/).length,
    });
    await user.press("Close");
  }
});
