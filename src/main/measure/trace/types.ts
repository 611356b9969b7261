import type { Drawing, Point } from '../../../common/geometry.ts';

/** One picture as strokes, and how much of its ink they keep. Blank paper has no strokes and a recall of 0. */
export interface Trace {
  strokes: Drawing;
  /** The share of ink that is near a stroke. */
  recall: number;
  /** The share of the larger pieces of ink that a stroke touches. */
  piecesKept: number;
  halfWidth: number;
  /** Some of the ink that no stroke is near. */
  missed: Point[];
}

export interface TracedClip {
  /** One for each distinct drawing. */
  traces: Trace[];
  /** For each frame, which of them it shows. */
  exposure: number[];
}
