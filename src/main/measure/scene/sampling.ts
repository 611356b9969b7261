import { distance, type Point } from '../../../common/geometry.ts';

/** Up to `count` of the items, evenly spaced from the first to the last. */
export function spread<T>(items: T[], count: number): T[] {
  if (items.length <= count) return items;
  const step = (items.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, index) => items[Math.round(index * step)] as T);
}

/** The whole points up to `reach` each way from the origin, nearest first. */
export function lattice(reach: number): Point[] {
  const steps = Array.from({ length: 2 * reach + 1 }, (_, step) => step - reach);
  return steps.flatMap((y) => steps.map((x): Point => [x, y])).sort((a, b) => distance(a) - distance(b));
}
