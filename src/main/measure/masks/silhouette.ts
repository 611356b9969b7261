// Between a silhouette's runs and its pixels, and what can be told from the runs alone.
import type { Box, Point } from '../../../common/geometry.ts';
import type { Size } from '../../media/clip.ts';
import type { Silhouette } from './types.ts';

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
