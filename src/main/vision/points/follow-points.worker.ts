// Follows a figure's points from one drawing through the next few.
import { between, distance, minus, type Point, plus, scaled } from '../../../common/geometry.ts';
import type { Grey } from '../../media/index.ts';
import { boneCost, fit, type Joint, type SeenBone } from './fit.ts';
import { type Grain, grainOf } from './grain.ts';
import { type PointPosition, Search, type Sight } from './search.ts';

/** The share of its speed that a point is expected to keep. */
const MOMENTUM = 0.8;
/** This many steps from its next mark, a point is expected to head straight for it. */
const HOMING_STEPS = 3;

/** Times are in frames from the span's first drawing, in whichever direction it is followed. */
export interface PointSpan {
  times: number[];
  points: FollowedPoints[];
}

export interface FollowedPoints {
  name: string;
  from?: string;
  start: Point;
  /** In pixels a frame, where it is known. */
  speed?: Point;
  /** Its next mark, which may be far beyond the span. */
  goal?: { at: Point; time: number };
}

export interface Sighting {
  at: Point;
  cost: number;
}

interface Seen {
  time: number;
  grain: Grain;
  places: Map<string, PointPosition>;
}

/** For each drawing after the first, where each point is, in the span's order. */
export default function followPoints({
  span,
  pictures,
}: {
  span: PointSpan;
  pictures: Grey[];
}): Sighting[][] {
  const { times, points } = span;
  const starts = new Map(points.map(({ name, start }) => [name, { at: start, turn: 0 }]));
  const first: Seen = { time: 0, grain: grainOf(pictures[0] as Grey), places: starts };
  let [earlier, last]: [Seen | null, Seen] = [null, first];
  return times.slice(1).map((time, index) => {
    const grain = grainOf(pictures[index + 1] as Grey);
    const joints = points.map((point): Joint => {
      const { name, goal } = point;
      const bone = boneOf(point, points, first, last, { time, grain });
      if (goal?.time === time) return { name, bone, candidates: [{ at: goal.at, turn: 0, cost: 0 }] };
      const expected = expectedPlace(point, earlier, last, time);
      const search = new Search(sightOf(first, name), sightOf(last, name), expected, grain);
      return { name, bone, candidates: search.candidates(), search };
    });
    const places = fit(joints);
    [earlier, last] = [last, { time, grain, places }];
    return points.map(({ name }) => {
      const { at, cost } = places.get(name) as Sighting;
      return { at, cost };
    });
  });
}

function sightOf({ grain, places }: Seen, name: string): Sight {
  return { ...(places.get(name) as PointPosition), grain };
}

/** It goes on as it was going, and makes for its next mark more surely the nearer that is. */
function expectedPlace(point: FollowedPoints, earlier: Seen | null, last: Seen, time: number): Point {
  const { name, goal } = point;
  const { at } = sightOf(last, name);
  const speed = earlier
    ? scaled(minus(at, sightOf(earlier, name).at), 1 / (last.time - earlier.time))
    : point.speed;
  const onward = plus(at, scaled(speed ?? [0, 0], MOMENTUM * (time - last.time)));
  if (!goal) return onward;
  const share = (time - last.time) / (goal.time - last.time);
  return between(onward, between(at, goal.at, share), speed ? Math.min(1, HOMING_STEPS * share) : 1);
}

function boneOf(
  point: FollowedPoints,
  points: FollowedPoints[],
  first: Seen,
  last: Seen,
  now: Omit<Seen, 'places'>,
): Joint['bone'] {
  const parent = points.find(({ name }) => name === point.from);
  if (!parent) return undefined;
  const on = (seen: Seen): SeenBone => ({
    grain: seen.grain,
    ends: [sightOf(seen, parent.name).at, sightOf(seen, point.name).at],
  });
  let length = distance(parent.start, point.start);
  if (point.goal && point.goal.time === parent.goal?.time)
    length += ((distance(parent.goal.at, point.goal.at) - length) * now.time) / point.goal.time;
  return { from: parent.name, cost: boneCost(on(first), on(last), length, now.grain) };
}
