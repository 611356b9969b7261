// Small squares of a picture whose movement can be told in both directions, and finding them again in another.
import type { Point } from '../../../../common/geometry.ts';
import { mean, sum } from '../../../../common/statistics.ts';
import type { Grey } from '../../../media/index.ts';
import { lattice } from '../../sampling.ts';

/** A patch reaches this far from its middle. */
const RADIUS = 4;
export const TILE = 20;
/** The least sum of squared slopes, in a corner's weaker direction. Blue pencil reaches it; grain does not. */
const FAINTEST = 120;
const FLAT = 4;

interface Sample {
  x: number;
  y: number;
  shade: number;
  slopeX: number;
  slopeY: number;
}

export interface Template {
  /** The most telling first, so that a wrong place is soon given up. */
  samples: Sample[];
  /** The sum of squared differences from its mean shade. */
  contrast: number;
  /** How far the first sample is from that mean. */
  depth: number;
}

const SEARCH = 32;
/** Squared error as a share of contrast: on the nearest whole pixel, and after refining. */
const ROUGH_MATCH = 0.5;
const FINE_MATCH = 0.12;
const REFINEMENTS = 3;

const SQUARE = lattice(RADIUS);
const NEAREST_FIRST = lattice(SEARCH);

export function templateAt({ data, width }: Grey, [left, top]: Point): Template {
  const samples = SQUARE.map(([x, y]) => {
    const at = (top + y) * width + left + x;
    const slope = (step: number): number => ((data[at + step] as number) - (data[at - step] as number)) / 2;
    return { x, y, shade: data[at] as number, slopeX: slope(1), slopeY: slope(width) };
  });
  const usual = mean(samples.map(({ shade }) => shade));
  samples.sort((a, b) => Math.abs(b.shade - usual) - Math.abs(a.shade - usual));
  return {
    samples,
    depth: Math.abs((samples[0] as Sample).shade - usual),
    contrast: sum(samples.map(({ shade }) => (shade - usual) ** 2)),
  };
}

/** The nearest match to where it is expected, so that one fence post is not taken for the next. */
export function findTemplate(patch: Template, picture: Grey, expected: Point): Point | null {
  const [left, top] = [Math.round(expected[0]), Math.round(expected[1])];
  if (!fits(picture, left, top)) return null;
  const { data, width } = picture;
  const first = patch.samples[0] as Sample;
  for (let index = 0; index < NEAREST_FIRST.length; index++) {
    const offset = NEAREST_FIRST[index] as Point;
    const x = left + offset[0];
    const y = top + offset[1];
    if (!fits(picture, x, y)) continue;
    if (Math.abs((data[(y + first.y) * width + x + first.x] as number) - first.shade) > patch.depth / 2)
      continue;
    const found = isRoughlyAt(patch, picture, x, y) && refined(patch, picture, x, y);
    if (found) return found;
  }
  return null;
}

function isRoughlyAt(
  { samples, contrast }: Template,
  { data, width }: Grey,
  left: number,
  top: number,
): boolean {
  let allowed = ROUGH_MATCH * contrast;
  for (const { x, y, shade } of samples) {
    allowed -= ((data[(top + y) * width + left + x] as number) - shade) ** 2;
    if (allowed < 0) return false;
  }
  return true;
}

/** Lucas and Kanade's steps, to a fraction of a pixel. */
function refined({ samples, contrast }: Template, picture: Grey, left: number, top: number): Point | null {
  let error = 0;
  for (let turn = 0; turn < REFINEMENTS; turn++) {
    let [xx, xy, yy, alongX, alongY] = [0, 0, 0, 0, 0];
    error = 0;
    for (const { x, y, shade, slopeX, slopeY } of samples) {
      const difference = shadeAt(picture, left + x, top + y) - shade;
      error += difference ** 2;
      alongX += slopeX * difference;
      alongY += slopeY * difference;
      xx += slopeX * slopeX;
      xy += slopeX * slopeY;
      yy += slopeY * slopeY;
    }
    left -= (yy * alongX - xy * alongY) / (xx * yy - xy * xy);
    top -= (xx * alongY - xy * alongX) / (xx * yy - xy * xy);
    if (!fits(picture, left, top)) return null;
  }
  return error <= FINE_MATCH * contrast ? [left, top] : null;
}

function shadeAt({ data, width }: Grey, x: number, y: number): number {
  const at = (y | 0) * width + (x | 0);
  const across = x - (x | 0);
  const upper = (data[at] as number) * (1 - across) + (data[at + 1] as number) * across;
  const lower = (data[at + width] as number) * (1 - across) + (data[at + width + 1] as number) * across;
  return upper + (lower - upper) * (y - (y | 0));
}

function fits({ width, height }: Grey, x: number, y: number): boolean {
  return x > RADIUS && y > RADIUS && x < width - RADIUS - 2 && y < height - RADIUS - 2;
}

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
