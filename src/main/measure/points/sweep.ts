// Follows every point from each of its marks to the next, in one direction, a span at a time.
import type { RigPoint } from '../../../common/formats/marks.ts';
import { minus, type Point, scaled } from '../../../common/geometry.ts';
import type { Pins } from '../../../common/measure/points.ts';
import type { Followed, Sighting, Span } from './follow-points.worker.ts';

/** The most drawings that a worker is given at once. */
const LONGEST_SPAN = 12;

/** A hold, as one sweep comes to it. `time` is in frames, and always rises. */
export interface Stop {
  hold: number;
  time: number;
  pins: Pins;
}

export interface Trail extends Sighting {
  /** The frames and the sum of the costs since its mark. Both are 0 on the mark. */
  age: number;
  wear: number;
  speed?: Point;
}

export type Trails = Map<string, Trail>;
export type Follow = (span: Span, holds: number[]) => Promise<Sighting[][]>;

/** The points that have been reached on each stop. */
export async function sweep(stops: Stop[], rig: RigPoint[], follow: Follow): Promise<Trails[]> {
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
        const { name } = points[at] as Followed;
        return [name, extended(last.get(name) as Trail, sighting, elapsed)];
      });
      reached.push(pinned(new Map(moved), pins));
    }
  }
  return reached;
}

function followed({ name, from }: RigPoint, trails: Trails, origin: Stop, next?: Stop): Followed[] {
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

function pinned(trails: Trails, pins: Pins): Trails {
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
