// The few things that all of this folder does with lists of numbers.

export const range = (count: number): number[] => [...Array(Math.max(count, 0)).keys()];

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]): number => sum(values) / values.length;

function variance(values: Float32Array): number {
  let [total, squares] = [0, 0];
  for (const value of values) {
    total += value;
    squares += value * value;
  }
  return Math.max(squares / values.length - (total / values.length) ** 2, 0);
}

/** The logarithm of how much a colour varies, given the values of each of its channels. It is 0 for one colour. */
export const detailOf = (channels: Float32Array[]): number => Math.log(1 + Math.sqrt(sum(channels.map(variance))));

/** The value that this share of the values do not pass. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return Float32Array.from(values).sort()[Math.round(share * (values.length - 1))] ?? 0;
}

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

/** The items by their scores, the highest first. */
export function ranked<T>(items: T[], scoreOf: (item: T) => number): T[] {
  const scored = items.map((item) => ({ item, score: scoreOf(item) }));
  return scored.sort((a, b) => b.score - a.score).map(({ item }) => item);
}

/** Hill climbing: goes on to the best neighbour for as long as that scores higher. */
export function climbed<T>(start: T, neighboursOf: (item: T) => T[], scoreOf: (item: T) => number): T {
  for (;;) {
    const [best = start] = ranked([start, ...neighboursOf(start)], scoreOf);
    if (best === start) return best;
    start = best;
  }
}

/** Every two different numbers below `count`, the lower first. */
export function pairsBelow(count: number): [number, number][] {
  return range(count).flatMap((second) => range(second).map((first): [number, number] => [first, second]));
}
