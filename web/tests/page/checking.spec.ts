// The review of a game and the check of typed moves.

import { expect } from "@playwright/test";

import { command, sample } from "../command";
import { test, THREE_AWAY } from "../user";

test("a wasted move is on the timeline and the board, and the better tile plays on", async ({ user, page }) => {
  await user.enter(THREE_AWAY);
  await user.press("Play");
  await user.tapTiles(4, 7, 5, 5, 8);
  await user.press("Review");
  await expect(user.title).toHaveText("5 moves: too long");
  await expect(page.locator(".span[data-tone=wasted]")).toHaveAttribute("style", "left: 40%; width: 20%;");
  await expect(page.locator(".comment")).toHaveText("Move 3 (5 down) is wasted: 8 left is better");
  await expect(user.marked("wasted")).toHaveText("5");
  await expect(user.marked("better")).toHaveText("8");
  await user.tapTiles(8);
  await expect(user.detail).toHaveText("Perfect: no answer is shorter.");
  await user.revert("Your moves in Play were replaced.");
  await user.press("Play");
  await expect(page.locator(".result")).toContainText("Moves5");
});

test("an illegal move is marked, in the notation that was typed, and one can play on before it", async ({
  user,
  page,
}) => {
  await user.enter(THREE_AWAY);
  await user.check("4 7 3");
  await expect(user.title).toHaveText("Move 3 is illegal");
  await expect(user.marked("illegal")).toHaveText("3");
  await expect(page.locator(".span[data-tone=illegal]")).toBeVisible();
  await user.check("down, down", /gap goes/);
  await expect(user.detail).toHaveText("The gap cannot go down.");
  await expect(user.marked("illegal")).toBeVisible();
  await user.check("LRUL2", /tile goes/);
  await expect(page.locator(".comment")).toHaveText("Move 1 (L) is wasted: U is better");
  await page.getByRole("slider").fill("3");
  await user.press("Play on");
  await expect(user.title).toHaveText("3 moves");
  await user.expectBoard("1 2 3/4 5 6/0 7 8");
});

test("a verdict is coloured, and stays until other text is checked", async ({ user, page }) => {
  await user.enter(THREE_AWAY);
  const colours = new Set<string>();
  for (const [moves, title] of [
    ["4 7 8", "perfect"],
    ["5 5 4 7 8", "too long"],
    ["4", "Not solved"],
  ]) {
    await user.check(moves);
    await expect(user.title).toContainText(title);
    colours.add(await user.title.evaluate((title) => getComputedStyle(title).color));
  }
  expect(colours.size).toBe(3);
  await user.check("4 <i>7");
  await expect(user.notice).toContainText("Cannot read “<i>7”");
  await expect(page.locator(".notations code")).toHaveText(["1 2 5", "RRD", "L2U"]);
  await page.getByRole("textbox").press("Backspace");
  await expect(user.notice).toBeEmpty();
  await expect(user.title).toHaveText("Not solved");
});

test("the review of a 5x5 game has its detours", async ({ user, page }) => {
  const [board] = sample("5x5");
  const moves = command(["solve", "--solver", "beam", "--effort", "0.01", "--format", "json", board])
    .map((line) => JSON.parse(line).moves)[0]
    .split(" ");
  moves.splice(10, 0, moves[10], moves[10]);
  await user.enter(board);
  await user.check(moves.join(" "));
  await expect(user.title).toHaveText(`${moves.length} moves: too long`);
  await expect(page.locator(".comment")).toHaveText("Moves 11 to 12 end where they began");
  await expect(user.marked("wasted")).toHaveText(moves[10]);
});

test("its wasted moves are the command's", async ({ user, page }) => {
  const [board] = sample("4x4");
  const { moves } = JSON.parse(command(["solve", "--solver", "rows", "--format", "json", board])[0]);
  const shortest = Number(command(["distance", board])[0]);
  await user.enter(board);
  await user.check(moves);
  await expect(user.detail).toHaveText(`The shortest answer has ${shortest}.`);
  await expect(page.getByRole("progressbar")).toBeHidden();
  // Each costs two moves.
  await expect(page.locator(".span")).toHaveCount((moves.split(" ").length - shortest) / 2);
});
