// Choosing a puzzle, and entering a board or a goal.

import { draw, showPicture } from "./board";
import { caption, complain, element, enable, offer, onClick, speak } from "./dom";
import { type Game, goalLabel, goalName, namedGoal, type Page, position, type Screen, tileName } from "./game";
import { runJob } from "./jobs";
import { type Cells, describe, read } from "./library";

const MAX_SIDE = 10;

/** Starts a game on a new board for this puzzle, at the distance if one is given. */
export async function shuffle(page: Page, { box, goal, tab }: Game, distance?: number): Promise<void> {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const start = await runJob("Shuffling", (api): Promise<Cells> => api.shuffle(box.shape, goal, distance, seed));
  if (start) page.change({ box, start, goal, moves: [], tab });
}

export function setupScreen(page: Page): Screen {
  const width = element<HTMLSelectElement>("width");
  const height = element<HTMLSelectElement>("height");
  const goal = element<HTMLSelectElement>("goal");
  const distance = element<HTMLInputElement>("distance");
  const picture = element<HTMLInputElement>("picture");
  /** While a puzzle is tapped in, the cell of each tile so far. */
  let tapped: number[] | undefined;
  let pictureAddress: string | undefined;

  function show(): void {
    const { game } = page;
    [width.value, height.value] = game.box.depth > 1 ? ["", ""] : [String(game.box.width), String(game.box.height)];
    const named = game.box.goals.map(({ name }): [string, string] => [name, goalLabel(name)]);
    offer(goal, goalName(game) ? named : [...named, ["own", "My own"]]);
    goal.value = goalName(game) ?? "own";
    element("tap-undo").hidden = element("tap-cancel").hidden = !tapped;
    enable("tap-start", !tapped);
    if (!tapped) {
      draw(game, position(game));
      return caption(`${game.box.shape.replaceAll("x", "×")}, with ${game.box.names.length} tiles`);
    }
    const cells = tappedCells(tapped);
    const prompt = `Tap the cell that holds ${tileName(game.box, tapped.length + 1)}`;
    draw(game, cells, { isEntering: true, isUsable: (cell): boolean => cells[cell] === 0 });
    caption(prompt);
    speak(prompt);
  }

  function tappedCells(order: number[]): Cells {
    return page.game.goal.map((_, cell): number => order.indexOf(cell) + 1);
  }

  function setTapped(order?: number[]): void {
    tapped = order;
    show();
  }

  function use(shape: string, cells: Cells): void {
    const { game } = page;
    const [box, isSameBox] = [describe(shape), shape === game.box.shape];
    if (element<HTMLInputElement>("enter-goal").checked) {
      page.change({ box, goal: cells, start: isSameBox ? game.start : cells, moves: [] });
    } else {
      page.change({ box, start: cells, goal: isSameBox ? game.goal : namedGoal(box, goalName(game)), moves: [], tab: "play" });
    }
  }

  function resize(shape: string): void {
    const box = describe(shape);
    tapped = undefined;
    void shuffle(page, { ...page.game, box, goal: namedGoal(box, goalName(page.game)) });
  }

  function setPicture(file?: File): void {
    if (pictureAddress) URL.revokeObjectURL(pictureAddress);
    pictureAddress = file && URL.createObjectURL(file);
    showPicture(pictureAddress);
    element("picture-clear").hidden = !file;
    if (!file) picture.value = "";
  }

  const sides = Array.from({ length: MAX_SIDE - 1 }, (_, index): [string, string] => [String(index + 2), String(index + 2)]);
  for (const side of [width, height]) {
    offer(side, sides);
    side.onchange = (): void => resize(`${width.value || side.value}x${height.value || side.value}`);
  }
  goal.onchange = (): void => page.change({ goal: namedGoal(page.game.box, goal.value), moves: [] });
  picture.onchange = async (): Promise<void> => {
    const file = picture.files?.[0];
    try {
      if (file && file.type !== "image/svg+xml") (await createImageBitmap(file)).close();
      setPicture(file);
    } catch {
      setPicture();
      complain("that file is no picture that this browser can show");
    }
  };
  onClick("picture-clear", setPicture);
  onClick("home-puzzle", (): void => resize("3x2x2"));
  onClick("shuffle", (): unknown =>
    distance.reportValidity() && shuffle(page, { ...page.game, tab: "play" }, distance.value ? Number(distance.value) : undefined),
  );
  onClick("tap-start", (): void => {
    setTapped([]);
    element("board").querySelector("button")?.focus();
  });
  onClick("tap-undo", (): void => setTapped(tapped?.slice(0, -1)));
  onClick("tap-cancel", setTapped);
  onClick("paste", (): void => {
    try {
      const { shape, cells } = read(element<HTMLTextAreaElement>("pasted").value, page.game.box.shape);
      tapped = undefined;
      use(shape, cells);
    } catch (error) {
      complain(error);
    }
  });

  return {
    show,
    leave: (): void => (tapped = undefined),
    tap(cell): void {
      if (!tapped || tapped.includes(cell)) return;
      const order = [...tapped, cell];
      if (order.length < page.game.box.names.length) return setTapped(order);
      tapped = undefined;
      use(page.game.box.shape, tappedCells(order));
    },
  };
}
