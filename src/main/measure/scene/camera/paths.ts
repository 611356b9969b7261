// Paths: where something is on each frame.
import { boxOf, distance, minus, type Point, plus, scaled } from '../../../../common/geometry.ts';

export function stillPath(frames: number): Point[] {
  return Array.from({ length: frames }, () => [0, 0]);
}

export function fromFirst(path: Point[]): Point[] {
  return path.map((place) => minus(place, path[0] as Point));
}

export function atSpeed(path: Point[], speed: number): Point[] {
  return path.map((place) => scaled(place, speed));
}

/** How far a path has moved on when a cycle comes round: over the join it keeps the pace of its last drawing. */
export function lapOf(path: Point[], lastDrawn: number): Point {
  const before = Math.max(0, 2 * lastDrawn - path.length);
  return plus(moveOf(path, 0, lastDrawn), moveOf(path, before, lastDrawn));
}

export function moveOf(path: Point[], from: number, to: number): Point {
  return minus(path[to] as Point, path[from] as Point);
}

/** The diagonal of the box round the points. */
export function extentOf(points: Point[]): number {
  const { left, top, right, bottom } = boxOf(points);
  return distance([left, top], [right, bottom]);
}
