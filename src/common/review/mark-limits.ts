// Keeps a verdict's sketches within its limits, so that drawing a great deal never costs a critic their answers.

import type { SketchLine } from '../formats/verdict.ts';
import type { Stroke } from '../geometry.ts';
import { simplify } from '../simplify.ts';
import type { Gesture } from './critic-marks.ts';

export const MAX_MARKS = 50;
export const MAX_MARK_NOTE = 1000;
/** These two are for all the marks of a verdict together. */
export const MAX_LINES = 1000;
const MAX_POINTS = 5000;
/** As a share of the picture: under a pixel on most screens. */
const FINEST = 0.0005;
const COARSER = 1.5;

export function linesIn(marks: Gesture[]): SketchLine[] {
  return marks.flatMap(({ sketch = [] }) => sketch);
}

export function thinLine(line: SketchLine, tolerance: number = FINEST): SketchLine {
  return { ...line, points: simplify(line.points as Stroke, tolerance) };
}

/** A line keeps its two ends whatever the tolerance, and `MAX_LINES` leaves room for those. */
export function thinToFit(marks: Gesture[]): Gesture[] {
  let thinned = marks;
  for (let tolerance = FINEST; linesIn(thinned).flatMap(({ points }) => points).length > MAX_POINTS; ) {
    tolerance *= COARSER;
    thinned = marks.map((mark) => ({
      ...mark,
      sketch: mark.sketch?.map((line) => thinLine(line, tolerance)),
    }));
  }
  return thinned;
}
