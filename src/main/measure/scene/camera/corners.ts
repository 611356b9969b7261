// Finds the marks in a picture whose movement can be told in both directions.
import type { Point } from '../../../../common/geometry.ts';
import type { Grey } from '../../../media/pictures/grey.ts';

/** A patch reaches this far from its middle. */
export const RADIUS = 4;
export const TILE = 20;
/** The least sum of squared slopes, in a corner's weaker direction. Blue pencil reaches it; grain does not. */
const FAINTEST = 120;
const FLAT = 4;

/** The strongest corner of the tile whose top left is given, by Shi and Tomasi's measure. */
export function cornerIn(picture: Grey, left: number, top: number): Point | null {
  const { data, width, height } = picture;
  const edge = RADIUS + 2;
  let best: Point | null = null;
  let strongest = FAINTEST;
  for (let y = Math.max(top, edge); y < Math.min(top + TILE, height - edge); y += 2)
    for (let x = Math.max(left, edge); x < Math.min(left + TILE, width - edge); x += 2) {
      const at = y * width + x;
      const shade = data[at] as number;
      const slope =
        Math.abs(shade - (data[at + 1] as number)) + Math.abs(shade - (data[at + width] as number));
      const strength = slope < FLAT ? 0 : cornerness(picture, at);
      if (strength > strongest) [best, strongest] = [[x, y], strength];
    }
  return best;
}

function cornerness({ data, width }: Grey, middle: number): number {
  let [xx, xy, yy] = [0, 0, 0];
  for (let row = middle - 2 * width; row <= middle + 2 * width; row += width)
    for (let at = row - 2; at <= row + 2; at++) {
      const dx = ((data[at + 1] as number) - (data[at - 1] as number)) / 2;
      const dy = ((data[at + width] as number) - (data[at - width] as number)) / 2;
      xx += dx * dx;
      xy += dx * dy;
      yy += dy * dy;
    }
  const spread = Math.sqrt((xx - yy) ** 2 + 4 * xy * xy);
  const [weaker, stronger] = [(xx + yy - spread) / 2, (xx + yy + spread) / 2];
  // The steps in a dark straight line are no corner.
  return weaker > stronger / 8 ? weaker : 0;
}
