// Follows each foot from one stance to the next, and finds how the ground passes under the body.
import { distance, minus, type Point } from '../../../common/geometry.ts';
import { highest, median } from '../../../common/statistics.ts';
import type { Stance } from './feet.ts';

/** A foot in one stance. */
export interface Footing {
  onScreen: Point;
  /** From the body, which no move of the camera changes. */
  onBody: Point;
  /** How far the ground moves under the body by the next stance. */
  ground: number;
  before?: Footing;
  after?: Footing;
}

// Speeds are in heights of the subject a second.
/** No foot is followed that moves faster. */
const TOP_SPEED = 2.4;
/** A foot on the ground rises or sinks more slowly than this, which leaves room for the camera to tilt. */
const TILT = 0.4;
/** The ground's speed is taken as steady for this many seconds either way. */
const STEADY = 1;
/** Feet seldom step backwards, so such a step counts as this many times longer. */
const BACKWARDS = 1.5;

/** The feet of each stance. `interval` is the seconds between stances. */
export function trackFeet(stances: (Stance | null)[], interval: number): Footing[][] {
  // Once the ground's speed is known, a resting foot is not mistaken for one that swings past it.
  const grounds = groundSteps(linked(stances, interval, []), interval);
  return linked(stances, interval, grounds);
}

/** It is at much the same height in the next stance. */
export function isLevel(foot: Footing, interval: number): foot is Footing & { after: Footing } {
  return foot.after !== undefined && Math.abs(foot.after.onScreen[1] - foot.onScreen[1]) < TILT * interval;
}

/** Links each foot to one in the next stance, the shortest steps over the ground first. */
function linked(stances: (Stance | null)[], interval: number, grounds: number[]): Footing[][] {
  const footings = stances.map(
    (stance, index) =>
      stance?.feet.map(
        (foot): Footing => ({
          onScreen: foot,
          onBody: minus(foot, stance.body),
          ground: grounds[index] ?? 0,
        }),
      ) ?? [],
  );
  for (const [index, feet] of footings.entries()) {
    const next = footings[index + 1] ?? [];
    const steps = feet.flatMap((from) => next.map((to) => ({ from, to, length: stepLength(from, to) })));
    for (const { from, to, length } of steps.sort((a, b) => a.length - b.length)) {
      if (!from.after && !to.before && length <= TOP_SPEED * interval) [from.after, to.before] = [to, from];
    }
  }
  return footings;
}

function stepLength(from: Footing, to: Footing): number {
  const across = to.onBody[0] - from.onBody[0] - from.ground;
  // A landed foot is still on screen as the body sinks, and a falling one is still on the body.
  const down = Math.min(Math.abs(to.onScreen[1] - from.onScreen[1]), Math.abs(to.onBody[1] - from.onBody[1]));
  return distance([across * from.ground > 0 ? BACKWARDS * across : across, down]);
}

/** The lowest foot, while it keeps level, is mostly on the ground. */
function groundSteps(footings: Footing[][], interval: number): number[] {
  const steps = footings.map((feet) => {
    const lowest = highest(feet, ({ onScreen }) => onScreen[1]);
    return lowest && isLevel(lowest, interval) ? [lowest.after.onBody[0] - lowest.onBody[0]] : [];
  });
  const reach = Math.ceil(STEADY / interval);
  return steps.map(
    (_, index) => median(steps.slice(Math.max(0, index - reach), index + reach + 1).flat()) || 0,
  );
}
