import type { Direction } from './course.ts';

/** The key on screen at `frame` when inbetweens are left out. Before any key, the opening drawing holds. */
export function heldKey(keys: number[], frame: number): number {
  return keys.findLast((key) => key <= frame) ?? 0;
}

export function neighbourKey(keys: number[], frame: number, direction: Direction): number | undefined {
  return direction === 1 ? keys.find((key) => key > frame) : keys.findLast((key) => key < frame);
}
