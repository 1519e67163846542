import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect, type Page } from "@playwright/test";

const BINARY = process.env.SLIDEBASE ?? "../target/release/slidebase";

/** Runs the command with an empty folder of tables, and returns its lines. */
export function command(words: string[], input = "") {
  const tables = mkdtempSync(join(tmpdir(), "slidebase-"));
  try {
    return execFileSync(BINARY, [...words, "--quiet", "--table-dir", tables], { input, stdio: "pipe" }).toString().trimEnd().split("\n");
  } finally {
    rmSync(tables, { recursive: true });
  }
}

export function sample(shape: string, count = 1) {
  return command(["sample", "--shape", shape, "--spell", "numbers", "--seed", "7", "--count", String(count)]);
}

export function address(shape: string, board: string, rest = "") {
  return `./#shape=${shape}&board=${board.replaceAll(" ", ".")}${rest}`;
}

export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
export const cell = (page: Page, number: number) => page.locator("#board button").nth(number);

/** The length of the answer that the Solve screen comes to. */
export async function answerLength(page: Page) {
  await expect(page.locator("#claim")).toContainText("shortest");
  return parseInt((await page.locator("#claim").textContent()) ?? "");
}
