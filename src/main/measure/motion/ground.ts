// The feet's paths over the ground, which in a walk drawn in place is itself moving.
import { neighbours, type Point } from '../../../common/geometry.ts';
import { highest, mean, median, range } from '../../../common/statistics.ts';
import type { TakeFacts } from '../specimen.ts';
import type { Motion } from './types.ts';
import { worldPath } from './world.ts';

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
  const paths = new Map(motion.rig.feet.map((foot) => [foot, worldPath(motion, foot)]));
  const groundSpeed = isInPlace([...paths.values()], take)
    ? speedOfLowestFoot([...paths.values()], motion.drawn)
    : 0;
  // The ground moves on with each drawing, as the foot on it does, and not during a hold.
  const drawn = new Set(motion.drawn);
  const drawnOn: number[] = [];
  for (const frame of motion.poses.keys()) drawnOn.push(drawn.has(frame) ? frame : (drawnOn.at(-1) ?? 0));
  return {
    groundSpeed,
    placeOf: (foot, frame) => {
      const own = frame % take.frames;
      const place = paths.get(foot)?.[own];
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

function speedOfLowestFoot(paths: Path[], drawn: number[]): number {
  const speeds = neighbours(drawn).flatMap(([from, to]) => {
    const steps = paths.flatMap((path) =>
      path[from] && path[to] ? [{ start: path[from], end: path[to] }] : [],
    );
    const lowest = highest(steps, ({ start, end }) => Math.min(start[1], end[1]));
    return lowest ? (lowest.end[0] - lowest.start[0]) / (to - from) : [];
  });
  return median(speeds) || 0;
}
