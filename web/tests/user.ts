// A user of the page, who works it with a finger.

import { test as base, type CDPSession, expect, type Locator, type Page } from "@playwright/test";

/** One of the 4x4 boards at distance 80 (Korf and Schultze, 2005). */
export const HARDEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
/** Its only shortest answer is 4 7 8. */
export const THREE_AWAY = "1 2 3/0 5 6/4 7 8";

type Point = { x: number; y: number; id?: number };

export class User {
  readonly title: Locator;
  readonly detail: Locator;
  readonly instruction: Locator;
  readonly notice: Locator;
  readonly toast: Locator;

  constructor(
    readonly page: Page,
    private readonly devtools: CDPSession,
  ) {
    this.title = page.locator(".status h2");
    this.detail = page.locator(".status .words p");
    this.instruction = page.locator(".instruction");
    this.notice = page.locator(".notice");
    this.toast = page.locator(".toast");
  }

  button(name: string | RegExp) {
    const buttons = this.page.getByRole("button", { name, exact: true });
    // A notice's Undo has a method of its own.
    return name === "Undo" ? buttons.first() : buttons.last();
  }

  /** Waits, as an eye does, for a control that has just appeared. A plain tap would wait too, but polls slowly. */
  async aimAt(target: Locator) {
    await target.evaluate(async (control) => {
      while (control.closest("[data-settling]")) await new Promise(requestAnimationFrame);
    });
  }

  async tap(target: Locator) {
    await this.aimAt(target);
    await target.tap();
  }

  async press(...names: (string | RegExp)[]) {
    for (const name of names) await this.tap(this.button(name));
  }

  async choose(name: string | RegExp) {
    await this.tap(this.page.getByRole("radio", { name, exact: true }));
  }

  cell(number: number) {
    return this.page.locator(".cells button").nth(number);
  }

  tile(name: string | number) {
    return this.page.locator(".tile", { has: this.page.getByText(String(name), { exact: true }) });
  }

  marked(tone: string) {
    return this.page.locator(`.tile[data-tone=${tone}]`);
  }

  async tapCells(...numbers: number[]) {
    for (const number of numbers) await this.tap(this.cell(number));
  }

  async tapTiles(...names: (string | number)[]) {
    for (const name of names) await this.press(new RegExp(`^${name}, row`));
  }

  /** Presses the Undo of a notice, once that has said what was replaced. */
  async revert(said: string) {
    await expect(this.toast).toContainText(said);
    await this.tap(this.toast.getByRole("button", { name: "Undo" }));
  }

  /** Changes something in the Steps sheet, and goes on. */
  async setSteps(change: () => Promise<unknown>) {
    await this.press("Steps");
    await change();
    await this.press("Save and go on");
  }

  /** What the cells hold, as a screen reader has it. */
  async board() {
    await this.cell(0).waitFor();
    const labels = await this.page.locator(".cells button").evaluateAll((all) => all.map((cell) => cell.ariaLabel));
    return labels.map((label) => label?.split(",")[0].replace("empty", "0")).join(" ");
  }

  async expectBoard(board: string) {
    await expect.poll(() => this.board()).toBe(board.replaceAll("/", " "));
  }

  async length() {
    await expect(this.title).toHaveText(/^\d+ moves?/);
    return parseInt((await this.title.textContent()) ?? "");
  }

  async paste(text: string) {
    await this.press("Enter", "Paste");
    await this.page.getByRole("textbox").fill(text);
    await this.press("Use this text");
  }

  /** Pastes a board, and goes on to its answer. */
  async enter(board: string) {
    await this.paste(board);
    await this.press("Done");
  }

  async check(moves: string, notation?: RegExp) {
    await this.press("Check", "Type");
    await this.page.getByRole("textbox").fill(moves);
    if (notation) await this.choose(notation);
    await this.press("Check these");
  }

  async newGame(width: number, height: number, level = "Hard") {
    await this.press("Play", "New");
    await this.page.getByLabel("Across").selectOption(String(width));
    await this.page.getByLabel("Down").selectOption(String(height));
    await this.choose(level);
    await this.press("Shuffle");
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async setPicture(buffer: Buffer, mimeType = "image/png") {
    await this.press("Menu");
    await this.page.getByLabel("Put a picture").setInputFiles({ name: "picture", mimeType, buffer });
  }

  /** Storing a picture takes a few milliseconds, in which no person reloads. A count waits for the writes before it. */
  async reloadWithPictures() {
    await this.page.evaluate(async () => {
      const resultOf = <T>(request: IDBRequest<T>) =>
        new Promise<T>((done) => (request.onsuccess = () => done(request.result)));
      const database = await resultOf(indexedDB.open("keyval-store"));
      await resultOf(database.transaction("keyval").objectStore("keyval").count());
    });
    await this.page.reload();
  }

  /** In the sheet that asks for a screenshot, or for the finished picture. */
  async choosePicture(buffer: Buffer, mimeType = "image/jpeg") {
    await this.page.getByLabel("Choose a picture").setInputFiles({ name: "picture", mimeType, buffer });
  }

  /** What a paste or a drop of a file carries. */
  private transferOf(file: Buffer, type: string) {
    return this.page.evaluateHandle(
      ([base64, type]) => {
        const transfer = new DataTransfer();
        transfer.items.add(
          new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "picture", { type }),
        );
        return transfer;
      },
      [file.toString("base64"), type],
    );
  }

  async pastePicture(file: Buffer, type = "image/jpeg") {
    await this.title.waitFor();
    const paste = (clipboardData: DataTransfer) =>
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    await (await this.transferOf(file, type)).evaluate(paste);
  }

  async dropPicture(file: Buffer) {
    await this.title.dispatchEvent("drop", { dataTransfer: await this.transferOf(file, "image/jpeg") });
  }

  async middleOf(target: Locator): Promise<Point> {
    const box = await target.boundingBox();
    if (!box) throw new Error("it is not on show");
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async touch(type: "touchStart" | "touchMove" | "touchEnd", ...points: Point[]) {
    // A browser may hand a touch to any control within its radius.
    const touchPoints = points.map((point) => ({ radiusX: 12, radiusY: 12, ...point }));
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** Puts a finger on a cell and moves it, without lifting it. */
  async drag(cell: number, x: number, y: number) {
    await this.aimAt(this.cell(cell));
    const from = await this.middleOf(this.cell(cell));
    await this.touch("touchStart", from);
    for (const share of [0.25, 0.5, 0.75, 1])
      await this.touch("touchMove", { x: from.x + share * x, y: from.y + share * y });
  }

  async swipe(cell: number, x: number, y: number) {
    await this.drag(cell, x, y);
    await this.touch("touchEnd");
  }
}

/** Each test starts at the bare address with empty storage, and fails if the page throws. */
export const test = base.extend<{ user: User }>({
  user: async ({ page, context }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto("./");
    await use(new User(page, await context.newCDPSession(page)));
    expect(errors).toEqual([]);
  },
});

export function link(shape: string, board: string, rest = "") {
  return `./#shape=${shape}&board=${board.replaceAll(/[ /]/g, ".")}${rest}`;
}

/** A landscape twice as wide as high, whose sun shows any stretching. It has no size of its own. */
export const LANDSCAPE = Buffer.from(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200"><rect width="400" height="200" fill="#8cf"/>
  <circle cx="200" cy="100" r="50" fill="#fc0"/><path d="M0 200V170Q120 130 220 175T400 160V200" fill="#394"/></svg>`,
);
