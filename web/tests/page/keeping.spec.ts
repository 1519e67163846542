// Nothing is lost.

import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { sample } from "../command";
import { HARDEST, LANDSCAPE, link, test, THREE_AWAY, User } from "../user";

test("all survives a change of screen, a reload and the plain address", async ({ user, page }) => {
  await user.enter(HARDEST);
  await user.press("Play", "Hints");
  await user.tapTiles(12);
  await user.setPicture(LANDSCAPE, "image/svg+xml");
  await user.press("Solve");
  await expect(user.title).toHaveText("79 moves");
  await user.press("Cancel", "Next", "Next", "Next");
  const [claim, instruction, board] = [
    await user.detail.textContent(),
    await user.instruction.textContent(),
    await user.board(),
  ];
  await user.press("Check", "Type");
  await page.getByRole("textbox").fill("12 9");
  await user.press("Close", "Enter", "Clear");
  await user.tapCells(3, 1);

  for (const leave of [
    () => user.press("Play", "Enter"),
    () => page.reload(),
    () => page.goto("about:blank").then(() => page.goto("./")),
  ]) {
    await leave();
    await expect(user.title).toHaveText("Where is 3?");
    await user.expectBoard("0 2 0 1/0 0 0 0/0 0 0 0/0 0 0 0");
    await user.press("Play", "Solve");
    await expect(user.title).toHaveText("79 moves");
    await expect(user.detail).toHaveText(claim ?? "?");
    await expect(user.instruction).toHaveText(instruction ?? "?");
    await user.expectBoard(board);
    await expect(page.locator(".pictured")).toBeVisible();
    await user.press("Check", "Type");
    await expect(page.getByRole("textbox")).toHaveValue("12 9");
    await user.press("Close", "Play");
    await expect(user.title).toHaveText("1 move");
    await expect(user.button("Hints")).toHaveAttribute("aria-pressed", "true");
    await user.press("Enter");
  }
});

test("a new game, a link and another tab all leave the game within reach", async ({ user, page, context }) => {
  await user.tapTiles(7);
  const mine = await user.board();
  await user.newGame(3, 3);
  await page.goBack();
  await user.expectBoard(mine);

  await page.goto(link("3x3", THREE_AWAY));
  await user.press("New", "Earlier games", /4×4 · Easy · 1 move/);
  await user.expectBoard(mine);

  const other = await context.newPage();
  await other.goto(link("2x2", "1 2/0 3"));
  await expect(other.locator(".tile")).toHaveCount(3);
  await other.close();
  await user.expectBoard(mine);
  await user.press("New", "Earlier games", /2×2/);
  await user.expectBoard("1 2/0 3");
});

test("an older tab takes up the moves that were made in a later one", async ({ user, page, context }) => {
  await page.goto(link("3x3", THREE_AWAY));
  await user.tapTiles(5);
  const other = await context.newPage();
  await other.goto("./");
  await new User(other, await context.newCDPSession(other)).tapTiles(2, 3);
  await other.close();
  await expect(user.title).toHaveText("3 moves");
  await page.reload();
  await expect(user.title).toHaveText("3 moves");
});

test("the links of 0.3.0 open", async ({ user, page }) => {
  const links = {
    "shape=3x3&board=1.2.3.0.5.6.4.7.8&goal=blank-last&moves=4&tab=play": ["1 move", "1 2 3/4 5 6/0 7 8"],
    "shape=3x3&board=1.2.3.8.4.0.7.6.5&goal=spiral&moves=&tab=solve": ["1 move", "1 2 3/8 4 0/7 6 5"],
    "shape=2x2&board=1.2.3.0&goal=0.1.3.2&moves=2&tab=check": ["1 move so far", "1 0/3 2"],
    "shape=2x2&board=1.2.0.3&goal=blank-last&moves=&tab=setup": ["Put the tiles in order", "1 2/0 3"],
    "shape=2x2&board=2.1.3.0&goal=blank-last&moves=&tab=solve": ["Is the copy right?", "2 1/3 0"],
    "shape=3x2x2&board=1.2.3.4.5.6.7.8.9.10.0.11": ["Put the tiles in order", "A B C D E F G H I J 0 K"],
  };
  for (const [hash, [title, board]] of Object.entries(links)) {
    await page.goto("about:blank");
    await page.goto(`./#${hash}`);
    await expect(user.title).toHaveText(title);
    await user.expectBoard(board);
  }
});

test("a broken link keeps the game, and its message goes at the next move", async ({ user, page }) => {
  for (const broken of ["shape=<img src=x>", "shape=3x3&board=1.2", "shape=2x2&board=1.2.3.0&moves=1", "%"]) {
    await page.goto(`./#${broken}`);
    await expect(page.getByRole("alert")).toContainText("link is broken");
    await expect(page.locator("img")).toHaveCount(0);
    await user.tapTiles(7);
    await expect(page.getByRole("alert")).toBeEmpty();
  }
  await expect(user.title).toHaveText("4 moves");
});

test("a saved game of format 1 opens whole, and a damaged one leaves a usable page", async ({ user, page }) => {
  const open = async (text: string) => {
    await page.goto("icon.svg");
    await page.evaluate((text) => localStorage.setItem("slidebase.1", text), text);
    await page.goto("./");
  };
  const saved = readFileSync("tests/fixtures/saved-game-1.json", "utf8");
  await open(saved);
  await expect(user.title).toHaveText("The goal: tap 2");
  await user.press("Cancel");
  await user.expectBoard("0 1 0/2 0 0/0 0 0");
  await user.press("Play", "Solve");
  await expect(user.instruction).toHaveText("Slide 4 up");
  await user.press("Check");
  await expect(user.title).toHaveText("5 moves: too long");
  await user.press("Play", "Redo");
  await user.expectBoard("1 2 3/5 6 0/4 7 8");
  await user.press("New", "Earlier games", /2×2 · solved/);
  await expect(page.locator(".result")).toContainText("Your best1 · 0:00");

  for (const damaged of [saved.slice(0, 99), "null", saved.replace('"3x3"', '"3x4"')]) {
    await open(damaged);
    await expect(user.detail).toHaveText("4×4 · Easy · 10 moves to go");
  }
});

test("the clock keeps the time before a reload", async ({ user, page }) => {
  await page.clock.setFixedTime(0);
  await page.goto(link("3x3", THREE_AWAY));
  await user.tapTiles(4);
  await page.clock.setFixedTime(20_000);
  await page.reload();
  await user.expectBoard("1 2 3/4 5 6/0 7 8");
  await page.clock.setFixedTime(24_000);
  await user.tapTiles(8);
  await expect(page.locator(".result")).toContainText("Time0:24Your best3 · 0:24");
});

test("the browser is asked to keep the storage once there is work in it", async ({ user, page }) => {
  await expect(user.title).toBeVisible();
  await page.evaluate("window.asked = 0; void (navigator.storage.persist = async () => ++asked)");
  await user.tapTiles(7, 7);
  expect(await page.evaluate("asked")).toBe(1);
});

test("it works offline, and asks nothing of another host", async ({ user, page, context, baseURL }) => {
  const asked: string[] = [];
  context.on("request", (request) => asked.push(request.url()));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await user.setPicture(await page.screenshot());
  await user.enter(sample("4x4")[0]);
  await expect(user.detail).toHaveText("The shortest answer.");
  expect(asked.filter((url) => !url.startsWith("blob:") && !url.startsWith(baseURL ?? "?"))).toEqual([]);
});
