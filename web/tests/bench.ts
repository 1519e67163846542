// The page beside the command, both from an empty cache, with the page's memory and its longest task.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { test as base, expect, type Page } from "@playwright/test";

import { command, sample } from "./command";
import { numberedGame, pictureGame } from "./screenshots/games";
import { screenshotOf } from "./screenshots/studio";
import { HARDEST, link, User } from "./user";

const MAX_KIB = 800;
const MAX_MIB = 256;

async function seconds(work: () => unknown) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The most memory that a page's process has had, in MiB. */
async function peakMemory(page: Page) {
  const devtools = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await devtools?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  const figure = (id: number, name: string) =>
    Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) / 1024;
  const pages = processes.filter(({ type }) => type === "renderer");
  // The browser's own mapped code is not the page's.
  return Math.max(...pages.map(({ id }) => figure(id, "VmHWM") - figure(id, "RssFile")));
}

/** Each job starts on a blank page, and is held to the limit on memory. */
const test = base.extend<{ user: User }>({
  user: async ({ page, context }, use) => {
    // A browser reports just the tasks that take over 50 ms.
    await page.addInitScript(`
      window.longTasks = [];
      const note = (list) => longTasks.push(...list.getEntries().map((task) => task.duration));
      new PerformanceObserver(note).observe({ type: "longtask" });`);
    // The browser is still busy with its own start.
    await page.waitForTimeout(2000);
    await use(new User(page, await context.newCDPSession(page)));
    const [memory, longTasks] = [await peakMemory(page), await page.evaluate<number[]>("longTasks")];
    console.log(`  ${memory.toFixed(0)} MiB; tasks over 50 ms: ${longTasks.join(", ") || "none"}`);
    expect(memory).toBeLessThan(MAX_MIB);
  },
});

/** Waits for some text more promptly than an assertion does. */
const shown = (page: Page, text: string) =>
  page.waitForFunction((text) => document.body.textContent.includes(text), text);

function report(name: string, ours: number, theirs: number) {
  console.log(
    `${name}: ${ours.toFixed(2)} s, ${(ours / theirs).toFixed(2)} times the command's ${theirs.toFixed(2)} s`,
  );
}

test("download", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0);
  console.log(`download: ${(bytes / 1024).toFixed(0)} KiB, compressed`);
  expect(bytes / 1024).toBeLessThan(MAX_KIB);
});

for (const shape of ["4x4", "7x7", "10x10"]) {
  test(`a first hint on ${shape}`, async ({ user, page }) => {
    const [board] = sample(shape);
    const theirs = await seconds(() => command(["solve", "--shape", shape, board]));
    // The page times itself from the start of its navigation, as driving it from here takes longer than it does.
    await page.addInitScript(() => {
      const ask = () => document.querySelector<HTMLElement>("[aria-pressed=false]")?.click();
      const note = () => document.querySelector(".badge") && performance.mark("hint");
      new MutationObserver(() => [ask(), note()]).observe(document, { childList: true, subtree: true });
    });
    await page.goto(link(shape, board));
    await page.waitForTimeout(2000);
    await expect(user.instruction).toBeVisible();
    const ours = await page.evaluate(() => performance.getEntriesByName("hint")[0].startTime / 1000);
    report(`a first hint on ${shape}`, ours, theirs);
    expect(ours / theirs).toBeLessThan(1);
    expect(await page.evaluate("longTasks")).toEqual([]);
  });
}

test("proofs of 100 boards", async ({ user: { page } }) => {
  const boards = sample("4x4", 100);
  const theirs = await seconds(() => command(["solve", "--shape", "4x4"], boards.join("\n")));
  const ours = await seconds(async () => {
    for (const board of boards) {
      await page.goto(link("4x4", board, "&tab=solve"));
      await shown(page, "The shortest answer");
    }
  });
  report("proofs of 100 4x4 boards", ours, theirs);
});

for (const side of [3, 5, 10]) {
  for (const [kind, game] of Object.entries({ numbers: numberedGame, "a picture": pictureGame })) {
    test(`a phone's screenshot of ${kind} on ${side}x${side}`, async ({ user, page, browser }) => {
      const phone = { screen: { width: 1170, height: 2532 }, board: { left: 45, top: 700, width: 1080, height: 1080 } };
      const jpeg = await screenshotOf(browser, { ...game(side, side), ...phone });
      await page.goto("./");
      await expect(user.detail).toContainText("to go");
      await page.evaluate(() => {
        addEventListener("paste", () => performance.mark("pasted"), true);
        const note = () => document.querySelector(".own") && performance.mark("read");
        new MutationObserver(note).observe(document, { childList: true, subtree: true, attributes: true });
      });
      await user.pastePicture(jpeg);
      await expect(user.button(/Frame/)).toContainText(`${side}×${side}`);
      const timeOf = (mark: string) => page.evaluate((mark) => performance.getEntriesByName(mark)[0].startTime, mark);
      const taken = ((await timeOf("read")) - (await timeOf("pasted"))) / 1000;
      console.log(`from the paste to the reading of ${kind} on ${side}x${side}: ${taken.toFixed(2)} s`);
    });
  }
}

test("the largest photograph that is taken", async ({ user, page }) => {
  const jpeg = await photograph(page, 5760);
  await page.goto("./");
  await user.pastePicture(jpeg);
  await expect(user.notice).toContainText("No puzzle stands out");
});

test("the heaviest things that one can tap", async ({ user, page }) => {
  test.setTimeout(900_000);
  const jpeg = await photograph(page, 4000);
  await page.goto("./");
  await user.setPicture(jpeg, "image/jpeg");
  await user.enter(HARDEST);
  await page.waitForTimeout(30_000);
  for (const shape of ["9x2", "5x5", "10x10"]) {
    await page.goto(link(shape, sample(shape)[0], "&tab=solve"));
    await user.length();
    // A proof on 5x5 may go on for hours.
    await Promise.race([
      page.getByRole("progressbar").waitFor({ state: "hidden", timeout: 0 }),
      page.waitForTimeout(90_000),
    ]);
  }
  await user.press("More", "Row by row", "More");
  const moves = await page.getByRole("textbox").inputValue();
  await user.press("Close");
  await user.setSteps(() => page.getByLabel("Watch waits").selectOption("30"));
  await user.press("Watch");
  await page.waitForTimeout(20_000);
  await user.setPicture(jpeg, "image/jpeg");
  await user.check(moves);
  await page.locator(".span").first().waitFor();
  await user.press("Next flaw", "Play on", "Hints", "Undo", "Enter", "Play");
  await user.newGame(10, 10);
  await user.pastePicture(jpeg);
  await expect(user.notice).toContainText("No puzzle stands out");
});

/** A JPEG of 4 by 3, made in another browser context so that making it is not counted. */
async function photograph(page: Page, width: number) {
  const studio = await page
    .context()
    .browser()
    ?.newPage({ viewport: { width, height: 0.75 * width }, isMobile: false });
  if (!studio) throw new Error("there is no browser");
  await studio.setContent('<body style="margin: 0; height: 100vh; background: conic-gradient(red, blue, gold)">');
  const jpeg = await studio.screenshot({ type: "jpeg" });
  await studio.close();
  return jpeg;
}
