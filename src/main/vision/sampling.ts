// Choosing a few of many, evenly.
import { distance, type Point } from '../../common/geometry.ts';

const GOLDEN = (Math.sqrt(5) - 1) / 2;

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

/** At most `count` items, from the first to the last. The steps are uneven, so that no cycle keeps time with them. */
export function scatter<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  const inner = (items.length - 2) / (count - 2);
  const places = Array.from({ length: count - 2 }, (_, index) => {
    const [from, until] = [Math.floor(index * inner), Math.floor((index + 1) * inner)];
    return 1 + from + Math.floor(((index * GOLDEN) % 1) * (until - from));
  });
  return [0, ...places, items.length - 1].map((place) => items[place] as T);
}
