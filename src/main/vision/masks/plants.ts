// Finds where a low extremity comes down and rests. It is given the footage and the take alike.
import { distance, neighbours } from '../../../common/geometry.ts';
import { median } from '../../../common/statistics.ts';
import { changes, distinct } from '../scene/scene.ts';
import { type Footing, isLevel, type LowPoints, trackFeet } from './feet.ts';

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

interface Landing {
  /** In stances from the footing's own, with a fraction. */
  time: number;
  /** How far the foot came, and how long it then rested. */
  swing: number;
  rest: number;
}

/** A resting foot gains on the ground more slowly than this, or than this share of the body's own speed. */
const CREEP = { least: 0.12, share: 0.6 };
/** The time before a rest in which the swing is measured. */
const APPROACH = 0.25;
/** A foot has landed once it is this near to where it rests. */
const LANDED = 0.015;
const TWITCH = 0.025;
/** An approach of no more stances than this was hidden. */
const HIDDEN = 3;
/** A foot that drops this far at the end of a rest was only hovering. */
const HOVER = 0.06;
/** When the whole body sinks, it may be the camera that tilts. So a fall counts for less than a step. */
const FALL_WEIGHT = 1 / 3;

/** Looks at the stances a stride apart, so that a held drawing is no rest, and does so from each starting frame. */
export function plantsOf(stances: (LowPoints | null)[], fps: number): Plant[] {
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
export function usualHold(stances: (LowPoints | null)[]): number {
  return median(neighbours(changes(distinct(stances).exposure)).map(([from, to]) => to - from)) || 1;
}

/** A twelfth of a second, or the usual hold. */
function strideOf(stances: (LowPoints | null)[], fps: number): number {
  return Math.max(1, Math.round(Math.max(fps / 12, Math.min(usualHold(stances), PAUSE * fps))));
}

/** Times here count the stances, which are `interval` seconds apart. */
function sight(stances: (LowPoints | null)[], interval: number): Sighting[] {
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

/**
 * Whether a foot has just come to rest, and when. Lengths are in heights of the subject, and times in seconds.
 * `interval` is the time between two stances.
 */
function landingOf(foot: Footing, interval: number): Landing | null {
  const least = CREEP.least * interval;
  /** How far a foot moves forwards over the ground. Where the body stands still, either way is forwards. */
  const gain = (from: Footing, to: Footing, steps: number): number => {
    const { ground } = from;
    const moved = to.onBody[0] - from.onBody[0] - ground * steps;
    return Math.abs(ground) < least / 2 ? Math.abs(moved) : Math.max(0, -Math.sign(ground) * moved);
  };
  const rests = (on: Footing): on is Footing & { after: Footing } =>
    isLevel(on, interval) && gain(on, on.after, 1) < Math.max(least, CREEP.share * Math.abs(on.ground));
  if (!rests(foot) || (foot.before && rests(foot.before))) return null;

  let rest = 0;
  let last: Footing = foot;
  for (; rests(last); last = last.after) rest += interval;
  if (drops(last)) return null;
  const settled = foot.after;
  const approach = leadingTo(settled, 2 + APPROACH / interval).map((on, steps) => {
    const ahead = gain(on, settled, steps);
    const fall = Math.max(0, settled.onScreen[1] - on.onScreen[1]);
    const step = Math.min(fall, Math.max(0, settled.onBody[1] - on.onBody[1]));
    return { toCome: distance([ahead, fall]), swing: Math.max(distance([ahead, step]), FALL_WEIGHT * fall) };
  });
  const swing = Math.max(...approach.map((step) => step.swing));
  // A foot that comes out from behind another is not seen to swing. Any other must be, or it has only twitched.
  if (swing < TWITCH && approach.length > HIDDEN) return null;
  const back = approach.findIndex(({ toCome }) => toCome > LANDED);
  const [far, near] = [approach[back]?.toCome, approach[back - 1]?.toCome];
  if (far === undefined || near === undefined) return { time: 1.5 - approach.length, swing, rest };
  return { time: 1 - back + (far - LANDED) / (far - near), swing, rest };
}

function drops(foot: Footing): boolean {
  const { onScreen, onBody, after = foot } = foot;
  return Math.min(after.onScreen[1] - onScreen[1], after.onBody[1] - onBody[1]) >= HOVER;
}

/** A footing and those before it, latest first. */
function leadingTo(last: Footing, count: number): Footing[] {
  const footings: Footing[] = [];
  for (let on: Footing | undefined = last; on && footings.length < count; on = on.before) footings.push(on);
  return footings;
}
