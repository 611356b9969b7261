// Whether a foot has just come to rest, and when. Lengths are in heights of the subject, and times in seconds.
import { distance } from '../../../common/geometry.ts';
import { type Footing, isLevel } from './tracks.ts';

export interface Landing {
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

/** `interval` is the time between two stances. */
export function landingOf(foot: Footing, interval: number): Landing | null {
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
