// The translation that lays one drawing best over another.

import { boxOf, centroidOf, minus, type Point, plus, scaled } from '../../../../common/geometry.ts';
import { lowest } from '../../../../common/statistics.ts';
import { lattice, spread } from '../sampling.ts';

const CLAMP = 30;
const CELL = 3;
/** The first search tries this many shifts each way from the centroids' own, across half the drawing. */
const COARSE_STEPS = 8;
const COARSE = lattice(COARSE_STEPS);
const FINE = lattice(1);
const FINEST_STEP = 0.5;
const COARSE_SAMPLES = 64;
const FINE_SAMPLES = 256;

/** Both are samples in standard pixels. Add the result to `moved` to bring it to `fixed`. */
export function bestShift(moved: Point[], fixed: Point[]): Point {
  const distanceAt = distanceField(fixed);
  const best = (shifts: Point[], count: number): Point => {
    const samples = spread(moved, count);
    const cost = ([dx, dy]: Point): number =>
      samples.reduce((total, point) => total + distanceAt(point[0] + dx, point[1] + dy), 0);
    return lowest(shifts, (shift) => cost(shift)) as Point;
  };
  const { left, top, right, bottom } = boxOf(fixed);
  let step = Math.max(CLAMP, right - left, bottom - top) / 2 / COARSE_STEPS;
  const centred = minus(centroidOf(fixed), centroidOf(moved));
  let shift = best([[0, 0], ...around(centred, step, COARSE)], COARSE_SAMPLES);
  for (; step >= FINEST_STEP; step /= 2) shift = best(around(shift, step, FINE), FINE_SAMPLES);
  return shift;
}

function around(centre: Point, step: number, offsets: Point[]): Point[] {
  return offsets.map((offset) => plus(centre, scaled(offset, step)));
}

/** The two-pass chamfer transform. */
function distanceField(samples: Point[]): (x: number, y: number) => number {
  const box = boxOf(samples);
  const [left, top] = [box.left - CLAMP, box.top - CLAMP];
  // Strokes may lie far outside the frame.
  const cell = Math.max(CELL, (box.right - left) / 1000, (box.bottom - top) / 1000);
  const columns = Math.ceil((box.right + CLAMP - left) / cell) + 2;
  const field = new Float32Array(columns * (Math.ceil((box.bottom + CLAMP - top) / cell) + 2)).fill(CLAMP);
  const cellAt = (x: number, y: number): number =>
    Math.round((y - top) / cell) * columns + Math.round((x - left) / cell);
  for (const [x, y] of samples) field[cellAt(x, y)] = 0;
  for (const way of [1, -1]) {
    const row = way * columns;
    for (let done = columns + 1; done < field.length; done++) {
      const at = way > 0 ? done : field.length - 1 - done;
      const straight = Math.min(field[at - way] as number, field[at - row] as number) + cell;
      const diagonal =
        Math.min(field[at - row - 1] as number, field[at - row + 1] as number) + cell * Math.SQRT2;
      field[at] = Math.min(field[at] as number, straight, diagonal);
    }
  }
  return (x, y) => (x < left || x > box.right + CLAMP ? CLAMP : (field[cellAt(x, y)] ?? CLAMP));
}
