// The size at which pictures are measured, and what is known of a take without looking at it.
import type { Size } from '../media/index.ts';

export interface TakeFacts extends Size {
  frames: number;
  fps: number;
  /** The number by which the animator knows frame 0. Sentences use these numbers. */
  firstNumber: number;
  /** In order, and empty where none is marked. */
  keys: number[];
  isCycle: boolean;
  /** What every tolerance in pixels is multiplied by, so that a large picture is not held to a finer bar. */
  scale: number;
}

/** The tolerances hold as stated up to this longer side, and grow in step beyond it. */
const STANDARD_SIDE = 854;

export function scaleOf({ width, height }: Size): number {
  return Math.max(1, Math.max(width, height) / STANDARD_SIDE);
}

/** A large picture is measured at this size, at which the tolerances hold as stated. */
export function standardSize(size: Size): Size {
  const reduced = (side: number): number => Math.max(2, Math.round(side / scaleOf(size)));
  return { width: reduced(size.width), height: reduced(size.height) };
}
