// The feet's paths over the ground, which in a walk drawn in place is itself moving.
import { neighbours, type Point } from '../../../common/geometry.ts';
import { highest, mean, median, range } from '../../../common/statistics.ts';
import type { TakeFacts } from '../specimen.ts';
import type { Motion } from './types.ts';
import { inWorld } from './world.ts';

type Path = (Point | undefined)[];

export interface Footing {
  /** In pixels a frame. It is 0 unless the walk is drawn in place. */
  groundSpeed: number;
  /** Where a foot is over the ground. In a cycle, the frame can be in the next time round. */
  placeOf: (foot: string, frame: number) => Point | undefined;
}

/** Feet that swing less than this are shuffling, not striding. */
const LEAST_STRIDE = 24;

export function footingOf(motion: Motion, take: TakeFacts): Footing {
  const paths = motion.rig.feet.map((foot) => motion.poses.map((_, frame) => inWorld(motion, foot, frame)));
  const stops = take.keys.length > 1 ? take.keys : motion.drawn;
  const groundSpeed = isInPlace(paths, take) ? speedOfLowestFoot(paths, stops) : 0;
  // The ground moves on with each drawing, as the foot on it does, and not during a hold.
  const drawn = new Set(motion.drawn);
  const drawnOn: number[] = [];
  for (const frame of motion.poses.keys()) drawnOn.push(drawn.has(frame) ? frame : (drawnOn.at(-1) ?? 0));
  return {
    groundSpeed,
    placeOf: (foot, frame) => {
      const own = frame % take.frames;
      const place = inWorld(motion, foot, frame);
      return place && [place[0] - groundSpeed * (frame - own + (drawnOn[own] ?? 0)), place[1]];
    },
  };
}

/** The feet stride, yet get nowhere. */
function isInPlace(paths: Path[], { isCycle, scale }: TakeFacts): boolean {
  const together = (paths[0] ?? [])
    .map((_, frame) => mean(paths.map((path) => path[frame]?.[0] ?? NaN)))
    .filter(Number.isFinite);
  const stride = mean(paths.map((path) => range(path.flatMap((place) => place?.[0] ?? []))));
  const travel = isCycle ? Math.abs((together.at(-1) ?? NaN) - (together[0] ?? NaN)) : range(together);
  return stride > LEAST_STRIDE * scale && travel < stride / 2;
}

/** From key to key, so that uneven in-betweens are measured against the ground and do not bend it. */
function speedOfLowestFoot(paths: Path[], keys: number[]): number {
  const speeds = neighbours(keys).flatMap(([from, to]) => {
    const lowest = highest(paths, (path) =>
      mean(path.slice(from, to + 1).map((place) => place?.[1] ?? -Infinity)),
    );
    const [start, end] = [lowest?.[from], lowest?.[to]];
    return start && end ? (end[0] - start[0]) / (to - from) : [];
  });
  return median(speeds) || 0;
}
