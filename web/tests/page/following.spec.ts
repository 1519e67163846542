// Following an answer by hand.

import { expect } from "@playwright/test";

import { command, sample } from "../command";
import { HARDEST, link, test, THREE_AWAY } from "../user";

/** Its shortest answer is 1 4, then 7 8. */
const TWO_PUSHES = "0 2 3/1 5 6/4 7 8";

test("Next, a tap and a slide each make the marked step, or a part of it", async ({ user, page }) => {
  await user.enter(TWO_PUSHES);
  await expect(user.instruction).toHaveText("Push 2 tiles up");
  await expect(user.marked("next")).toHaveText(["1", "4"]);
  await user.press("Next");
  await expect(page.locator(".count")).toHaveText("2 of 2");
  await user.tapTiles(7);
  await expect(user.instruction).toHaveText("Slide 8 left");
  await user.swipe(8, -60, 0);
  await expect(user.instruction).toHaveText("Solved");
  await user.press("Back", "Step 1: Push 2 tiles up, from 4");
  await user.expectBoard(TWO_PUSHES);
  await user.revert("jumped from step 2");
  await expect(user.instruction).toHaveText("Push 2 tiles left");
});

test("after a slip, the page goes on from the tile that was really moved", async ({ user }) => {
  await user.enter(TWO_PUSHES);
  await expect(user.instruction).toBeVisible();
  await user.tapTiles(5);
  await expect(user.toast).toContainText("go Back to it first");
  await user.tapTiles(3);
  await user.expectBoard("2 3 0/1 5 6/4 7 8");
  await expect(user.toast).toContainText("slipped");
  await expect(user.instruction).toHaveText("Push 2 tiles right");
  await user.press("Next", "Next", "Next");
  await user.expectBoard("1 2 3/4 5 6/7 8 0");
});

test("ten steps at once are numbered and lead to the goal, and one can go on from any", async ({ user, page }) => {
  await user.enter("8 6 7/2 5 4/3 0 1");
  await expect(user.detail).toHaveText("The shortest answer.");
  await user.setSteps(() => user.choose("10"));
  const chips = page.locator(".reel button");
  await expect(chips.locator("small:first-child")).toHaveText(
    Array.from({ length: 10 }, (_, index) => `${index + 1}.`),
  );
  for (const chip of await chips.all()) await expect(chip).toBeInViewport({ ratio: 0.99 });
  const pushed: string[] = [];
  while ((await chips.count()) > 0) {
    pushed.push(...(await chips.locator("span").allTextContents()));
    await user.press("Next 10");
  }
  await user.setSteps(() => page.getByLabel("The step to go on from").fill("13"));
  const thirteenth = await user.board();

  await user.press("Play");
  await user.tapTiles(...pushed.slice(0, 12));
  await user.expectBoard(thirteenth);
  await user.tapTiles(...pushed.slice(12));
  await expect(user.detail).toHaveText("Perfect: no answer is shorter.");
});

test("Watch keeps the screen awake, speaks with a local voice, and pauses at a tap", async ({ user, page }) => {
  await page.addInitScript(`
    window.heard = [];
    navigator.wakeLock.request = async () => (heard.push("awake"), { release: () => heard.push("asleep") });
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => [false, true].map((localService) => ({ localService, lang: "en-GB" }));
    speechSynthesis.speak = (speech) => (heard.push(speech.voice.localService && speech.text), speech.onend());`);
  await page.reload();
  await user.enter(TWO_PUSHES);
  await user.setSteps(async () => {
    await user.tap(page.getByRole("switch", { name: "Speak the steps" }));
    await page.getByLabel("Watch waits").selectOption("10000");
  });
  for (const target of [user.cell(1), user.title]) {
    await user.press("Watch");
    await user.tap(target);
    await expect(user.button("Watch")).toBeVisible();
    await user.expectBoard(TWO_PUSHES);
  }
  await user.setSteps(() => page.getByLabel("Watch waits").selectOption("140"));
  await page.evaluate("heard = []");
  await user.press("Watch");
  await expect
    .poll(() => page.evaluate("heard"))
    .toEqual(["awake", "Push 2 tiles up, from 4", "Push 2 tiles left, from 8", "Solved", "asleep"]);
});

test("a worker that fails is reported, and can be tried again", async ({ user, page }) => {
  await page.evaluate(`
    window.post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function () { setTimeout(() => this.onerror()); };`);
  await user.enter(TWO_PUSHES);
  await expect(user.detail).toHaveText("The search broke off.");
  await page.evaluate("void (Worker.prototype.postMessage = post)");
  await user.press("Retry");
  await expect(user.detail).toHaveText("The shortest answer.");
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
  await expect(user.instruction).toContainText(/Slide|Push/);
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
  const board = await user.board();
  await user.press("Use shorter");
  expect(await user.length()).toBeLessThan(length);
  await user.expectBoard(board);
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
