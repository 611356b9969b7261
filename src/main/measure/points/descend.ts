import { type Point, plus, scaled } from '../../../common/geometry.ts';

const WAYS: Point[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const LONGEST_WALK = 4;

/** Walks a little way downhill, in steps of each size in turn. */
export function descend(start: Point, costAt: (at: Point) => number, steps: number[]): Point {
  let best = { at: start, cost: costAt(start) };
  for (const step of steps) {
    for (let walked = 0; walked < LONGEST_WALK; walked++) {
      const from = best;
      for (const way of WAYS) {
        const at = plus(from.at, scaled(way, step));
        const cost = costAt(at);
        if (cost < best.cost) best = { at, cost };
      }
      if (best === from) break;
    }
  }
  return best.at;
}
