import type { Drawing, Point } from '../../../common/geometry.ts';
import type { Trace } from '../trace/types.ts';

/** One distinct drawing, on screen. */
export interface Cel {
  character: Drawing;
  /** Null in a vector take, which is not traced. */
  trace: Omit<Trace, 'strokes'> | null;
}

export interface Camera {
  /** For each frame, how far still scenery has moved on screen since frame 0. World = screen − camera. */
  path: Point[];
  origin: 'given' | 'estimated' | 'assumed_still';
}

export interface Scene {
  cels: Cel[];
  /** For each frame, which cel it shows. */
  exposure: number[];
  /** The take's keys or, where none is marked, each frame on which the cel changes. Never empty. */
  keys: number[];
  camera: Camera;
}
