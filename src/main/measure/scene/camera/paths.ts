// Paths: where something is on each frame.
import { boxOf, distance, minus, type Point, scaled } from '../../../../common/geometry.ts';

export function stillPath(frames: number): Point[] {
  return Array.from({ length: frames }, () => [0, 0]);
}

export function fromFirst(path: Point[]): Point[] {
  return path.map((place) => minus(place, path[0] as Point));
}

export function atSpeed(path: Point[], speed: number): Point[] {
  return path.map((place) => scaled(place, speed));
}

export function moveOf(path: Point[], from: number, to: number): Point {
  return minus(path[to] as Point, path[from] as Point);
}

/** The diagonal of the box round the points. */
export function extentOf(points: Point[]): number {
  const { left, top, right, bottom } = boxOf(points);
  return distance([left, top], [right, bottom]);
}
