// A drawing as doodle classifiers were taught on them. Shrinking a picture would leave its lines too thin.

import { boxOf, type Drawing, neighbours, type Point, plus, scaled } from '../../../common/geometry.ts';
import { clamp } from '../../../common/statistics.ts';
import { DOODLE_SIDE, fitted } from './doodle.ts';

export const PICTURE_SIDE = 28;

// In a doodle's units.
const PEN = 18;
const MARGIN = 16;
const PAPER = DOODLE_SIDE + 1 + PEN + 2 * MARGIN;

const PIXELS_PER_UNIT = PICTURE_SIDE / PAPER;
/** A pixel whose centre is this far from a stroke is the nearest that gets no ink. */
const REACH = (PEN / 2) * PIXELS_PER_UNIT + 0.5;

/** Row by row, with ink 1 on paper 0. */
export function redraw(drawing: Drawing): Float32Array {
  const doodle = fitted(drawing);
  const { right, bottom } = boxOf(doodle.flat());
  const corner: Point = [(PAPER - right) / 2, (PAPER - bottom) / 2];
  const picture = new Float32Array(PICTURE_SIDE ** 2);
  for (const stroke of doodle) {
    const points = stroke.map((point) => scaled(plus(point, corner), PIXELS_PER_UNIT));
    // Starting twice gives a dot a segment.
    for (const [a, b] of neighbours([...points.slice(0, 1), ...points])) inkSegment(picture, a, b);
  }
  return picture;
}

/** The margin keeps all ink on the picture. */
function inkSegment(picture: Float32Array, a: Point, b: Point): void {
  const { left, top, right, bottom } = boxOf([a, b]);
  for (let row = Math.floor(top - REACH); row < bottom + REACH; row++) {
    for (let column = Math.floor(left - REACH); column < right + REACH; column++) {
      const ink = Math.min(1, REACH - distanceToSegment(column + 0.5, row + 0.5, a, b));
      const index = row * PICTURE_SIDE + column;
      picture[index] = Math.max(picture[index] as number, ink);
    }
  }
}

function distanceToSegment(x: number, y: number, [ax, ay]: Point, [bx, by]: Point): number {
  const [dx, dy] = [bx - ax, by - ay];
  const along = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.sqrt((x - ax - along * dx) ** 2 + (y - ay - along * dy) ** 2);
}
