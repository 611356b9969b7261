// The feet's paths over the ground, which in a walk drawn in place is itself moving.
import { neighbours, type Point } from '../../../common/geometry.ts';
import { highest, mean, median, percentile, range } from '../../../common/statistics.ts';
import { extentOf, type TakeFacts } from '../../vision/index.ts';
import { inWorld, type Motion } from './world.ts';

type Path = (Point | undefined)[];

interface GroundPaths {
  /** In pixels a frame. It is 0 unless the walk is drawn in place. */
  groundSpeed: number;
  /** Where a foot is over the ground. In a cycle, the frame can be in the next time round. */
  placeOf: (foot: string, frame: number) => Point | undefined;
}

/** Feet that swing less than this are shuffling, not striding. */
const LEAST_STRIDE = 24;

export interface Stance {
  foot: string;
  /** Its first frame. */
  start: number;
  /** Over the ground, on each frame from that one to its last, both included. */
  places: Point[];
  drift: number;
  /** With the first and last frames, on which the foot may still be landing or already leaving. */
  driftWithKeys: number;
}

const PLANTED_WITHIN = 12;
/** A foot that rises this far is in the air, wherever it comes down. A heel that rolls off rises less. */
const LIFTED = 36;
const DOWN_WITHIN = 2;
const HOP = 6;
/** A foot that bears weight rolls from heel to toe by less than this share of the height of its step. */
const ROLL = 1 / 6;
/** Over fewer frames, a fast skate is too short a distance to fail. */
const SHORTEST = 4;

export function groundPathsOf(motion: Motion, take: TakeFacts): GroundPaths {
  const paths = motion.rig.feet.map((foot) => motion.poses.map((_, frame) => inWorld(motion, foot, frame)));
  const stops = take.keys.length > 1 ? take.keys : motion.drawn;
  const groundSpeed = isInPlace(paths, motion, take) ? speedOfLowestFoot(paths, stops) : 0;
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

/** The feet stride, yet get nowhere, and no pan shows how the ground moves. */
function isInPlace(paths: Path[], { camera }: Motion, { isCycle, scale }: TakeFacts): boolean {
  const together = (paths[0] ?? [])
    .map((_, frame) => mean(paths.map((path) => path[frame]?.[0] ?? NaN)))
    .filter(Number.isFinite);
  const stride = mean(paths.map((path) => range(path.flatMap((place) => place?.[0] ?? []))));
  const travel = isCycle ? Math.abs((together.at(-1) ?? NaN) - (together[0] ?? NaN)) : range(together);
  return stride > LEAST_STRIDE * scale && Math.max(travel, extentOf(camera.path)) < stride / 2;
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

/** The stretches for which each foot is on the ground. */
export function stancesOf(
  { rig, poses, drawn }: Motion,
  { placeOf }: GroundPaths,
  take: TakeFacts,
): Stance[] {
  const spans = keySpans(take);
  const isNew = new Set(drawn);
  const over = (foot: string, start: number, end: number): Point[] | null => {
    const places = framesOf(start, end).map((frame) => placeOf(foot, frame));
    return places.every((place) => place !== undefined) ? places : null;
  };
  /** It is in about the same place on both keys, and does not leave it between them. */
  const isPlanted = (foot: string, start: number, end: number): boolean => {
    const places = over(foot, start, end);
    if (!places) return false;
    const across = Math.abs((places.at(-1) as Point)[0] - (places[0] as Point)[0]);
    return across < PLANTED_WITHIN * take.scale && range(places.map(([, y]) => y)) < LIFTED * take.scale;
  };

  return rig.feet.flatMap((foot) => {
    const heights = poses.flatMap((_, frame) => placeOf(foot, frame)?.[1] ?? []);
    const ground = percentile(heights, 90);
    const within = (reach: number) => (frame: number) =>
      (placeOf(foot, frame)?.[1] ?? -Infinity) > ground - reach;
    const isDown = within(DOWN_WITHIN * take.scale);
    const isLow = within(Math.max(DOWN_WITHIN * take.scale, ROLL * range(heights)));
    /** It rises and comes down again. On ground that slopes, such a step can be as low as a stance elsewhere. */
    const hops = (start: number, end: number): boolean => {
      const ys = (over(foot, start, end) ?? []).map(([, y]) => y);
      return ys.some(
        (y, at) => Math.min(Math.max(...ys.slice(0, at)), Math.max(...ys.slice(at))) - y > HOP * take.scale,
      );
    };
    // A foot that slides far enough is not planted, so a bad slide must be found by the foot's height.
    const skates = (start: number, end: number): boolean => {
      const frames = framesOf(start, end);
      const bears = !rig.feet.some((other) => isPlanted(other, start, end));
      return frames.every(isDown) || (bears && frames.slice(1, -1).every(isLow) && !hops(start, end));
    };
    const keyed = spans.filter(
      ([start, end]) => over(foot, start, end) && (isPlanted(foot, start, end) || skates(start, end)),
    );
    const measured = new Set(
      keyed.flatMap(([start, end]) => framesOf(start + 1, end).map((frame) => frame % take.frames)),
    );
    // Keys may be missing, far apart or out of step with a foot. Its other contacts are found without them.
    const contacts = runsOf(take, isLow, (frame) => measured.has(frame % take.frames)).flatMap((run) => {
      const down = run.filter(isDown);
      const [start = 0, end = 0] = [down[0], down.at(-1)];
      const drawings = framesOf(start + 1, end).filter((frame) => isNew.has(frame % take.frames));
      return end - start > SHORTEST && drawings.length > 1 && !hops(start, end)
        ? [[start, end] as const]
        : [];
    });
    return [...keyed, ...contacts].map(([start, end]) => {
      const places = over(foot, start, end) as Point[];
      const xs = places.map(([x]) => x);
      // Fewer than two in-betweens cannot differ among themselves, so the keys must count.
      return {
        foot,
        start,
        places,
        drift: range(xs.length < 4 ? xs : xs.slice(1, -1)),
        driftWithKeys: range(xs),
      };
    });
  });
}

/** From each key to the next that is far enough on, and in a cycle round to the first. */
function keySpans({ keys, frames, isCycle }: TakeFacts): [number, number][] {
  if (keys.length < 2) return [];
  const kept: number[] = [];
  for (const key of keys) if (key - (kept.at(-1) ?? -SHORTEST) >= SHORTEST) kept.push(key);
  return neighbours(isCycle ? [...kept, (kept[0] as number) + frames] : kept);
}

/** The runs of frames that pass `isIn`, less the steps into those that `isTaken`. A cycle's go over its join. */
function runsOf(
  { frames, isCycle }: TakeFacts,
  isIn: (frame: number) => boolean,
  isTaken: (frame: number) => boolean,
): number[][] {
  const all = framesOf(0, frames - 1);
  const first = (isCycle && all.find((frame) => !isIn(frame) || isTaken(frame))) || 0;
  const runs: number[][] = [[]];
  for (const frame of isCycle ? framesOf(first, first + frames) : all) {
    if (!isIn(frame) || isTaken(frame)) runs.push([]);
    if (isIn(frame)) runs.at(-1)?.push(frame);
  }
  return runs;
}

function framesOf(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, step) => first + step);
}
