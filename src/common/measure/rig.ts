import type { Point } from '../geometry.ts';

/** Named points of one frame, on screen. A point that is hidden or unknown is left out. */
export type Pose = Record<string, Point>;

/** Which of a pose's points are which. */
export interface Rig {
  feet: string[];
  head: string | null;
  segments: Segment[];
}

/** A part that should keep its length: the mean length of its chains of points. */
export interface Segment {
  name: string;
  chains: string[][];
}
