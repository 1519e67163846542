// The two made-up games that the tests are stuck in.

import { readFileSync } from "node:fs";

import { dice } from "../dice";
import { numberedScene, type Scene, sceneOf, shuffled } from "./scenes";

export const BALLOON = readFileSync("tests/screenshots/balloon.svg");

export const addressOf = (svg: Buffer | string) => `data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`;

/** `gapHome` is the place in which the gap belongs, from 0. */
export function pictureGame(columns: number, rows: number, gapHome?: number): Scene {
  const roll = dice(columns * rows);
  return { ...sceneOf(roll, shuffled(roll, columns, rows, gapHome), 0.01), picture: addressOf(BALLOON) };
}

export function numberedGame(columns: number, rows: number, gapHome?: number): Scene {
  const roll = dice(columns * rows);
  return numberedScene(roll, shuffled(roll, columns, rows, gapHome), "serif");
}

/** The numbers on a game's tiles, cell by cell, with 0 for the gap. */
export const numbersIn = ({ homes, gap }: Scene) => homes.map((home, cell) => (cell === gap ? 0 : home + 1));
