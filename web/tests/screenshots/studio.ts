// Takes screenshots of made-up games, in a page of its own.

import type { Browser, Page } from "@playwright/test";

import type { Corners } from "../../src/vision/frame";
import type { Raster } from "../../src/vision/raster";
import type { Scene } from "./scenes";

function cellOf(scene: Scene, home: number, cell: number) {
  const { columns, rows, board, border, colours, picture, numbers } = scene;
  if (cell === scene.gap) return "<div></div>";
  const [width, height] = [board.width / columns, board.height / rows];
  const piece = `<div class="piece" style="translate: ${-(home % columns) * width}px ${-Math.floor(home / columns) * height}px"></div>`;
  return `<div style="background: ${colours.tiles[Math.floor(home / columns) % colours.tiles.length]};
    clip-path: inset(${border * height}px ${border * width}px round ${scene.rounding * width}px)">
    ${picture ? piece : ""}<b>${numbers ? home + 1 : ""}</b></div>`;
}

function boardOf(scene: Scene) {
  const { board, colours, numbers, picture } = scene;
  const side = Math.min(board.width / scene.columns, board.height / scene.rows);
  const [edge, bevel] = [scene.border * side, (scene.border + 0.03) * side];
  const corners = ["0 auto auto 0", "0 0 auto auto", "auto 0 0 auto", "auto auto 0 0"];
  return `<main><style>@scope {
    :scope { position: absolute; left: ${board.left}px; top: ${board.top}px; width: ${board.width}px; height: ${board.height}px;
      display: grid; grid-template: repeat(${scene.rows}, 1fr) / repeat(${scene.columns}, 1fr); transform: ${scene.slant ?? "none"};
      background: ${colours.tray}; box-shadow: 0 0 0 ${edge}px ${colours.tray}; }
    :scope > div { position: relative; overflow: hidden; }
    .piece { position: absolute; width: ${board.width}px; height: ${board.height}px; background: url("${picture ?? ""}") center / cover; }
    b { position: absolute; inset: 0; display: grid; place-content: ${numbers?.isInCorner ? "start" : "center"};
      padding: ${numbers?.isInCorner ? edge + 0.05 * side : 0}px; color: ${picture ? "white" : colours.ink};
      font: ${numbers?.style} ${(numbers?.size ?? 0) * side}px / 1 "${numbers?.family}";
      text-shadow: ${picture ? "0 0 3px black, 0 0 3px black" : "none"};
      box-shadow: ${scene.hasBevel ? `inset ${bevel}px ${bevel}px 2px #fff6, inset -${bevel}px -${bevel}px 2px #0005` : "none"}; }
    i { position: absolute; }
  }</style>${scene.homes.map((home, cell) => cellOf(scene, home, cell)).join("")}
    ${corners.map((inset) => `<i style="inset: ${inset}"></i>`).join("")}</main>`;
}

/** The game has a heading and buttons too, which are not to be taken for its board. */
function htmlOf(scenes: Scene[]) {
  const { colours } = scenes[0];
  return `<style>
    body { margin: 0; overflow: hidden; background: ${colours.page}; font: 28px sans-serif; }
    header, footer { position: fixed; inset: 0 0 auto; display: flex; gap: 14px; padding: 12px; background: ${colours.tray}; }
    footer { inset: auto 0 0; background: none; }
    span { flex: 1; padding: 6px; text-align: center; color: ${colours.ink}; background: ${colours.tiles[0]}; }
  </style>
  <header><span>Moves 27</span><span>Time 1:08</span></header>
  ${scenes.map(boardOf).join("")}
  <footer><span>New</span><span>Undo</span><span>Help</span></footer>`;
}

/** The first scene gives the screen, and any others only their boards. */
export async function screenshotOf(browser: Browser, ...scenes: Scene[]) {
  const studio = await Studio.open(browser);
  const { jpeg } = await studio.shoot(...scenes);
  await studio.page.close();
  return jpeg;
}

export class Studio {
  private constructor(readonly page: Page) {}

  static async open(browser: Browser) {
    return new Studio(await browser.newPage({ isMobile: false, hasTouch: false }));
  }

  /** A JPEG of the game, and where the corners of its board are. */
  async shoot(...scenes: Scene[]) {
    await this.page.setViewportSize(scenes[0].screen);
    await this.page.setContent(htmlOf(scenes));
    const places = (all: Element[]) => all.map((it) => it.getBoundingClientRect()).map(({ x, y }) => ({ x, y }));
    const corners = (await this.page.locator("i").evaluateAll(places)) as Corners;
    return { jpeg: await this.page.screenshot({ type: "jpeg", quality: 85 }), corners };
  }

  /** A picture file of any kind and size as the address of a square one, cut from its middle. */
  async squared(file: Buffer) {
    return this.page.evaluate(async (base64) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
      const canvas = Object.assign(document.createElement("canvas"), { width: 720, height: 720 });
      const scale = 720 / Math.min(bitmap.width, bitmap.height);
      const [width, height] = [bitmap.width * scale, bitmap.height * scale];
      const context = Object.assign(canvas.getContext("2d") as CanvasRenderingContext2D, {
        imageSmoothingQuality: "high",
      });
      context.drawImage(bitmap, (720 - width) / 2, (720 - height) / 2, width, height);
      return canvas.toDataURL("image/jpeg", 0.97);
    }, file.toString("base64"));
  }

  async pixelsOf(file: Buffer): Promise<Raster> {
    const { width, height, base64 } = await this.page.evaluate(async (base64) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
      const { width, height } = bitmap;
      const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
      context.drawImage(bitmap, 0, 0);
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([context.getImageData(0, 0, width, height).data]));
      await new Promise((read) => (reader.onload = read));
      return { width, height, base64: String(reader.result).split(",")[1] };
    }, file.toString("base64"));
    return { width, height, data: new Uint8ClampedArray(Buffer.from(base64, "base64")) };
  }
}
