// Finding the finished picture, and comparing the pieces with it.

import { type Box, boxOf, type Corners, cornersOf, type Grid, projected, sizeOf } from "./frame";
import { climbed, mean, range, ranked } from "./lists";
import { type Colours, coloursOf, type Raster, resized, straightened } from "./raster";

/** A piece's colours in a few blocks. So few, that it does no harm if it has lost a border or is a little out of line. */
type Thumbnail = Float32Array;

/** Thumbnails have so many blocks each way: for the search, and for the matching. */
const [ROUGH, FINE] = [3, 5];
/** A picture is searched at this size, for a finished picture of at least this share of its shorter side. */
const [SEARCHED_SIDE, SMALLEST] = [200, 0.14];
/** So many boxes of each size go on to a closer look. */
const SHORTLIST = 12;
/** The log odds against a place, for each factor of e in how much it differs from a piece. */
const PER_DIFFERENCE = 14;

export function thumbnailOf(colours: Colours, blocks: number, box = boxOf(colours[0])): Thumbnail {
  const thumbnail = new Float32Array(3 * blocks * blocks);
  colours.forEach((plane, index) =>
    thumbnail.set(resized(plane, box, { width: blocks, height: blocks }).values, index * blocks * blocks),
  );
  return thumbnail;
}

/** The root of the mean square. */
function difference(a: Thumbnail, b: Thumbnail): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += ((a[index] ?? 0) - (b[index] ?? 0)) ** 2;
  return Math.sqrt(total / a.length);
}

/** A thumbnail for each place of a grid that fills a box. */
function placesIn(colours: Colours, box: Box, { columns, rows }: Grid, blocks: number): Thumbnail[] {
  const { width, height } = sizeOf(box);
  return range(columns * rows).map((place) => {
    const left = box.left + ((place % columns) * width) / columns;
    const top = box.top + (Math.floor(place / columns) * height) / rows;
    return thumbnailOf(colours, blocks, { left, top, right: left + width / columns, bottom: top + height / rows });
  });
}

/** For each piece and each place, the log odds against the finished picture having that piece there. */
export function mismatchesOf(
  pieces: Colours[],
  gap: number,
  grid: Grid,
  finished: Raster,
  corners: Corners,
): number[][] {
  const size = { width: 4 * FINE * grid.columns, height: 4 * FINE * grid.rows };
  const places = placesIn(coloursOf(straightened(finished, corners, size)), boxOf(size), grid, FINE);
  return pieces.map((piece, cell) => {
    // The gap matches the finished picture equally well anywhere.
    if (cell === gap) return places.map(() => 0);
    const thumbnail = thumbnailOf(piece, FINE);
    return places.map((place) => PER_DIFFERENCE * Math.log(2 + difference(thumbnail, place)));
  });
}

/**
 * Where a picture shows the finished puzzle, which may be all of it. `aspect` is the board's width over its height. The
 * shuffled board has the right colours too, so a picture that has that as well gives its place as `taken`.
 */
export function finishedIn(picture: Raster, pieces: Colours[], grid: Grid, aspect: number, taken?: Corners): Corners {
  const scale = SEARCHED_SIDE / Math.min(picture.width, picture.height);
  const size = { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) };
  const whole = cornersOf(boxOf(picture));
  const colours = coloursOf(straightened(picture, whole, size));
  const isFree = ({ left, top, right, bottom }: Box): boolean =>
    !taken ||
    [right - taken[0].x * scale, taken[2].x * scale - left, bottom - taken[0].y * scale, taken[2].y * scale - top].some(
      (overlap) => overlap < 4,
    );

  const thumbnails = pieces.map((piece) => thumbnailOf(piece, ROUGH));
  function likeness(box: Box): number {
    const places = placesIn(colours, box, grid, ROUGH);
    const table = thumbnails.map((piece) => places.map((place) => difference(piece, place)));
    const ofPlaces = places.map((_, place) => Math.min(...table.map((row) => row[place] ?? 0)));
    const isLargeEnough = sizeOf(box).height > SMALLEST * SEARCHED_SIDE;
    return isFree(box) && isLargeEnough ? -mean(table.map((row) => Math.min(...row))) - mean(ofPlaces) : -Infinity;
  }

  const boxes = [boxOf(size), ...shortlist(colours, pieces, aspect, isFree)];
  const refined = ranked(boxes, likeness)
    .slice(0, 4)
    .map((box) => climbed(box, nudged, likeness));
  return projected(cornersOf(ranked(refined, likeness)[0] ?? boxOf(size)), size, whole);
}

/** The boxes of each size whose mean colour is nearest to that of the pieces. */
function shortlist(colours: Colours, pieces: Colours[], aspect: number, isFree: (box: Box) => boolean): Box[] {
  const STEPS = 6;
  const { width, height } = colours[0];
  const means = pieces.map((piece) => thumbnailOf(piece, 1));
  const wanted = Float32Array.from(range(3), (channel) => mean(means.map((colour) => colour[channel] ?? 0)));
  const boxes: Box[] = [];
  for (let side = Math.min(height, width / aspect); side > SMALLEST * SEARCHED_SIDE; side /= 1.15) {
    // Each pixel of this copy is a step, so the mean of a box takes only a few.
    const [across, down] = [(side * aspect) / STEPS, side / STEPS];
    const size = { width: Math.round(width / across), height: Math.round(height / down) };
    const coarse = colours.map((plane) => resized(plane, boxOf(plane), size)) as Colours;
    const placed = range(size.height - STEPS + 1).flatMap((top) =>
      range(size.width - STEPS + 1).map((left) => {
        const [x, y] = [(left * width) / size.width, (top * height) / size.height];
        const colour = thumbnailOf(coarse, 1, { left, top, right: left + STEPS, bottom: top + STEPS });
        return { box: { left: x, top: y, right: x + side * aspect, bottom: y + side }, colour };
      }),
    );
    const nearest = ranked(
      placed.filter(({ box }) => isFree(box)),
      ({ colour }) => -difference(colour, wanted),
    );
    boxes.push(...nearest.slice(0, SHORTLIST).map(({ box }) => box));
  }
  return boxes;
}

/** A box of the same proportions, moved or with a corner moved. */
function nudged(box: Box): Box[] {
  const { width, height } = sizeOf(box);
  return [-0.22, -0.06, -0.015, 0.015, 0.06, 0.22].flatMap((share) => {
    const [x, y] = [share * width, share * height];
    const grown = [{ left: box.left - x }, { right: box.right + x }].flatMap((side) => [
      { ...side, top: box.top - y },
      { ...side, bottom: box.bottom + y },
    ]);
    const moved = [
      { left: box.left + x, right: box.right + x },
      { top: box.top + y, bottom: box.bottom + y },
    ];
    return [...grown, ...moved].map((change) => ({ ...box, ...change }));
  });
}
