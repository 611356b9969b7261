import type { Drawing, Stroke } from '../../../common/geometry.ts';
import { simplify } from '../../../common/simplify.ts';
import type { Size } from '../../media/clip.ts';
import { eachRun, pixelsOf } from './silhouette.ts';
import type { Silhouette } from './types.ts';

const TOLERANCE = 1;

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
