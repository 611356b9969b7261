// Silhouettes as runs along rows: to and from pixels, and what can be told from the runs alone.
import { type Box, type Drawing, type Point, type Stroke, simplify } from '../../../common/geometry.ts';
import type { Size } from '../../media/index.ts';

/** The subject as runs along rows, from the top. A run is three numbers: y, the first x and the x after the last. */
export type Silhouette = ArrayLike<number>;

/** A clip's silhouettes, one for each frame, at the size at which they were read. Empty where there is none. */
export interface Matte extends Size {
  silhouettes: Silhouette[];
}

/** One frame of the take, and the subject at the same moment. */
export interface Instant {
  frame: number;
  /** Empty where the footage has no mask. */
  silhouette: Silhouette;
  /** The model that followed the subject was unsure of it. */
  isDoubtful?: boolean;
}

/** The silhouettes lie on the take's picture, in its pixels divided by its scale. The size is that picture's. */
export interface Masks extends Size {
  origin: 'given' | 'derived' | 'take';
  /** They were followed from a click, so a frame of them can be wrong. */
  isFollowed?: boolean;
  /** One after another, at the take's rate. A cycle's frames come round again. */
  instants: Instant[];
  /** How many of the take's frames fall before the footage starts or after it ends. */
  outsideFootage: number;
  warnings: string[];
}

const TOLERANCE = 1;

/** `right` is the x after the run's last. */
export function eachRun(runs: Silhouette, visit: (y: number, left: number, right: number) => void): void {
  for (let at = 0; at < runs.length; at += 3)
    visit(runs[at] as number, runs[at + 1] as number, runs[at + 2] as number);
}

/** From a byte for each pixel: 1 in the subject, and 0 outside it. */
export function silhouetteOf(pixels: Uint8Array, { width, height }: Size): Silhouette {
  const runs: number[] = [];
  for (let y = 0; y < height; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    for (let left = row.indexOf(1); left >= 0; ) {
      const end = row.indexOf(0, left);
      const right = end < 0 ? width : end;
      runs.push(y, left, right);
      left = row.indexOf(1, right);
    }
  }
  return runs;
}

export function pixelsOf(runs: Silhouette, { width, height }: Size): Uint8Array {
  const pixels = new Uint8Array(width * height);
  eachRun(runs, (y, left, right) => pixels.fill(1, y * width + left, y * width + right));
  return pixels;
}

export function boundsOf(runs: Silhouette): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  eachRun(runs, (y, left, right) => {
    box.left = Math.min(box.left, left);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, right - 1);
    box.bottom = Math.max(box.bottom, y);
  });
  return box;
}

export function centreOf(runs: Silhouette): Point {
  let [area, across, down] = [0, 0, 0];
  eachRun(runs, (y, left, right) => {
    area += right - left;
    across += ((right - left) * (left + right - 1)) / 2;
    down += (right - left) * y;
  });
  return [across / area, down / area];
}

/** The edge of each piece of a silhouette and of each hole in it, as closed strokes. */
export function outlineOf(silhouette: Silhouette, size: Size): Drawing {
  const { width, height } = size;
  const pixels = pixelsOf(silhouette, size);
  const has = (x: number, y: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && pixels[Math.floor(y) * width + Math.floor(x)] === 1;
  const walked = new Set<number>();

  /** Up the left side of a pixel, and on from corner to corner with the subject on the right hand. */
  const walkFrom = (startX: number, startY: number): Stroke => {
    const corners: Stroke = [];
    let [x, y, dx, dy] = [startX, startY + 1, 0, -1];
    while (dy !== -1 || !walked.has((y - 1) * width + x)) {
      if (dy === -1) walked.add((y - 1) * width + x);
      corners.push([x - 0.5, y - 0.5]);
      [x, y] = [x + dx, y + dy];
      if (!has(x + (dx - dy) / 2, y + (dy + dx) / 2)) [dx, dy] = [-dy, dx];
      else if (has(x + (dx + dy) / 2, y + (dy - dx) / 2)) [dx, dy] = [dy, -dx];
    }
    return [...corners, [x - 0.5, y - 0.5]];
  };

  const outline: Drawing = [];
  eachRun(silhouette, (y, left) => {
    if (!has(left - 1, y) && !walked.has(y * width + left))
      outline.push(simplify(walkFrom(left, y), TOLERANCE));
  });
  return outline;
}
