// Drawings in the form of the Quick, Draw! data.

import type { Design } from '../../common/formats/design.ts';
import { boxOf, type Drawing, minus, type Point, scaled, simplify } from '../../common/geometry.ts';
import { QUICK_DRAW_CREDIT } from '../../common/measure/index.ts';

export const DOODLE_SIDE = 255;
const TOLERANCE = 2;

/** A record has a list of x and a list of y for each stroke. */
export function strokesOf(drawing: Design['drawing']): Drawing {
  return drawing
    .map(([xs = [], ys = []]) => xs.map((x, index): Point => [x, ys[index] as number]))
    .filter((stroke) => stroke.length > 0);
}

/** A record with one of the data's ids is owed its credit wherever it is shown. */
export function creditOf(record: Design): string | null {
  return 'key_id' in record ? QUICK_DRAW_CREDIT : null;
}

export function isBlank(drawing: Drawing): boolean {
  return drawing.every((stroke) => stroke.length === 0);
}

/** Moved to the origin, with a longer side of 255. */
export function fitted(drawing: Drawing): Drawing {
  const { left, top, right, bottom } = boxOf(drawing.flat());
  const factor = DOODLE_SIDE / Math.max(right - left, bottom - top, 1);
  return drawing
    .filter((stroke) => stroke.length > 0)
    .map((stroke) => stroke.map((point) => scaled(minus(point, [left, top]), factor)));
}

/** Fitted and simplified, as the real doodles were. */
export function asDoodle(drawing: Drawing): Drawing {
  return fitted(drawing).map((stroke) => simplify(stroke, TOLERANCE));
}

/** Small enough to keep in a result. */
export function doodleThumbnail(drawing: Drawing): Drawing {
  return asDoodle(drawing).map((stroke) => stroke.map(([x, y]) => [Math.round(x), Math.round(y)]));
}
