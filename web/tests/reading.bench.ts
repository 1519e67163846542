// The share of made-up screenshots that are read exactly right. `PICTURES` names a folder of pictures to make puzzles
// of. The numbers are drawn in every font that is installed, and the reader uses none.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { test } from "@playwright/test";

import { read } from "../src/vision/reading";
import { dice } from "./dice";
import { numberedScene, type Scene, sceneOf, shuffled, slanted } from "./screenshots/scenes";
import { Studio } from "./screenshots/studio";
import { isRight } from "./screenshots/verdict";

const NUMBERED_PER_SIZE = 25;

test.describe.configure({ mode: "parallel", timeout: 0 });

/** Each scene is read with its frame given, and with nothing given. The kind, the gap and the borders are always found. */
async function report(name: string, studio: Studio, scenes: Scene[]) {
  const right = { framed: 0, unaided: 0 };
  for (const scene of scenes) {
    const { jpeg, corners } = await studio.shoot(scene);
    const screenshot = await studio.pixelsOf(jpeg);
    const frame = { corners, columns: scene.columns, rows: scene.rows };
    right.framed += Number(isRight(read(screenshot, { frame }).reading, scene));
    right.unaided += Number(isRight(read(screenshot).reading, scene));
  }
  const share = (count: number) => `${((100 * count) / scenes.length).toFixed(1)}% (${count} of ${scenes.length})`;
  console.log(`${name}: ${share(right.framed)} given the frame, ${share(right.unaided)} unaided`);
}

for (const border of [0, 0.03]) {
  for (const side of [3, 4, 5]) {
    const name = `pictures on ${side}x${side}, with ${100 * border}% lost at each edge`;
    test(name, async ({ browser }) => {
      const folder = process.env.PICTURES ?? "";
      test.skip(!folder, "PICTURES names no folder");
      const [studio, roll] = [await Studio.open(browser), dice(side + 100 * border)];
      const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((file) =>
        /\.(jpe?g|png|webp)$/i.test(file),
      );
      const scenes: Scene[] = [];
      for (const file of files.sort()) {
        const picture = await studio.squared(readFileSync(join(folder, file)));
        scenes.push({ ...sceneOf(roll, shuffled(roll, side, side), border), picture });
      }
      await report(name, studio, scenes);
    });
  }
}

function numberedScenes(seed: number, perSize: number, rowsFor = (side: number) => side) {
  const listed = execFileSync("fc-list", [":lang=en:charset=30-39", "--format", "%{family[0]}\n"]);
  const families = [...new Set(listed.toString().trim().split("\n"))].sort();
  const roll = dice(seed);
  return Array.from({ length: 8 * perSize }, (_, index) => {
    const side = 3 + Math.floor(index / perSize);
    // On every fifth board, the missing number is any.
    const board = shuffled(roll, side, rowsFor(side), index % 5 === 0 ? roll(side * rowsFor(side)) : undefined);
    return numberedScene(roll, board, families[index % families.length]);
  });
}

test("numbers", async ({ browser }) => {
  await report("numbers on 3x3 to 10x10", await Studio.open(browser), numberedScenes(1, NUMBERED_PER_SIZE));
});

test("numbers on oblong boards", async ({ browser }) => {
  const scenes = numberedScenes(4, NUMBERED_PER_SIZE / 5, (side) => side - 1);
  await report("numbers on 3x2 to 10x9", await Studio.open(browser), scenes);
});

test("numbers at a slant", async ({ browser }) => {
  const roll = dice(3);
  const scenes = numberedScenes(2, NUMBERED_PER_SIZE / 5).map((scene) => slanted(roll, scene));
  await report("numbers at a slant", await Studio.open(browser), scenes);
});
