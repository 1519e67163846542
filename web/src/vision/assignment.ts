// The Hungarian method, by shortest augmenting paths (Jonker and Volgenant, 1987).

import { range } from "./lists";

/** For a square table of costs, the row that each column takes so that each is used once, at the least total. */
export function assignment(costs: number[][]): number[] {
  const columns = range(costs.length);
  const rowOf = columns.map(() => -1);
  /** A price on each column, at which every row holds one of its cheapest. */
  const prices = columns.map(() => 0);
  const priced = (row: number, column: number): number => (costs[row]?.[column] ?? 0) + (prices[column] ?? 0);

  for (const newcomer of columns) {
    // Dijkstra's search for the cheapest way to seat the new row, in which each row that it displaces moves on.
    const distances = columns.map((column) => priced(newcomer, column));
    const distance = (column: number): number => distances[column] ?? 0;
    const cameFrom = columns.map(() => -1);
    const open = new Set(columns);
    let end: number;
    for (;;) {
      end = [...open].reduce((a, b) => (distance(b) < distance(a) ? b : a));
      open.delete(end);
      const displaced = rowOf[end] ?? -1;
      if (displaced < 0) break;
      for (const column of open) {
        const further = distance(end) + priced(displaced, column) - priced(displaced, end);
        if (further < distance(column)) [distances[column], cameFrom[column]] = [further, end];
      }
    }
    for (const column of columns) {
      if (!open.has(column)) prices[column] = (prices[column] ?? 0) + distance(end) - distance(column);
    }
    for (let column = end; column >= 0; column = cameFrom[column] ?? -1) {
      rowOf[column] = rowOf[cameFrom[column] ?? -1] ?? newcomer;
    }
  }
  return rowOf;
}
