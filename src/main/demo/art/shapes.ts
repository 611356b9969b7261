// Everything in the demo is made of closed outlines, which the footage fills and the pencil draws.

import { Path2D } from '@napi-rs/canvas';
import { between, isClockwise, type Point, plus } from '../../../common/geometry.ts';
import { across, chance, rotate, times } from './geometry.ts';

export interface Shape {
  outline: Point[];
  /** Its colour in the footage. */
  colour: string;
  /** How the pencil fills it. Without this it stays white. */
  pencil?: 'solid' | 'hatched';
}

/** A place along a limb, and half the limb's width there. */
export type Joint = readonly [at: Point, radius: number];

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

export function limb(joints: Joint[]): Point[] {
  return rounded(ribbon(joints));
}

export function ribbon(joints: Joint[]): Point[] {
  const side = (sign: number): Point[] =>
    joints.map(([at, radius], index) =>
      plus(at, across(joints[index - 1]?.[0] ?? at, joints[index + 1]?.[0] ?? at, sign * radius)),
    );
  return [...side(1), ...side(-1).reverse()];
}

export function moved(shapes: Shape[], move: (point: Point) => Point): Shape[] {
  return shapes.map((shape) => ({ ...shape, outline: shape.outline.map(move) }));
}

/** Scenery is painted on every frame, and building a path costs more than filling it. */
const paths = new WeakMap<Point[], Path2D>();

export function pathOf(outline: Point[]): Path2D {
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
  for (const { outline } of shapes) path.addPath(pathOf(outline));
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
