// Follows every point from each of its marks to the next, forwards and backwards, and settles between the two.
import type { PointKind, RigPoint } from '../../../common/formats/marks.ts';
import { between, distance, minus, type Point, scaled } from '../../../common/geometry.ts';
import type { Hold, PlacedPoints } from '../../../common/measure/index.ts';
import { together } from '../../system/index.ts';
import type { FollowedPoints, PointSpan, Sighting } from './follow-points.worker.ts';

/** The most drawings that a worker is given at once. */
const LONGEST_SPAN = 12;

/** A hold, as one sweep comes to it. `time` is in frames, and always rises. */
interface Stop {
  hold: number;
  time: number;
  pins: PlacedPoints;
}

interface Trail extends Sighting {
  /** The frames and the sum of the costs since its mark. Both are 0 on the mark. */
  age: number;
  wear: number;
  speed?: Point;
}

type Trails = Map<string, Trail>;
export type Follow = (span: PointSpan, holds: number[]) => Promise<Sighting[][]>;

interface Course {
  rig: RigPoint[];
  holds: Hold[];
  /** For each hold, in working pixels. */
  pins: PlacedPoints[];
  /** A cycle's length in frames. */
  period: number | null;
}

/** In working pixels. A joint on a straight limb has no exact place, and no test needs one. */
export const AGREEMENT: Record<PointKind, number> = { foot: 6, head: 6, joint: 10 };
const WORST_COST = 0.3;
/** A point that was followed from one side only has nothing to be checked against. */
const WORST_WEAR = 0.25;

export interface Settled {
  at: Point;
  isDoubtful: boolean;
}

/** The points that have been reached on each stop. */
async function sweep(stops: Stop[], rig: RigPoint[], follow: Follow): Promise<Trails[]> {
  const nextMarks = nextMarksOf(stops);
  const reached = stops.slice(0, 1).map(({ pins }) => pinned(new Map(), pins));
  while (reached.length < stops.length) {
    const start = reached.length - 1;
    const ahead = stops.slice(start + 1, start + 1 + LONGEST_SPAN);
    const own = ahead.slice(0, ahead.findIndex(({ pins }) => pins.size > 0) + 1 || LONGEST_SPAN);
    const [origin, trails] = [stops[start] as Stop, reached[start] as Trails];
    const points = rig.flatMap((point) => followed(point, trails, origin, nextMarks[start]?.get(point.name)));
    const open = [origin, ...own.filter(({ pins }) => points.some(({ name }) => !pins.has(name)))];
    const span = { times: open.map(({ time }) => time - origin.time), points };
    const holds = open.map(({ hold }) => hold);
    const found = open.length > 1 ? await follow(span, holds) : [];
    for (const [index, { time, pins }] of own.entries()) {
      const elapsed = time - (stops[start + index] as Stop).time;
      const last = reached.at(-1) as Trails;
      const moved = (found[index] ?? []).map((sighting, at): [string, Trail] => {
        const { name } = points[at] as FollowedPoints;
        return [name, extended(last.get(name) as Trail, sighting, elapsed)];
      });
      reached.push(pinned(new Map(moved), pins));
    }
  }
  return reached;
}

function followed({ name, from }: RigPoint, trails: Trails, origin: Stop, next?: Stop): FollowedPoints[] {
  const trail = trails.get(name);
  if (!trail) return [];
  const at = next?.pins.get(name)?.at;
  const goal = next && at ? { at, time: next.time - origin.time } : undefined;
  return [{ name, from, start: trail.at, speed: trail.speed, goal }];
}

function extended(last: Trail, { at, cost }: Sighting, elapsed: number): Trail {
  const speed = scaled(minus(at, last.at), 1 / elapsed);
  return { at, cost, speed, age: last.age + elapsed, wear: last.wear + cost };
}

function pinned(trails: Trails, pins: PlacedPoints): Trails {
  for (const [name, { at }] of pins) {
    if (at) trails.set(name, { at, cost: 0, age: 0, wear: 0 });
    else trails.delete(name);
  }
  return trails;
}

/** For each stop, the next after it on which each point is marked. */
function nextMarksOf(stops: Stop[]): Map<string, Stop>[] {
  let next = new Map<string, Stop>();
  const before = (stop: Stop): Map<string, Stop> => {
    const own = next;
    if (stop.pins.size > 0)
      next = new Map([...own, ...stop.pins.keys().map((name) => [name, stop] as const)]);
    return own;
  };
  return stops.toReversed().map(before).reverse();
}

/** Each point that is to be seen on each hold. */
export async function trackBothWays(course: Course, follow: Follow): Promise<Map<string, Settled>[]> {
  const { rig, holds, pins, period } = course;
  const lap = holds.map(({ frame }, hold): Stop => ({ hold, time: frame, pins: pins[hold] as PlacedPoints }));
  const returning = lap.map((stop) => ({ ...stop, time: -stop.time })).reverse();
  const [forward = [], backward = []] = await together([lap, returning], async (stops) => {
    const { before, after } = period === null ? { before: [], after: [] } : roundTheEnds(stops, period);
    const trails = await sweep([...before, ...stops, ...after], rig, follow);
    return trails.slice(before.length, before.length + stops.length);
  });
  return holds.map((_, hold) => {
    const settled = rig.flatMap(({ name, kind }) => {
      const place = reconcile(kind, forward[hold]?.get(name), backward.at(-1 - hold)?.get(name));
      if (place && pins[hold]?.get(name)?.unchecked) place.isDoubtful = true;
      return place ? [[name, place] as const] : [];
    });
    return new Map(settled);
  });
}

/** As much of the laps before and after as gives each point a mark to come from and one to make for. */
function roundTheEnds(stops: Stop[], period: number): { before: Stop[]; after: Stop[] } {
  const names = [...new Set(stops.flatMap(({ pins }) => [...pins.keys()]))];
  const firsts = names.map((name) => stops.findIndex(({ pins }) => pins.has(name)));
  const lasts = names.map((name) => stops.findLastIndex(({ pins }) => pins.has(name)));
  return {
    before: stops.slice(Math.min(...lasts)).map((stop) => ({ ...stop, time: stop.time - period })),
    after: stops.slice(0, Math.max(...firsts) + 1).map((stop) => ({ ...stop, time: stop.time + period })),
  };
}

/** One place for a point, from where the forward and the backward sweep found it. */
function reconcile(kind: PointKind, forward?: Trail, backward?: Trail): Settled | null {
  if (!forward || !backward) {
    const only = forward ?? backward;
    return only ? { at: only.at, isDoubtful: only.wear > WORST_WEAR } : null;
  }
  const surer = forward.wear <= backward.wear ? forward : backward;
  if (surer.age === 0) return { at: surer.at, isDoubtful: false };
  if (distance(forward.at, backward.at) > AGREEMENT[kind]) return { at: surer.at, isDoubtful: true };
  return {
    at: between(forward.at, backward.at, forward.wear / (forward.wear + backward.wear) || 0),
    isDoubtful: Math.min(forward.cost, backward.cost) > WORST_COST,
  };
}
