import { createRequire } from "node:module";

import { expect, test } from "@playwright/test";

import { address, answerLength, cell, command, press, sample } from "./helpers";

const THREE_AWAY = address("3x3", "1 2 3 0 5 6 4 7 8");

test("a first visit shows a board that can be solved", async ({ page }) => {
  await page.goto("./");
  await expect(page.locator("#caption")).toHaveText("0 moves made · 10 moves to go");
  await expect(page.locator("#obstacle")).toBeHidden();
});

test("a size, a goal and a distance can be chosen", async ({ page }) => {
  await page.goto("./");
  await press(page, "Set up");
  await page.getByLabel("Width").selectOption("3");
  await expect(page.locator(".tile")).toHaveCount(11);
  await page.locator("#goal").selectOption("spiral");
  await page.locator("#distance").fill("12");
  await press(page, "Shuffle");
  await expect(page.locator("#caption")).toContainText("12 moves to go");
  await expect(page).toHaveURL(/shape=3x4.*goal=spiral/);
  await press(page, "Set up");
  await press(page, "Letters, 3×2×2");
  await expect(page.locator(".tray")).toHaveCount(2);
  await expect(page.locator(".tile").last()).toHaveText("K");
});

test("a real puzzle is tapped in, with undo, and so is a goal", async ({ page }) => {
  await page.goto(address("2x2", "1 2 3 0", "&tab=setup"));
  await press(page, "Tap it in");
  for (const number of [0, 2]) await cell(page, number).click();
  await page.locator("#tap-undo").click();
  for (const number of [1, 3]) await cell(page, number).click();
  await expect(page).toHaveURL(/board=1\.2\.0\.3/);
  await press(page, "Set up");
  await page.getByLabel("As the goal").check();
  await press(page, "Tap it in");
  for (const number of [2, 1, 3]) await cell(page, number).click();
  await expect(page).toHaveURL(/goal=0\.2\.1\.3/);
});

test("a bad paste keeps its text, and an unsolvable one has cures", async ({ page }) => {
  await page.goto("./");
  const paste = async (text: string) => {
    await press(page, "Set up");
    await page.locator("#pasted").fill(text);
    await press(page, "Use this text");
  };
  await paste("1 2 3/4 <b>5</b> 6");
  await expect(page.locator("#message")).toContainText("<b>5<");
  await expect(page.locator("#pasted")).toHaveValue("1 2 3/4 <b>5</b> 6");
  await paste("[[2, 1, 3], [4, 5, 6], [7, 8, 0]]");
  await expect(page.locator("#obstacle")).toContainText("parity");
  await press(page, "Swap 7 and 8");
  await expect(page.locator("#obstacle")).toBeHidden();
  await page.goBack();
  await press(page, "Take the goal “Spiral”");
  await expect(page.locator("#caption")).toContainText("to go");
});

test("a game is played by tap, swipe and key, and reviewed", async ({ page }) => {
  await page.goto(THREE_AWAY);
  const caption = page.locator("#caption");
  await expect(caption).toHaveText("0 moves made · 3 moves to go");
  await cell(page, 5).click();
  await expect(caption).toHaveText("2 moves made · 5 moves to go");
  await expect(page.locator("#speech")).toHaveText("Slid 5, 6.");
  await press(page, "Restart");
  await press(page, "Redo");
  await press(page, "Redo");
  await press(page, "Undo");
  await page.keyboard.press("ArrowRight");
  await page.getByLabel("Show the moves that remain").uncheck();
  await expect(caption).toHaveText("2 moves made");
  await press(page, "Hint");
  await expect(page.locator(".tile.next")).toHaveText("4");
  await cell(page, 7).hover();
  await page.mouse.down();
  await cell(page, 1).hover();
  await page.mouse.up();
  await cell(page, 7).focus();
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator("#review-text")).toContainText("5 moves. The shortest answer has 3.");
  await press(page, "Move 1");
  await expect(page.locator(".tile.wasted")).toHaveText("5");
});

test("an answer is stepped through and copied in each notation", async ({ page }) => {
  await page.goto(`${THREE_AWAY}&tab=solve`);
  await expect(page.locator("#claim")).toHaveText("3 moves: the shortest answer.");
  for (const [notation, moves] of Object.entries({ tiles: "4 7 8", blank: "DRR", slide: "UL2" })) {
    await page.locator("#answer-notation").selectOption(notation);
    await expect(page.locator("#answer-moves")).toHaveValue(moves);
  }
  await page.locator("#step").fill("2");
  await press(page, "Back");
  await expect(page.locator(".tile.next")).toHaveText("7");
  await page.locator("#autoplay").click();
  await expect(page.locator("#caption")).toHaveText("Move 3 of 3: solved");
});

test("a large board gets an honest answer, which can be improved or cancelled", async ({ page }) => {
  await page.goto(address("6x6", sample("6x6")[0], "&tab=solve"));
  const first = await answerLength(page);
  await expect(page.locator("#claim")).toContainText(/at most \d+ more than the shortest/);
  await press(page, "Keep improving");
  await page.locator("#job-cancel").click();
  await expect(page.locator("#job")).toBeHidden();
  await press(page, "Row by row");
  await expect.poll(() => answerLength(page)).toBeGreaterThan(first);
});

test("cancelling a proof keeps the best answer so far", async ({ page }) => {
  // One of the boards at distance 80 (Korf and Schultze, 2005).
  await page.goto(address("4x4", "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1", "&tab=solve"));
  await expect(page.locator("#job-text")).toContainText(/\d+ to \d+ moves/);
  await page.locator("#job-cancel").click();
  await expect(page.locator("#claim")).toContainText(/at most \d+ more than the shortest/);
  expect(await answerLength(page)).toBeGreaterThanOrEqual(80);
});

test("pasted moves get a verdict, with the first wasted one on the board", async ({ page }) => {
  await page.goto(`${THREE_AWAY}&tab=check`);
  for (const [moves, verdict] of [["4 7 8", "a shortest answer"], ["4 8", "Move 2 is illegal"], ["4 5", "illegal"], ["5 5 4 7 8", "the optimum is 3"]]) {
    await page.locator("#my-moves").fill(moves);
    await press(page, "Check my answer");
    await expect(page.locator("#verdict")).toContainText(verdict);
  }
  await expect(page.locator("#caption")).toHaveText("Move 1 slid 5, but 4 is better");
});

test("the address keeps the game, and a broken one leaves a usable page", async ({ page }) => {
  await page.goto(THREE_AWAY);
  await cell(page, 6).click();
  await page.reload();
  await expect(page.locator("#caption")).toHaveText("1 move made · 2 moves to go");
  for (const broken of ["shape=<img src=x>", "shape=3x3&board=1.2", "shape=2x2&board=1.2.3.0&moves=1", "%"]) {
    await page.goto(`./#${broken}`);
    await expect(page.locator("#message")).toContainText("link is broken");
    await expect(page.locator("img")).toHaveCount(0);
    await expect(page.locator(".tile")).toHaveCount(15);
  }
});

test("it works offline, with a picture, and asks nothing of another host", async ({ page, context, baseURL }) => {
  const asked: string[] = [];
  context.on("request", (request) => asked.push(request.url()));
  await page.goto(`${THREE_AWAY}&tab=setup`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await page.reload();
  await page.locator("#picture").setInputFiles({ name: "me.png", mimeType: "image/png", buffer: await page.screenshot() });
  await expect(page.locator(".tile").first()).toHaveCSS("background-image", /blob:/);
  await press(page, "Solve");
  expect(await answerLength(page)).toBe(3);
  expect(asked.filter((url) => !url.startsWith("blob:") && !url.startsWith(baseURL ?? "?"))).toEqual([]);
});

test("every screen passes the accessibility scan and fits, in both themes", async ({ page }, { project }) => {
  const axe = createRequire(import.meta.url)("axe-core").source;
  for (const [colorScheme, shape] of [["light", "4x4"], ["dark", "4x4"], ["light", "10x10"], ["dark", "3x2x2"]] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(address(shape, sample(shape)[0]));
    await page.evaluate(axe);
    await expect(page.locator(".tile").first()).toHaveCSS("transition-duration", "0s");
    for (const tab of ["setup", "play", "solve", "check"]) {
      await page.locator(`[data-tab=${tab}]`).click();
      if (tab === "solve") await answerLength(page);
      if (tab === "play") await expect(page.locator("#caption")).toContainText("to go");
      await page.screenshot({ path: `test-results/screens/${project.name}-${colorScheme}-${shape}-${tab}.png`, fullPage: true });
      expect(await page.evaluate("axe.run().then((found) => found.violations.map((rule) => [rule.id, rule.nodes[0].html]))")).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth <= innerWidth")).toBe(true);
    }
  }
});

test("its answers are the command's", async ({ page }, { project }) => {
  const shapes = project.name === "phone" ? ["2x2", "3x3", "5x2", "3x2x2", "4x3", "5x3", "6x6", "8x8"] : ["4x4", "7x2", "5x5", "7x7", "9x9", "10x10"];
  for (const shape of shapes) {
    const [board] = sample(shape);
    const [found] = command(["solve", "--shape", shape, "--format", "json", ...(shape === "5x5" ? ["--solver", "beam"] : []), board]);
    await page.goto("about:blank");
    await page.goto(address(shape, board, "&tab=solve"));
    const { distance, upper_bound, moves } = JSON.parse(found);
    expect(await answerLength(page), shape).toBe(distance ?? upper_bound);
    // A proof may find another answer of that length.
    if (distance === null) await expect(page.locator("#answer-moves"), shape).toHaveValue(moves);
  }
});
