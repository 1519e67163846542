// Chance that is the same in every run.

export type Roll = (limit: number) => number;

/** Numbers below a limit, from a linear congruential generator. */
export function dice(seed: number): Roll {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}
