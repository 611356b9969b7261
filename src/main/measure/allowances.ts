// What M3 and M10 do not hold against a take: that its drawings are held, and that a followed outline can be wrong.
import { highest, median } from '../../common/statistics.ts';
import type { Instant } from '../vision/index.ts';
import { type Lack, type Measured, notRun } from './finding.ts';
import type { MaskComparison } from './mask-comparison.ts';

/** In seconds: a hold this long is always allowed for, and one that long where the take's drawings are usually held so. */
const HOLD = { always: 1 / 8, most: 1 / 2 };
/** Unflagged, an outline goes wrong for this many seconds at a time, and on this share of a long clip in all. */
const SLIP = { seconds: 1 / 6, share: 0.1 };

/**
 * For each instant, the best at which the same drawing is still held. A drawing that sticks for longer than the take's
 * others is not excused.
 */
export function bestInHold<T extends Instant>(
  { scene, take }: MaskComparison,
  instants: T[],
  merit: (instant: T) => number,
): T[] {
  const holds = runsOf(instants, take.frames, ({ frame }) => scene.exposure[frame]);
  const usual = holds.length > 1 ? median(holds.map(({ length }) => length)) : 0;
  const reach = Math.round(Math.max(HOLD.always * take.fps, Math.min(usual, HOLD.most * take.fps), 1)) - 1;
  return holds.flatMap((hold) =>
    hold.map((_, at) => highest(hold.slice(Math.max(0, at - reach), at + reach + 1), merit) as T),
  );
}

/** Whether a failure may be the outline's. `misses` says how an instant stands against the bar for each frame. */
export function mayBeOutline<T extends Instant>(
  { masks, scene, take }: MaskComparison,
  instants: T[],
  misses: (instant: T) => 'no' | 'narrowly' | 'widely',
): boolean {
  if (!masks.isFollowed && !scene.isFollowed) return false;
  const sure = instants.filter(({ isDoubtful }) => !isDoubtful);
  const missed = sure.filter((instant) => misses(instant) !== 'no');
  const brief = Math.max(1, Math.round(SLIP.seconds * take.fps));
  return (
    missed.every((instant) => misses(instant) === 'narrowly') &&
    missed.length <= Math.max(brief, SLIP.share * sure.length) &&
    runsOf(missed, take.frames).every(({ length }) => length <= brief)
  );
}

/** The same plot and overlay with no verdict, so that the frames can be judged by eye. `what` is "pose" or "path". */
export function cannotTell(
  { take }: MaskComparison,
  what: string,
  { value, worst_frame = 0, details, plot, overlay }: Measured,
): Lack {
  const headline = `Check the ${what} by eye on frame ${take.firstNumber + worst_frame}, where the drawing and the footage seem to disagree.`;
  return {
    ...notRun(
      `${headline} The test cannot tell whether the drawing is at fault, or an outline that was followed from a click. If it is the outline, correct it on the Subject tab.`,
    ),
    details: { ...details, headline, figure: value },
    worst_frame,
    plot,
    overlay,
  };
}

/** Stretches of frames that follow one another, over a cycle's join too, and have the same `kindOf`. */
function runsOf<T extends Instant>(
  instants: T[],
  frames: number,
  kindOf: (instant: T) => unknown = () => null,
): T[][] {
  const runs: T[][] = [];
  for (const [index, instant] of instants.entries()) {
    const last = instants[index - 1];
    if (!last || (last.frame + 1) % frames !== instant.frame || kindOf(last) !== kindOf(instant))
      runs.push([]);
    runs.at(-1)?.push(instant);
  }
  return runs;
}
