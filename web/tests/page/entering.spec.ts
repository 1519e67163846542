// Entering a real puzzle, a goal and a picture.

import { expect } from "@playwright/test";

import { LANDSCAPE, test } from "../user";

test("a puzzle is tapped in, and corrected before and after its last tap", async ({ user }) => {
  await user.press("Tap it in", /Size/);
  await user.choose("3×3");
  await user.press("Use this size");
  await user.tapCells(0, 1, 3);
  await user.press("Undo");
  await user.tapCells(2, 6, 5, 4, 7);
  await expect(user.button("Done")).toBeDisabled();
  await user.tapCells(8);
  await user.expectBoard("1 2 3/0 6 5/4 7 8");
  await expect(user.detail).toHaveText("It can’t be solved, so check your copy for two swapped tiles.");
  await user.tapTiles(5, 6);
  await expect(user.title).toHaveText("Ready to solve");
  await user.press("Done");
  await expect(user.title).toHaveText("3 moves");

  await user.press("Enter");
  await user.tapTiles(8);
  await user.press("Tile 1, placed");
  await user.expectBoard("8 2 3/0 5 6/4 7 1");
});

test("an unsolvable board has its cures, after the advice to check the copy", async ({ user, page }) => {
  await user.enter("[[2, 1, 3], [4, 5, 6], [7, 8, 0]]");
  await expect(page.locator(".content button")).toHaveText(["Check my copy", /Take the goal “Spiral”/, "Swap 7 and 8"]);
  await user.press("Swap 7 and 8");
  await user.expectBoard("2 1 3/4 5 6/8 7 0");
  await user.press("Undo", "Done", /Take the goal/, "Done");
  await expect(user.title).toHaveText("18 moves");
  await expect(page).toHaveURL(/goal=spiral/);
});

test("a goal is a step of its own, is always shown, and is not replaced by the next paste", async ({ user, page }) => {
  await expect(user.button("Goal")).toBeHidden();
  await user.paste("1 2/3 0");
  await user.press("Goal", "Another goal", "Paste");
  await page.getByRole("textbox").fill("1 2 3/4 5 0");
  await user.press("Use this text");
  await expect(user.notice).toContainText("the goal must be 2×2");
  await user.press("Close");
  await user.tapCells(1, 3, 2);
  await user.press("Set goal");
  await user.expectBoard("1 2/3 0");
  await user.enter("1 0/3 2");
  await expect(page).toHaveURL(/goal=0\.1\.3\.2&.*board=1\.0\.3\.2/);
  for (const tab of ["Play", "Solve", "Check", "Enter"]) {
    await user.press(tab);
    await expect(page.locator(".status .mini text")).toHaveText(["", "1", "3", "2"]);
  }
});

test("a plain list takes the chosen size", async ({ user, page }) => {
  await user.press("Enter", /Size/);
  await page.getByLabel("Across").selectOption("8");
  await page.getByLabel("Down").selectOption("2");
  await user.press("Use this size");
  await user.enter("1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8");
  await expect(user.instruction).toHaveText("Slide 8 up");
  await expect(page).toHaveURL(/shape=8x2/);
});

test("a bad paste keeps its text as text, and its message goes when that changes", async ({ user, page }) => {
  await user.paste("1 2 3/4 <b>5</b> 6");
  await expect(user.notice).toContainText("<b>5<");
  await expect(user.notice).toBeInViewport();
  await expect(page.getByRole("textbox")).toHaveValue("1 2 3/4 <b>5</b> 6");
  await page.getByRole("textbox").press("Backspace");
  await expect(user.notice).toBeEmpty();
});

test("a paste whose tiles count from 0 is refused, and not renumbered", async ({ user }) => {
  await user.paste("0 1 2/3 4 5/x 6 7");
  await expect(user.notice).toContainText("add 1 to each");
});

test("layers have labels, the tiles that can move are marked, and a move between them names its layer", async ({
  user,
  page,
}) => {
  await user.enter("ABCDELGHIJKF");
  await expect(page.locator(".tray")).toHaveText(["Layer 1", "Layer 2"]);
  await expect(user.instruction).toHaveText("Slide F to layer 1");
  await expect(user.marked("movable")).toHaveText(["C", "E"]);
  await expect(page.locator(".caption")).toContainText("changes layers");
});

test("a picture is cropped, and a bad file keeps the good one", async ({ user, page }) => {
  const face = user.tile(1).locator(".face");
  const look = () => face.evaluate((face) => getComputedStyle(face).background);
  await user.setPicture(LANDSCAPE, "image/svg+xml");
  await expect(face).toHaveCSS("background-image", /blob:/);
  // It is twice as wide as the board, and the first tile shows it from a quarter of its width.
  const side = 4 * (await user.cell(0).evaluate((cell) => cell.clientWidth));
  await expect(face).toHaveCSS("background-size", `${2 * side}px ${side}px`);
  await expect(face).toHaveCSS("background-position", `${-side / 2}px 0px`);
  const good = await look();
  const middle = await face.evaluate(async (face) => {
    const image = Object.assign(new Image(), { src: getComputedStyle(face).backgroundImage.split('"')[1] });
    await image.decode();
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas?.drawImage(image, -image.width / 2, -image.height / 2);
    return [...(canvas?.getImageData(0, 0, 1, 1).data ?? [])].map((part) => Math.round(part / 51));
  });
  expect(middle, "the sun's colour").toEqual([5, 4, 0, 5]);

  await user.setPicture(Buffer.from("no picture"));
  await expect(user.notice).toContainText("no picture");
  expect(await look()).toBe(good);
  await user.press("Remove the picture");
  await user.revert("picture");
  await expect(page.locator(".pictured")).toBeVisible();
  await user.reloadWithPictures();
  await expect(page.locator(".pictured")).toBeVisible();
  await user.press("Menu", "Remove the picture");
  await expect(page.locator(".pictured")).toBeHidden();
  await user.reloadWithPictures();
  await expect(user.title).toBeVisible();
  await expect(page.locator(".pictured")).toBeHidden();
});
