// Where a figure's head and its bulk are, from its top and bottom edges alone.
import type { Point } from '../../../common/geometry.ts';
import type { Profile } from './feet.ts';

/** The head is what lies within this many of the figure's heights of its farthest reach. */
const CROWN = 0.12;

/**
 * The middle of what reaches farthest up and forwards. `lean` is 0 for straight up, and 1 or -1 for as far to the
 * right or left as up. Each column counts by how far it reaches, so the place does not hop from one ear to the other.
 */
export function headOf({ over }: Profile, lean: number, height: number): Point | null {
  const reaches = over.map((up, x) => (up + lean * x) / Math.hypot(1, lean));
  const level = Math.max(...reaches) - CROWN * height;
  return weightedMiddle(
    over,
    (x) => (reaches[x] as number) - level,
    (x) => -(over[x] as number),
  );
}

/** The middle of all that lies between the two edges. */
export function bulkOf({ over, under }: Profile): Point | null {
  return weightedMiddle(
    over,
    (x) => (under[x] as number) + (over[x] as number),
    (x) => ((under[x] as number) - (over[x] as number)) / 2,
  );
}

function weightedMiddle(
  columns: ArrayLike<number>,
  weightAt: (x: number) => number,
  yAt: (x: number) => number,
): Point | null {
  let [total, across, down] = [0, 0, 0];
  for (let x = 0; x < columns.length; x++) {
    const weight = weightAt(x);
    if (weight > 0) [total, across, down] = [total + weight, across + weight * x, down + weight * yAt(x)];
  }
  return total > 0 ? [across / total, down / total] : null;
}
