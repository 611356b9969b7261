// Everything in the demo is made of closed outlines, which the footage fills and the pencil draws.

import { Path2D } from '@napi-rs/canvas';
import { between, distance, isClockwise, type Point, plus } from '../../common/geometry.ts';

export interface Shape {
  outline: Point[];
  /** Its colour in the footage. */
  colour: string;
  /** How the pencil fills it. Without this it stays white. */
  pencil?: 'solid' | 'hatched';
}

/** A place along a limb, and half the limb's width there. */
export type LimbJoint = readonly [at: Point, radius: number];

/** A rounded outline inside corners written as in SVG: "0,0 10,0 5,8". */
export function blob(corners: string): Point[] {
  const points = corners.split(' ').map((pair) => pair.split(',').map(Number) as [number, number]);
  return rounded(isClockwise(points) ? points : points.reverse());
}

export function oval([x, y]: Point, rx: number, ry: number): Point[] {
  return times(24, (step) => {
    const [dx, dy] = rotate([1, 0], (step * Math.PI) / 12);
    return [x + dx * rx, y + dy * ry];
  });
}

/** An uneven oval: a patch, a pebble, a crown of leaves. */
export function lump([x, y]: Point, rx: number, ry: number, seed: number): Point[] {
  return rounded(
    times(6, (corner) => {
      const [dx, dy] = rotate([0.9 + 0.4 * chance(seed, corner), 0], seed + (corner * Math.PI) / 3);
      return [x + dx * rx, y + dy * ry];
    }),
    2,
  );
}

export function limb(joints: LimbJoint[]): Point[] {
  return rounded(ribbon(joints));
}

export function ribbon(joints: LimbJoint[]): Point[] {
  const side = (sign: number): Point[] =>
    joints.map(([at, radius], index) =>
      plus(at, across(joints[index - 1]?.[0] ?? at, joints[index + 1]?.[0] ?? at, sign * radius)),
    );
  return [...side(1), ...side(-1).reverse()];
}

export function shifted(shapes: Shape[], move: (point: Point) => Point): Shape[] {
  return shapes.map((shape) => ({ ...shape, outline: shape.outline.map(move) }));
}

/** Scenery is painted on every frame, and building a path costs more than filling it. */
const paths = new WeakMap<Point[], Path2D>();

export function outlinePath(outline: Point[]): Path2D {
  const path = paths.get(outline) ?? new Path2D();
  if (paths.has(outline)) return path;
  path.moveTo(...(outline[0] as Point));
  for (const [x, y] of outline) path.lineTo(x, y);
  path.closePath();
  paths.set(outline, path);
  return path;
}

/** One path around all the shapes. Overlaps make no holes, since every outline runs clockwise. */
export function silhouette(shapes: Shape[]): Path2D {
  const path = new Path2D();
  for (const { outline } of shapes) path.addPath(outlinePath(outline));
  return path;
}

/** Chaikin's corner cutting. */
function rounded(corners: Point[], passes = 3): Point[] {
  if (passes === 0) return corners;
  const cut = corners.flatMap((corner, index) => {
    const next = corners[(index + 1) % corners.length] as Point;
    return [between(corner, next, 0.25), between(corner, next, 0.75)];
  });
  return rounded(cut, passes - 1);
}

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
