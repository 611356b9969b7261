import type { PointPosition } from '../../common/formats/marks.ts';
import { distance, type Point, scaled } from '../../common/geometry.ts';
import {
  type Hold,
  holdOnFrames,
  type PlacedPoints,
  type Pose,
  pointsOnHolds,
  ROUNDING,
  rigOf,
  type TrackedPoints,
} from '../../common/measure/index.ts';
import type { Work } from '../../common/work.ts';
import { type Lot, type OpenTake, readPoints } from '../lots/index.ts';
import type { Clip } from '../media/index.ts';
import { runInWorker } from '../system/index.ts';
import {
  AGREEMENT,
  type Follow,
  type followPoints,
  holdsOf,
  openDrawingCache,
  openSpanCache,
  type Settled,
  type SpanCache,
  scaleOf,
  trackBothWays,
} from '../vision/index.ts';

/** Where the marked points are on every frame of a take. Null when none is marked. */
export async function trackPoints(lot: Lot, take: OpenTake, work: Work = {}): Promise<TrackedPoints | null> {
  const marking = await readPoints(lot, take);
  const { clip, cycle } = take;
  if (!marking.marks.some(({ at }) => at)) return null;
  const scale = scaleOf(clip);
  const holds = await holdsOf(clip, work);
  const marks = marking.marks.map((mark) => ({ ...mark, at: mark.at && scaled(mark.at, 1 / scale) }));
  const pinsOf = (some: PointPosition[]): PlacedPoints[] => pointsOnHolds(some, holds, clip.frames);
  const course = { rig: marking.rig, holds, period: cycle ? clip.frames : null };
  await using cache = await openSpanCache(clip);
  const follow = follower(clip, holds, cache, work);
  const pins = pinsOf(marks);
  let settled = await trackBothWays({ ...course, pins }, follow);
  const placed = marks.filter(({ confirmed }) => !confirmed);
  if (placed.length < marks.length && placed.some(({ at }) => at))
    settled = asConfirmed(await trackBothWays({ ...course, pins: pinsOf(placed) }, follow), settled, pins);
  const poses = settled.map(
    (places): Pose => Object.fromEntries(places.entries().map(([name, { at }]) => [name, inTake(at, scale)])),
  );
  return {
    rig: rigOf(marking),
    poses: holdOnFrames(holds, clip.frames).map((hold) => poses[hold] as Pose),
    doubtful: holds.flatMap(({ frame }, hold) =>
      [...(settled[hold] ?? [])].flatMap(([point, { isDoubtful }]) => (isDoubtful ? { frame, point } : [])),
    ),
  };
}

type Places = Map<string, Settled>[];

/**
 * Confirming a point must move none, so the places stay those that were found without the confirmed marks.
 * Following from those marks as well, as `checked` did, only settles which places are doubtful.
 */
function asConfirmed(found: Places, checked: Places, pins: PlacedPoints[]): Places {
  const gap = (hold: number, name: string): number => {
    const [one, other] = [found[hold]?.get(name), checked[hold]?.get(name)];
    return one && other ? distance(one.at, other.at) : one === other ? 0 : Infinity;
  };
  // On a new take, or after another change, the tracker may no longer find what was confirmed.
  if (pins.some((own, hold) => own.keys().some((name) => gap(hold, name) > ROUNDING))) return checked;
  return found.map((places, hold) => {
    const settle = ([name, { at }]: [string, Settled]): [string, Settled] => [
      name,
      { at, isDoubtful: checked[hold]?.get(name)?.isDoubtful || gap(hold, name) > AGREEMENT.foot },
    ];
    return new Map(places.entries().map(settle));
  });
}

/** A span is cached by all that it depends on, so a correction has only its own spans followed again. */
function follower(clip: Clip, holds: Hold[], cache: SpanCache, { signal, report }: Work): Follow {
  const reel = openDrawingCache(clip, holds, signal);
  const reached = new Set<number>();
  return async (span, own) => {
    const follow = async (): Promise<ReturnType<typeof followPoints>> => {
      report?.({ label: 'Following the points', done: reached.size, total: holds.length });
      const pictures = await Promise.all(own.map(reel));
      return runInWorker('follow-points', { span, pictures }, signal);
    };
    const drawings = own.map((hold) => holds[hold]?.drawing);
    const found = await cache.get([drawings, span], follow);
    for (const hold of own) reached.add(hold);
    return found;
  };
}

function inTake([x, y]: Point, scale: number): Point {
  return [Math.round(x * scale * 100) / 100, Math.round(y * scale * 100) / 100];
}
