// Between the model's square view and the picture, and what can be told of a silhouette.
import { clamp } from '../../common/statistics.ts';
import type { Rect } from '../../common/strip.ts';
import type { Size } from '../media/index.ts';
import { boundsOf, eachRun, pixelsOf, type Silhouette } from '../vision/index.ts';
import { MASK_SIDE } from './model/layers.ts';

/** The model's mask of the part of a picture that it was shown. */
export interface ViewMask {
  logits: Float32Array;
  view: Rect;
}

/** A view is this many times the subject's longer side, which leaves it room to move. */
const VIEW_PER_SUBJECT = 2;
const LEAST_VIEW = 256;
/** A view shrinks no faster than this at a step, since a subject that is half hidden looks small. */
const SHRINK = 0.9;
const EDGE = 3;

export const wholeOf = ({ width, height }: Size): Rect => ({ x: 0, y: 0, width, height });

/** The model sees few pixels, so it is shown only the subject's surroundings. */
export function viewAround(silhouette: Silhouette, size: Size, before?: Rect): Rect {
  if (silhouette.length === 0) return wholeOf(size);
  const { left, top, right, bottom } = boundsOf(silhouette);
  const held = before ? SHRINK * Math.max(before.width, before.height) : 0;
  const side = Math.round(
    Math.max(LEAST_VIEW, held, VIEW_PER_SUBJECT * Math.max(right - left, bottom - top)),
  );
  const [width, height] = [Math.min(side, size.width), Math.min(side, size.height)];
  const x = clamp(Math.round((left + right - width) / 2), 0, size.width - width);
  return { x, y: clamp(Math.round((top + bottom - height) / 2), 0, size.height - height), width, height };
}

/** Where the masks' sum is above 0. Two give the shape that is half way between them. */
export function silhouetteIn(first: ViewMask, ...others: ViewMask[]): Silhouette {
  const { x: left, y: top, width, height } = first.view;
  const runs: number[] = [];
  const row = new Float32Array(width + 1);
  for (let y = top; y < top + height; y++) {
    row.fill(0);
    for (const field of [first, ...others]) addRow(row, field, left, y);
    for (let x = 0; x < width; x++) {
      if ((row[x] as number) <= 0) continue;
      const start = x;
      while ((row[x] as number) > 0) x++;
      runs.push(y, left + start, left + x);
    }
  }
  return Uint16Array.from(runs);
}

function addRow(row: Float32Array, { logits, view }: ViewMask, left: number, y: number): void {
  const inMask = (offset: number, length: number): number =>
    clamp(((offset + 0.5) * MASK_SIDE) / length - 0.5, 0, MASK_SIDE - 1.001);
  const v = inMask(y - view.y, view.height);
  const [start, down] = [Math.floor(v) * MASK_SIDE, v % 1];
  const line = logits
    .subarray(start, start + MASK_SIDE)
    .map((above, column) => above + down * ((logits[start + MASK_SIDE + column] as number) - above));
  for (let x = 0; x < row.length - 1; x++) {
    const u = inMask(left + x - view.x, view.width);
    const column = Math.floor(u);
    const [a, b] = [line[column] as number, line[column + 1] as number];
    row[x] = (row[x] as number) + a + (u - column) * (b - a);
  }
}

export function areaOf(silhouette: Silhouette): number {
  let area = 0;
  eachRun(silhouette, (_, left, right) => {
    area += right - left;
  });
  return area;
}

/** Intersection over union, and 0 where both are empty. */
export function overlap(a: Silhouette, b: Silhouette, size: Size): number {
  const pixels = pixelsOf(a, size);
  let shared = 0;
  eachRun(b, (y, left, right) => {
    for (let x = left; x < right; x++) shared += pixels[y * size.width + x] as number;
  });
  return shared / (areaOf(a) + areaOf(b) - shared || 1);
}

/** How much of the picture's edge it covers. */
export function edgeShare(silhouette: Silhouette, { width, height }: Size): number {
  let covered = 0;
  eachRun(silhouette, (y, left, right) => {
    if (y === EDGE || y === height - 1 - EDGE) covered += right - left;
    else covered += Number(left <= EDGE) + Number(right >= width - EDGE);
  });
  return covered / (2 * (width + height));
}

/** Whether it is within a quarter of its own size of the edge of the picture. */
export function isNearEdge(silhouette: Silhouette, { width, height }: Size): boolean {
  const { left, top, right, bottom } = boundsOf(silhouette);
  const across = Math.min(left, width - 1 - right) <= EDGE + (right - left) / 4;
  return across || Math.min(top, height - 1 - bottom) <= EDGE + (bottom - top) / 4;
}
