// Finds where a low extremity comes down and rests. It is given the footage and the take alike.
import { distance, neighbours } from '../../../common/geometry.ts';
import { median } from '../../../common/statistics.ts';
import { changes, distinct } from '../scene/exposure.ts';
import type { Stance } from './feet.ts';
import { type Landing, landingOf } from './landing.ts';
import { type Footing, trackFeet } from './tracks.ts';

export interface Plant {
  /** In frames from the first stance, with a fraction. */
  time: number;
  foot: Footing;
  /** Well past every threshold, so that a faithful drawing cannot miss it by chance. */
  isClear: boolean;
}

type Sighting = Landing & { foot: Footing };

// Lengths are in heights of the subject, and times in seconds.
/** A foot is this near to the lowest of any within NEARBY. Far feet stand higher in the picture. */
const LOW = 0.2;
const NEARBY = 0.35;
/** The swing that a clear plant has in every sighting and in its best. */
const SWING = { every: 0.045, best: 0.07 };
/** How long a clear plant rests. */
const REST = 0.16;
const SAME_FOOT = 0.1;
/** A longer hold is a pause, and feet do rest in it. */
export const PAUSE = 1 / 6;

/** Looks at the stances a stride apart, so that a held drawing is no rest, and does so from each starting frame. */
export function plantsOf(stances: (Stance | null)[], fps: number): Plant[] {
  const stride = strideOf(stances, fps);
  const sightings = Array.from({ length: stride }, (_, phase) => {
    const some = stances.filter((_, frame) => frame % stride === phase);
    return sight(some, stride / fps).map((each) => ({ ...each, time: phase + each.time * stride }));
  });
  // A foot that is down when the take opens did not land.
  const landed = sightings.flat().filter(({ time, swing }) => time >= stride || swing >= SWING.every);
  return gathered(landed, stride).map((group) => {
    const [{ time, foot }] = group;
    const chances = stances.slice(Math.floor(time), Math.floor(time) + stride).filter(Boolean).length;
    const isClear =
      group.filter(({ swing }) => swing >= SWING.every).length >= Math.max(1, chances) &&
      group.some(({ swing, rest }) => swing >= SWING.best && rest >= REST);
    return { time, foot, isClear };
  });
}

/** In frames. */
export function usualHold(stances: (Stance | null)[]): number {
  return median(neighbours(changes(distinct(stances).exposure)).map(([from, to]) => to - from)) || 1;
}

/** A twelfth of a second, or the usual hold. */
function strideOf(stances: (Stance | null)[], fps: number): number {
  return Math.max(1, Math.round(Math.max(fps / 12, Math.min(usualHold(stances), PAUSE * fps))));
}

/** Times here count the stances, which are `interval` seconds apart. */
function sight(stances: (Stance | null)[], interval: number): Sighting[] {
  const footings = trackFeet(stances, interval);
  const near = Math.ceil(NEARBY / interval);
  return footings.flatMap((feet, index) =>
    feet.flatMap((foot) => {
      const landing = landingOf(foot, interval);
      if (!landing) return [];
      const around = footings.slice(Math.max(0, index - near), index + near + 1).flat();
      const isLow = around.every(({ onScreen }) => onScreen[1] <= foot.onScreen[1] + LOW);
      return isLow ? { ...landing, time: index + landing.time, foot } : [];
    }),
  );
}

/** The sightings of each plant, earliest first. */
function gathered(sightings: Sighting[], stride: number): [Sighting, ...Sighting[]][] {
  const groups: [Sighting, ...Sighting[]][] = [];
  let open: typeof groups = [];
  for (const sighting of sightings.toSorted((a, b) => a.time - b.time)) {
    open = open.filter(([first]) => sighting.time - first.time <= stride);
    const same = open.find(([first]) => distance(first.foot.onBody, sighting.foot.onBody) < SAME_FOOT);
    if (same) same.push(sighting);
    else {
      const group: [Sighting] = [sighting];
      groups.push(group);
      open.push(group);
    }
  }
  return groups;
}
