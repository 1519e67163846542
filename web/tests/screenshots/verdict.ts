// Whether a reading is right, by the scene that was drawn.

import type { Reading } from "../../src/vision/reading";
import type { Scene } from "./scenes";

export function isRight({ frame, kind, layout, gap }: Reading, scene: Scene) {
  const isSameBoard = frame.columns === scene.columns && frame.rows === scene.rows && gap === scene.gap;
  const isSameKind = kind === (scene.numbers ? "numbers" : "picture");
  return isSameBoard && isSameKind && layout.every((cell, place) => scene.homes[cell] === place);
}
