import type { RigPoint } from '../../../common/formats/marks.ts';
import type { Hold, Pins } from '../../../common/measure/points.ts';
import { together } from '../../system/together.ts';
import { reconcile, type Settled } from './reconcile.ts';
import { type Follow, type Stop, sweep } from './sweep.ts';

export interface Course {
  rig: RigPoint[];
  holds: Hold[];
  /** For each hold, in working pixels. */
  pins: Pins[];
  /** A cycle's length in frames. */
  period: number | null;
}

/** Each point that is to be seen on each hold. */
export async function trackBothWays(course: Course, follow: Follow): Promise<Map<string, Settled>[]> {
  const { rig, holds, pins, period } = course;
  const lap = holds.map(({ frame }, hold): Stop => ({ hold, time: frame, pins: pins[hold] as Pins }));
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
