// Finding the ink of the numbers on some tiles, whatever else the tiles show.
//
// Ink is told from its ground in several ways, each at several levels. What gives the numbers away is that nearly
// every tile has a patch of the same height in the same place.

import type { Box } from "./frame";
import { mean, median, quantile, range, ranked, sum } from "./lists";
import { columnsOf, type Patch, patchesOver, patchOf, sheared } from "./patches";
import type { Colours, Plane } from "./raster";

/** For each cell, the things that may be its number. */
export type Inks = Patch[][];

type Contrast = (light: number, blue: number, red: number) => number;

/** Ink stands out from its cell's usual colour: by any difference, by being lighter, or by being darker. */
const CONTRASTS: Contrast[] = [
  (light, blue, red): number => Math.sqrt(light * light + blue * blue + red * red),
  (light): number => light,
  (light): number => -light,
];

/** The levels at which ink is cut from its ground, as shares of a cell's greatest contrast. */
const LEVELS = [0.2, 0.4, 0.6, 0.82];
/** Less contrast is noise. */
const FAINTEST = 10;
/** So many places and kinds of ink are worth reading. */
const TRIES = 4;
/** The slope of italics. */
const ITALIC = 0.2;

/** A way to find the numbers in any cells. */
export type InkFinder = (cells: Colours[]) => Inks;

/** The ways that suit a sample of the cells, the likeliest first. A picture with no numbers may have none. */
export function inkFinders(sample: Colours[]): InkFinder[] {
  const tries = CONTRASTS.flatMap((contrast) => {
    const known = new Map(sample.map((cell) => [cell, patchesByLevel(contrastOf(cell, contrast))]));
    const levelsOf = (cell: Colours): Patch[][] => known.get(cell) ?? patchesByLevel(contrastOf(cell, contrast));
    return commonPlaces(sample.map((cell) => levelsOf(cell).flat())).map(({ box, votes }) => {
      const inksIn = (cell: Colours): Patch[] => levelsOf(cell).flatMap((patches) => inkAt(box, patches));
      const finder: InkFinder = (cells) => upright(cells.map(inksIn));
      return { finder, votes };
    });
  });
  const best = ranked(tries, ({ votes }) => votes).slice(0, TRIES);
  return best.map(({ finder }) => finder);
}

function contrastOf(cell: Colours, contrast: Contrast): Plane {
  const [brightness, blueness, redness] = cell;
  const [light = 0, blue = 0, red = 0] = cell.map((plane) => median(middleOf(plane)));
  const values = brightness.values.map((value, pixel) =>
    contrast(value - light, (blueness.values[pixel] ?? 0) - blue, (redness.values[pixel] ?? 0) - red),
  );
  return { ...brightness, values };
}

/** A sample of the pixels that are clear of any border. */
function middleOf({ width, height, values }: Plane): number[] {
  const SAMPLES = 32;
  const at = (index: number, length: number): number => Math.floor((0.12 + (0.76 * index) / SAMPLES) * length);
  return range(SAMPLES ** 2).map(
    (index) => values[at(Math.floor(index / SAMPLES), height) * width + at(index % SAMPLES, width)] ?? 0,
  );
}

function patchesByLevel(contrast: Plane): Patch[][] {
  const greatest = quantile(middleOf(contrast), 0.997);
  return greatest < FAINTEST ? [] : LEVELS.map((level) => patchesOver(contrast, level * greatest));
}

const heightOf = ({ top, bottom }: Box): number => bottom - top;
const middleX = ({ left, right }: Box): number => (left + right) / 2;

/** Whether a patch could be a digit, or two that touch. */
const isLikeDigit = (patch: Box): boolean => heightOf(patch) >= 8 && patch.right - patch.left < 2 * heightOf(patch);

/** The places in which most cells have a patch. Old-style figures rise and fall, so nearness counts by degrees. */
function commonPlaces(cells: Patch[][]): { box: Box; votes: number }[] {
  const nearness = (a: Box, b: Box): number => {
    const apart = (Math.abs(a.top - b.top) + Math.abs(a.bottom - b.bottom)) / heightOf(a);
    return Math.abs(middleX(a) - middleX(b)) > heightOf(a) ? 0 : Math.max(1 - apart, 0);
  };
  const digits = cells.map((patches) => patches.filter(isLikeDigit));
  const places = digits.flat().map((box) => ({
    box,
    votes: mean(digits.map((patches) => Math.max(0, ...patches.map((patch) => nearness(box, patch))))),
  }));
  const common = ranked(places, ({ votes }) => votes).filter(({ votes }) => votes > 0.45);
  const second = common.find(({ box }) => nearness(common[0]?.box ?? box, box) < 0.5);
  return [...common.slice(0, 1), ...(second ? [second] : [])];
}

/** The ink round a place: its tall patches, and those with any parts that a thin stroke has left loose. */
function inkAt(place: Box, patches: Patch[]): Patch[] {
  const height = heightOf(place);
  const near = patches.filter(
    (patch) =>
      patch.top > place.top - 0.45 * height &&
      patch.bottom < place.bottom + 0.45 * height &&
      Math.abs(middleX(patch) - middleX(place)) < 1.5 * height,
  );
  const tall = near.filter((patch) => heightOf(patch) > 0.6 * height);
  const inLine = near.filter(({ top, bottom }) => top < place.bottom && bottom > place.top);
  const groups = inLine.length > tall.length ? [tall, inLine] : [tall];
  return groups
    .map((group) => patchOf(([] as number[]).concat(...group.map(({ pixels }) => pixels))))
    .filter((ink) => heightOf(ink) > 0.6 * height);
}

/** Sets italics upright. Upright strokes gather their ink into few columns. */
function upright(inks: Inks): Inks {
  const gathering = (inks: Inks): number =>
    sum(
      inks
        .flat()
        .flatMap(columnsOf)
        .map((count) => count * count),
    );
  const righted = inks.map((cell) => cell.map((ink) => sheared(ink, ITALIC)));
  return gathering(righted) > gathering(inks) ? righted : inks;
}
