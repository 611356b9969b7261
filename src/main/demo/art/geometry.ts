import { distance, type Point } from '../../../common/geometry.ts';

/** Clockwise on the screen, about the origin. */
export function rotate([x, y]: Point, angle: number): Point {
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

/** A step of `length` at a right angle to the way from one point to another: forwards, if that way is down. */
export function across(from: Point, to: Point, length: number): Point {
  const scale = length / distance(from, to);
  return [(to[1] - from[1]) * scale, (from[0] - to[0]) * scale];
}

export function encloses(outline: Point[], [x, y]: Point): boolean {
  let inside = false;
  let last = outline.at(-1) as Point;
  for (const next of outline) {
    const spans = last[1] > y !== next[1] > y;
    if (spans && x < last[0] + ((y - last[1]) * (next[0] - last[0])) / (next[1] - last[1])) inside = !inside;
    last = next;
  }
  return inside;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** From 0 to 1, and always the same for the same seeds. */
export function chance(...seeds: number[]): number {
  let state = 0x9e3779b9;
  for (const seed of seeds) {
    state = Math.imul(state ^ seed, 0x85ebca6b);
    state = Math.imul(state ^ (state >>> 15), 0xc2b2ae35);
    state ^= state >>> 13;
  }
  return (state >>> 0) / 2 ** 32;
}
