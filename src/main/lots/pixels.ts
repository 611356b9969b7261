import type { Point } from '../../common/geometry.ts';
import { Refusal } from '../../common/refusal.ts';

/** A point can lie a little off the picture. */
const SHARES_REACH = 1.5;

/** Pose estimators and labelling tools often give shares of the picture, which would pass for a very still speck. */
export function requirePixels(points: Point[], what: string): void {
  const isSmall = points.every((point) => point.every((value) => Math.abs(value) <= SHARES_REACH));
  if (!isSmall || points.every((point) => point.every(Number.isInteger))) return;
  throw new Refusal(
    `${what} has coordinates from 0 to 1, where pixels are needed. Multiply them by the picture's width and height.`,
  );
}
