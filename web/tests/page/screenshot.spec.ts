// From a screenshot to a solved game.

import { readdirSync } from "node:fs";

import { expect } from "@playwright/test";

import { dice } from "../dice";
import { addressOf, numberedGame, numbersIn, pictureGame } from "../screenshots/games";
import { layoutOf, type Scene, slanted } from "../screenshots/scenes";
import { screenshotOf } from "../screenshots/studio";
import { test, THREE_AWAY, type User } from "../user";

/** For each cell of the page's board, the cell of the screenshot whose picture it shows. The gap shows none. */
function piecesShown({ page }: User, { columns, rows }: Scene) {
  return page.locator(".cells button").evaluateAll(
    (cells, [columns, rows]) =>
      cells.map((cell) => {
        const isOnCell = (tile: HTMLElement) =>
          tile.style.translate.split(" ").every((length, axis) => {
            const { left, top } = (cell as HTMLElement).style;
            return Math.abs(parseFloat(length) - parseFloat([left, top][axis])) < 1;
          });
        const tiles = [...document.querySelectorAll<HTMLElement>(".tile")];
        const face = tiles.findLast(isOnCell)?.querySelector<HTMLElement>(".face");
        if (cell.ariaLabel?.startsWith("empty") || !face) return -1;
        const [across, down] = face.style.backgroundPosition.split(" ").map((share) => parseFloat(share) / 100);
        return Math.round(down * (rows - 1)) * columns + Math.round(across * (columns - 1));
      }),
    [columns, rows],
  );
}

/** What `piecesShown` gives for the finished picture. */
const finished = (scene: Scene) => layoutOf(scene).map((cell) => (cell === scene.gap ? -1 : cell));

/** Taps each marked tile until the page says "Solved", and makes the same moves in the game. */
async function followInGame(user: User, scene: Scene) {
  const homes = [...scene.homes];
  let gap = scene.gap;
  await user.press("Done");
  await expect(user.detail).toHaveText("The shortest answer.");
  while ((await user.instruction.textContent()) !== "Solved") {
    const name = await user.page.locator(".tile:has(.badge)").last().textContent();
    const before = await user.board();
    const pushed = before.split(" ").indexOf(name ?? "");
    await user.tapCells(pushed);
    await expect.poll(() => user.board()).not.toBe(before);
    const stride = pushed % scene.columns === gap % scene.columns ? scene.columns : 1;
    while (gap !== pushed) {
      const next = gap + Math.sign(pushed - gap) * stride;
      [homes[gap], homes[next], gap] = [homes[next], homes[gap], next];
    }
  }
  expect(homes).toEqual([...homes.keys()]);
}

test("a pasted screenshot of numbers leads to a solved game", async ({ user, browser }) => {
  const scene = numberedGame(4, 3);
  await user.pastePicture(await screenshotOf(browser, scene));
  await expect(user.title).toHaveText("Is it read right?");
  await user.expectBoard(numbersIn(scene).join(" "));
  await followInGame(user, scene);
});

test("a pasted screenshot of a picture leads to a solved game, whose gap belongs first", async ({ user, browser }) => {
  const scene = pictureGame(3, 3, 0);
  await user.pastePicture(await screenshotOf(browser, scene));
  await expect(user.title).toHaveText("Is this the picture?");
  await expect.poll(() => piecesShown(user, scene)).toEqual(finished(scene));
  await followInGame(user, scene);
  expect(await piecesShown(user, scene)).toEqual(finished(scene));
});

test("the board and the instruction show the user's pieces as they lie, also after a reload", async ({
  user,
  page,
  browser,
}) => {
  const scene = pictureGame(4, 4);
  await user.press("Screenshot");
  await user.choosePicture(await screenshotOf(browser, scene));
  await expect(user.title).toHaveText("Is this the picture?");
  await user.reloadWithPictures();
  await expect.poll(() => piecesShown(user, scene)).toEqual(finished(scene));
  await user.press("Done");
  await expect(user.detail).toHaveText("The shortest answer.");
  await page.reload();
  await expect
    .poll(() => piecesShown(user, scene))
    .toEqual(scene.homes.map((_, cell) => (cell === scene.gap ? -1 : cell)));

  const pushed = (await user.board())
    .split(" ")
    .indexOf((await page.locator(".tile:has(.badge)").last().textContent()) ?? "");
  const piece = user.instruction.locator(".piece");
  await expect(piece).toHaveAttribute("viewBox", `${pushed % 4} ${Math.floor(pushed / 4)} 1 1`);
  const sizeOfImage = async (image: SVGImageElement) => (await (await fetch(image.href.baseVal)).blob()).size;
  expect(await piece.locator("image").evaluate(sizeOfImage)).toBeGreaterThan(1000);
});

test("a photograph at a slant, in which the 6 is missing, keeps its numbers", async ({ user, browser }) => {
  const scene = slanted(dice(1), numberedGame(3, 3, 5));
  await user.dropPicture(await screenshotOf(browser, scene));
  await user.expectBoard(numbersIn(scene).join(" "));
  await followInGame(user, scene);
  await user.expectBoard("1 2 3/4 5 0/7 8 9");
});

test("two taps swap two pieces, a drag rolls the picture, and Undo takes each back", async ({ user, browser }) => {
  const scene = pictureGame(3, 3);
  const [a, b, c, d, e, f, g, h, gap] = finished(scene);
  const expectPieces = (...pieces: number[]) => expect.poll(() => piecesShown(user, scene)).toEqual(pieces);
  await user.pastePicture(await screenshotOf(browser, scene));
  await expectPieces(a, b, c, d, e, f, g, h, gap);
  await user.tapCells(0, 4);
  await expectPieces(e, b, c, d, a, f, g, h, gap);
  await expect(user.detail).toContainText("can’t be solved");
  await expect(user.marked("doubtful")).toHaveCount(2);
  await user.press("Undo");
  const [first, second] = [await user.middleOf(user.cell(0)), await user.middleOf(user.cell(1))];
  await user.swipe(0, second.x - first.x, 0);
  await expectPieces(c, a, b, f, d, e, gap, g, h);
  await user.press("Undo");
  await expectPieces(a, b, c, d, e, f, g, h, gap);
});

test("a frame that is dragged near to another board, under a magnifier, reads that one", async ({
  user,
  page,
  browser,
}) => {
  const scene = numberedGame(3, 3);
  const small = {
    ...scene,
    screen: { width: 1100, height: 860 },
    board: { left: 40, top: 300, width: 300, height: 300 },
  };
  const large = { ...numberedGame(4, 4), board: { left: 440, top: 130, width: 600, height: 600 } };
  await user.pastePicture(await screenshotOf(browser, small, large));
  await user.expectBoard(numbersIn(large).join(" "));

  await user.press(/Frame/);
  await page.getByLabel("Across").selectOption("3");
  await page.getByLabel("Down").selectOption("3");
  await user.aimAt(user.button("Top left corner"));
  const shown = await page.locator(".framing").boundingBox();
  if (!shown) throw new Error("the screenshot is not on show");
  const scale = shown.width / small.screen.width;
  // Each is some pixels off, as a finger leaves it.
  const corners = {
    "Top left": [34, 305],
    "Bottom left": [45, 606],
    "Bottom right": [347, 595],
    "Top right": [335, 294],
  };
  for (const [name, [x, y]] of Object.entries(corners)) {
    const from = await user.middleOf(user.button(`${name} corner`));
    await user.touch("touchStart", from);
    await user.touch("touchMove", { x: shown.x + x * scale, y: shown.y + y * scale });
    await expect(page.locator(".lens")).toBeVisible();
    await user.touch("touchEnd");
  }
  await user.press("Read it");
  await user.expectBoard(numbersIn(small).join(" "));
});

test("the user can overrule the kind, and tap 1, 2, 3 on their own screenshot", async ({ user, page, browser }) => {
  const scene = numberedGame(3, 2);
  await user.pastePicture(await screenshotOf(browser, scene));
  await user.press("Fix");
  await user.choose("A picture");
  await user.press("Read again");
  await expect(user.title).toHaveText("Is this the picture?");
  await user.press("Fix");
  await user.choose("Numbers");
  await user.press("Tap 1, 2, 3 myself");
  await expect(user.title).toHaveText("Where is 1?");
  await expect(page.locator(".tray")).toHaveCSS("background-image", /blob:/);
  await user.tapCells(...[0, 1, 2, 3, 4].map((home) => scene.homes.indexOf(home)));
  await followInGame(user, scene);
});

test("pieces whose edges say nothing are matched against the finished picture", async ({ user, browser }) => {
  const patches = [...Array(9).keys()].map(
    (place) => `<g transform="translate(${place % 3} ${Math.floor(place / 3)})">
      <rect width="1" height="1" fill="hsl(${160 * place} 60% 50%)"/><circle cx="0.2" cy="0.3" r="0.06"/></g>`,
  );
  const quilt = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 3" width="600" height="600">${patches.join("")}</svg>`;
  const scene = { ...pictureGame(3, 3, 4), picture: addressOf(quilt) };
  await user.pastePicture(await screenshotOf(browser, scene));
  await expect(user.title).toHaveText("Is this the picture?");
  expect(await piecesShown(user, scene)).not.toEqual(finished(scene));
  await user.press("Fix", "Add the finished picture");
  await user.choosePicture(Buffer.from(quilt), "image/svg+xml");
  await expect.poll(() => piecesShown(user, scene)).toEqual(finished(scene));
});

test("a file that is no picture, is huge or shows no puzzle costs the user nothing", async ({ user, page }) => {
  await user.paste(THREE_AWAY);
  await user.pastePicture(Buffer.from("1 2 3"));
  await expect(user.toast).toContainText("no picture that this browser can show");
  await user.expectBoard(THREE_AWAY);

  const blank = (side: number) =>
    page.evaluate((side) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      return canvas.toDataURL().split(",")[1];
    }, side);
  await user.pastePicture(Buffer.from(await blank(5100), "base64"), "image/png");
  await expect(user.toast).toContainText("over 25 megapixels");
  await user.expectBoard(THREE_AWAY);

  for (const side of [1, 300]) {
    await user.pastePicture(Buffer.from(await blank(side), "base64"), "image/png");
    await expect(user.notice).toContainText("No puzzle stands out");
    await user.press("Close", "Undo");
    await user.expectBoard(THREE_AWAY);
  }
});

test("the screenshot goes to no server", async ({ user, page, browser }) => {
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  await user.pastePicture(await screenshotOf(browser, pictureGame(3, 3)));
  await user.press("Done");
  await expect(user.instruction).toBeVisible();
  const files = ["", ...readdirSync("dist", { recursive: true, encoding: "utf8" })];
  const ownFiles = files.map((file) => `GET ${new URL(`./${file}`, page.url()).href}`);
  expect(requests.filter((request) => !request.startsWith("GET blob:") && !ownFiles.includes(request))).toEqual([]);
});
