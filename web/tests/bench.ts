// The page beside the command, both from an empty cache. BOARDS may name a file of 4x4 boards for the
// blank-first goal, a line each, such as Korf's 100.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { expect, type Page, test } from "@playwright/test";

import { address, command, sample } from "./helpers";

async function seconds(work: () => unknown) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** The most memory that a page's process has had, in MiB. */
async function peakMemory(page: Page) {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
  const figure = (id: number, name: string) =>
    Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) / 1024;
  // The browser's own mapped code is not the page's.
  return Math.max(
    ...processes.filter(({ type }) => type === "renderer").map(({ id }) => figure(id, "VmHWM") - figure(id, "RssFile")),
  );
}

async function compare(page: Page, name: string, shape: string, boards: string[], goal: string) {
  const theirs = await seconds(() => command(["solve", "--shape", shape, "--goal", goal], boards.join("\n")));
  await page.addInitScript(
    "window.longest = 0; new PerformanceObserver((list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)))).observe({ type: 'longtask' })",
  );
  const ours = await seconds(async () => {
    for (const board of boards) {
      await page.goto(address(shape, board, `&goal=${goal}&tab=solve`));
      await page.waitForFunction(() => document.getElementById("claim")?.textContent.includes("shortest"));
      // Or the next board would seem to have its answer already.
      await page.evaluate(() => document.getElementById("claim")?.replaceChildren());
    }
  });
  const [memory, longest] = [await peakMemory(page), await page.evaluate("longest")];
  console.log(
    `${name}: ${ours.toFixed(2)} s, ${(ours / theirs).toFixed(2)} times the command's ${theirs.toFixed(2)} s; ${memory.toFixed(0)} MiB; longest task over 50 ms: ${longest} ms`,
  );
}

test("download", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const kib =
    files.reduce((sum, file) => sum + gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length, 0) / 1024;
  console.log(`download: ${kib.toFixed(0)} KiB, compressed`);
  expect(kib).toBeLessThan(800);
});

test("one 4x4 board", ({ page }) => compare(page, "a random 4x4 board", "4x4", sample("4x4"), "blank-last"));
test("one 7x7 board", ({ page }) => compare(page, "a random 7x7 board", "7x7", sample("7x7"), "blank-last"));
test("100 boards", ({ page }) => {
  const file = process.env.BOARDS;
  const boards = file ? readFileSync(file, "utf8").trim().split("\n") : sample("4x4", 100);
  return compare(page, `${boards.length} 4x4 boards`, "4x4", boards, file ? "blank-first" : "blank-last");
});
