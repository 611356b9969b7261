// How well two places would do as the ends of one segment of the rig.
import { between, distance, minus, type Point } from '../../../common/geometry.ts';
import type { Grain } from './grain.ts';
import { grid, type Patch, type Pattern, patchAt, remembered, unlikeness } from './patch.ts';

export type Ends = [from: Point, to: Point];
export type BoneCost = (ends: Ends) => number;

export interface SeenBone {
  grain: Grain;
  ends: Ends;
}

const ALONG = 8;
/** One unit long, and wide enough for both outlines of a limb. */
const STRIP: Pattern = grid(ALONG, 5).map(([x, y]) => ({
  x: x / ALONG,
  y: 2 * y,
  weight: Math.exp(-(y * y) / 4),
}));
const LOOK_COST = 0.8;
const STRETCH_COST = 0.12;
/** A segment's length is let off this many pixels, and this share of itself. */
const [SLACK, SHARE_OF_SLACK] = [4, 0.08];

/** A change of length costs ever less for each pixel more, so a limb that was drawn too long is found so. */
export function boneCost(first: SeenBone, last: SeenBone, length: number, grain: Grain): BoneCost {
  const template = remembered(stripOf(first), stripOf(last));
  return (ends) => {
    const stretch = Math.log1p(((distance(...ends) - length) / (SLACK + SHARE_OF_SLACK * length)) ** 2);
    return LOOK_COST * unlikeness(template, stripOf({ grain, ends })) + STRETCH_COST * stretch;
  };
}

function stripOf({ grain: { fine }, ends: [from, to] }: SeenBone): Patch {
  const [x, y] = minus(to, from);
  return patchAt(fine, STRIP, between(from, to, 0.5), Math.atan2(y, x), distance(from, to) / fine.cell);
}
