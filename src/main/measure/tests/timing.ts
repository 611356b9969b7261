// L1: how far the take's poses run behind the subject's.
import type { Bar } from '../../../common/formats/measurements.ts';
import type { Point } from '../../../common/geometry.ts';
import { describeMend, type Mend } from '../../../common/measure/index.ts';
import { clamp, highest, median, range } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import {
  align,
  FEWEST_DRAWINGS,
  heldPostures,
  type Mismatch,
  type Performance,
  postureOfMask,
} from '../../vision/index.ts';
import { type Finding, judged, type Lack, meets, notApplicable, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

type Timed = Specimen<'performance' | 'scene'>;

/** A drawing, with how late it comes on screen and how late it is once its hold is allowed for. */
interface Lag {
  frame: number;
  hold: number;
  onset: number;
  lag: number;
}

/** A stretch is sustained if it has this many drawings and lasts this many seconds. */
const SUSTAINED = { drawings: 2, seconds: 1 / 3 };
/** A take that is farther than this many seconds from its place belongs to another part of the footage. */
const ELSEWHERE = 1;

const MISMATCHES: Record<Mismatch, string> = {
  still: "The subject's pose hardly changes in the footage, so there is nothing to time the take by.",
  unlike:
    "The take and the footage cannot be aligned: its poses are not the subject's, in any part of the footage.",
  ambiguous:
    'The take and the footage cannot be aligned: the move repeats, and the take fits as well early as late. Slide it to the step that you mean.',
};

export function keepsTiming(specimen: Timed, bar: Bar): Finding {
  const { take, performance } = specimen;
  const unmeasured = performance.isLoose ? notApplicable : notRun;
  const lags = lagsOf(specimen);
  if (!Array.isArray(lags)) return { ...lags, ...unmeasured(lags.summary, lags.needs) };

  const points = onFrames(lags, ({ lag }) => lag);
  const value = medianOf(points);
  const stretch = worstStretch(lags, bar, take.fps);
  const verdict = judged(value, bar, !stretch);
  const out = stretch ?? (verdict.status === 'fail' ? lags : null);
  const mend = out && mendOf(specimen, lags, bar);
  const [first, last] = out ? spanOf(out) : [0, 0];
  const finding = out
    ? `${describeLag(out)} from frame ${take.firstNumber + first} to ${take.firstNumber + last}`
    : `keeps the footage's timing${describeSlack(lags)}`;
  const headline = out ? `The take is ${finding}.` : `The take ${finding}.`;
  const advice = mend ? `${describeMend(mend)} to mend it.` : 'No slide mends that, so retime those frames.';
  const shown = {
    summary: out ? `${headline} ${advice}` : headline,
    worst_frame: out ? highest(out, ({ lag }) => Math.abs(lag))?.frame : undefined,
    details: {
      ...(out && { headline, frames: [first, last] }),
      ...(mend && { mend }),
      lag: value,
      drawings: lags.length,
      masks: performance.origin,
    },
    plot: { label: 'Frames late, or early below 0', bar: performance.isLoose ? {} : bar, points },
  };
  if (!performance.isLoose) return { ...verdict, ...shown, warnings: performance.warnings };
  return {
    ...shown,
    ...notApplicable(`${shown.summary} The footage is a loose reference, so this is only advice.`),
  };
}

function lagsOf({ take, scene, performance }: Timed): Lag[] | Lack {
  const { silhouettes, start, isLoose } = performance;
  const filmed = silhouettes.map((silhouette) => postureOfMask(silhouette, performance));
  if (filmed.filter(Boolean).length < FEWEST_DRAWINGS)
    return notRun('The masks show the subject on too few frames to time the take by.', 'masks');
  const drawn = heldPostures(scene, take, performance);
  if (drawn.length < FEWEST_DRAWINGS)
    return notRun(
      `Timing needs ${FEWEST_DRAWINGS} drawings of the character, and the take has ${drawn.length}.`,
    );
  const course = align(drawn, filmed, take.fps, !isLoose);
  if (typeof course === 'string') return notRun(MISMATCHES[course]);
  return drawn.flatMap(({ due, hold }, index) => {
    const moment = course.moments[index] ?? null;
    return moment === null ? [] : lagOf(due - start, hold, due - moment);
  });
}

/** A drawing is on time if the subject strikes its pose at any time while it is held. */
function lagOf(frame: number, hold: number, onset: number): Lag {
  return { frame, hold, onset, lag: onset - clamp(onset, 1 - hold, 0) };
}

function onFrames(lags: Lag[], figure: (lag: Lag) => number): Point[] {
  return lags.flatMap((each) =>
    Array.from({ length: each.hold }, (_, at): Point => [each.frame + at, figure(each)]),
  );
}

/** In whole frames, and never a negative zero. */
function medianOf(points: Point[]): number {
  return Math.trunc(median(points.map(([, figure]) => figure))) || 0;
}

function spanOf(lags: Lag[]): [first: number, last: number] {
  const { frame, hold } = lags.at(-1) as Lag;
  return [(lags[0] as Lag).frame, frame + hold - 1];
}

/** Of the sustained runs of drawings that are all too late or all too early, the one that is most out in all. */
function worstStretch(lags: Lag[], bar: Bar, fps: number): Lag[] | undefined {
  const sideOf = (each?: Lag): number => (!each || meets(each.lag, bar) ? 0 : Math.sign(each.lag));
  const runs: Lag[][] = [];
  for (const [index, each] of lags.entries()) {
    if (sideOf(each) === 0) continue;
    if (sideOf(each) !== sideOf(lags[index - 1])) runs.push([]);
    runs.at(-1)?.push(each);
  }
  const sustained = runs.filter(
    (run) => run.length >= SUSTAINED.drawings && range(spanOf(run)) + 1 >= SUSTAINED.seconds * fps,
  );
  return highest(sustained, (run) => run.reduce((total, { lag, hold }) => total + Math.abs(lag) * hold, 0));
}

/** "6 frames late", or "3 to 14 frames late" where it drifts. */
function describeLag(lags: Lag[]): string {
  const usual = medianOf(onFrames(lags, ({ lag }) => lag));
  const sizes = lags.map(({ lag }) => Math.sign(usual) * lag).filter((size) => size > 0);
  const [least, most] = [sizes.reduce((a, b) => Math.min(a, b)), sizes.reduce((a, b) => Math.max(a, b))];
  const isSteady = most - Math.abs(usual) <= 2;
  return `${isSteady ? counted(Math.abs(usual), 'frame') : `${least} to ${most} frames`} ${usual > 0 ? 'late' : 'early'}`;
}

function describeSlack(lags: Lag[]): string {
  const usual = medianOf(onFrames(lags, ({ lag }) => lag));
  return usual === 0 ? '' : `, about ${counted(Math.abs(usual), 'frame')} ${usual > 0 ? 'late' : 'early'}`;
}

/** Null where the take would still be out of time. */
function mendOf({ take, performance }: Timed, lags: Lag[], bar: Bar): Mend | null {
  const by = medianOf(onFrames(lags, ({ onset }) => onset));
  // A first drawing that waits for the move to start is cut short by the slide, and is none the worse.
  const mended = lags.map(({ frame, hold, onset }) => lagOf(frame, hold, onset - by));
  if (by === 0 || worstStretch(mended, bar, take.fps)) return null;
  const trim =
    Math.abs(by) > ELSEWHERE * take.fps ? trimOf(performance, by, take.frames, take.isCycle) : null;
  return trim
    ? { slide: 0, trim, first_number: performance.footage.firstNumber }
    : { slide: performance.slide - by, by: -by };
}

/** The footage that the take lies on. Null where it starts before the footage does. */
function trimOf(
  { start, frames, footage }: Performance,
  lag: number,
  length: number,
  isCycle: boolean,
): { start: number; end: number } | null {
  const first = frames[start - lag];
  const end = (isCycle ? undefined : frames[start - lag + length]) ?? footage.frames;
  return first === undefined ? null : { start: first, end: Math.max(end, first + 1) };
}
