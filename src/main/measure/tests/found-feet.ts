// M4 with nothing marked: while a foot of the footage is planted, the take's foot there must hold too.
import type { Bar } from '../../../common/formats/measurements.ts';
import { distance, minus, type Point, plus, scaled } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { highest, lowest, mean, median, range, sum } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import {
  boundsOf,
  celOn,
  changes,
  type LowPoints,
  lowPointsOf,
  profileOfDrawing,
  profileOfMask,
} from '../../vision/index.ts';
import { atScale, type Finding, judged, type Measured, meets, notRun } from '../finding.ts';
import { plotted } from '../mask-comparison.ts';
import type { Specimen } from '../specimen.ts';
import { LEAST_INTERVALS } from './foot-slide.ts';

/** A foot on one frame, in standard pixels. */
interface Step {
  frame: number;
  inWorld: Point;
  onScreen: Point;
  /** From the body, in heights of the subject. */
  onBody: Point;
}

// Lengths are in heights of the subject.
/** A planted foot stays within this, or within so many pixels, for at least so many seconds. */
const PLANTED = { within: 0.02, pixels: 3, seconds: 0.2 };
/** It is this near to the lowest foot. */
const LOW = 0.15;
/** The take's foot is looked for this far from the footage's, and then this far a second from where it was. */
const [SAME_FOOT, FASTEST] = [0.12, 1.5];
const FEWEST_DRAWINGS = 2;
/** In standard pixels: how much drift the edge of a character that was followed from a click can add. */
const ROUGH_EDGE = 2;

export function foundFeet({ take, ground, scene }: Specimen<'ground' | 'scene'>, stated: Bar): Finding {
  const bounds = ground.silhouettes.filter(({ length }) => length > 0).map(boundsOf);
  const height = median(bounds.map(({ top, bottom }) => bottom - top + 1));
  const stepsOf = (frame: number, low: LowPoints | null, camera: Point): Step[] => {
    const sole = Math.max(...(low?.feet ?? []).map(([, y]) => y));
    return (
      (low?.feet ?? [])
        .filter(([, y]) => y >= sole - LOW)
        .map((foot) => {
          const onScreen = scaled(foot, height);
          return {
            frame,
            onScreen,
            inWorld: minus(onScreen, camera),
            onBody: minus(foot, low?.body as Point),
          };
        })
        // What the picture's edge cuts off is no foot.
        .filter(({ onScreen }) => onScreen[1] < ground.height - 2)
    );
  };
  const filmed = ground.silhouettes.map((silhouette, frame) =>
    stepsOf(frame, lowPointsOf(profileOfMask(silhouette, ground.width), height), ground.path[frame] as Point),
  );
  const drawn = new Map(
    changes(scene.exposure).map((frame) => {
      const profile = profileOfDrawing(celOn(scene, frame).character, take);
      const camera = scaled(ground.camera.path[frame] as Point, 1 / take.scale);
      return [frame, stepsOf(frame, lowPointsOf(profile, height), camera)];
    }),
  );

  const slack = Math.max(PLANTED.pixels, PLANTED.within * height);
  const slides = plantsIn(filmed, slack, PLANTED.seconds * take.fps).flatMap((plant) => {
    const shown = drawnDuring(plant, drawn);
    const own = shown.length >= FEWEST_DRAWINGS && footOn(shown, drawn, (FASTEST * height) / take.fps);
    // A foot that rises is off the ground, or is another foot.
    if (!own || range(own.map(({ inWorld }) => inWorld[1])) > 2 * slack) return [];
    const beside = own.map((step, at) => ({
      ...step,
      inWorld: minus(step.inWorld, (shown[at] as Step).inWorld),
    }));
    // A real foot rolls a little, and the take's may roll with it or hold still.
    return { own, drift: take.scale * Math.min(travelOf(own), travelOf(beside)) };
  });
  const worst = highest(slides, ({ drift }) => drift);
  if (!worst || slides.length < LEAST_INTERVALS) {
    const found = worst ? `only ${counted(slides.length, 'step')}` : 'no step';
    const lack = notRun(
      `Sweatbox found ${found} on which a foot stays down in both the footage and the take, and needs ${LEAST_INTERVALS}. If the character walks, mark its feet on the keys.`,
      'points',
    );
    return { ...lack, details: { intervals: slides.length } };
  }

  const bar = atScale(stated, take.scale);
  const verdict = judged(mean(slides.map(({ drift }) => drift)), bar);
  const [first, last] = [worst.own[0] as Step, worst.own.at(-1) as Step];
  const slide = `${Math.round(worst.drift)} px on frames ${take.firstNumber + first.frame} to ${take.firstNumber + last.frame}`;
  const trail = worst.own.map(({ inWorld }) =>
    scaled(plus(inWorld, minus(last.onScreen, last.inWorld)), take.scale),
  );
  const { frame } = last;
  const found: Measured = {
    ...verdict,
    summary:
      verdict.status === 'pass'
        ? `The take's feet hold where the footage's are planted, ${counted(slides.length, 'time')}.`
        : `A planted foot drifts ${figure(verdict.value)} px on average. The worst slides ${slide}.`,
    warnings: ['The feet were found on the silhouette. If that is not a foot, mark the feet on the keys.'],
    worst_frame: frame,
    details: {
      ...(verdict.status === 'fail' && { headline: `A planted foot slides ${slide}.` }),
      basis: 'feet from the silhouette',
      intervals: slides.length,
    },
    plot: {
      label: 'Drift of the worst planted foot, px',
      bar,
      points: plotted(
        slides.map(({ own, drift }) => [(own.at(-1) as Step).frame, drift]),
        Math.max,
      ),
    },
    overlay: [
      { label: 'Where the foot came down', tone: 'take', shape: 'dots', frame, strokes: [trail.slice(0, 1)] },
      { label: 'Its drift over the ground', tone: 'fault', shape: 'ticks', frame, strokes: [trail] },
    ],
  };
  const mayBeEdge = scene.isFollowed && meets(verdict.value - ROUGH_EDGE * take.scale, bar);
  if (verdict.status === 'pass' || !mayBeEdge) return found;
  const doubt = `A planted foot seems to slide ${slide}, but the outline that was followed from your click is too rough to tell. Mark the feet on the keys.`;
  return {
    ...notRun(doubt, 'points'),
    worst_frame: frame,
    details: { intervals: slides.length, figure: verdict.value },
  };
}

/** The runs in which a foot stays within `slack`. */
function plantsIn(feet: Step[][], slack: number, shortest: number): Step[][] {
  const taken = new Set<Step>();
  return feet.flat().flatMap((first) => {
    if (taken.has(first)) return [];
    const run = [first];
    const stays = (step: Step): boolean =>
      !taken.has(step) && run.every(({ inWorld }) => distance(inWorld, step.inWorld) <= slack);
    const next = (): Step | undefined => feet[first.frame + run.length]?.find(stays);
    for (let step = next(); step; step = next()) run.push(step);
    if (run.length < shortest) return [];
    for (const step of run) taken.add(step);
    return [run];
  });
}

/** A plant's frames that have a new drawing. On its ends a foot may be landing or leaving, so they count only if few do. */
function drawnDuring(plant: Step[], drawn: Map<number, Step[]>): Step[] {
  const isDrawn = ({ frame }: Step): boolean => drawn.has(frame);
  const inner = plant.slice(1, -1).filter(isDrawn);
  return inner.length > FEWEST_DRAWINGS ? inner : plant.filter(isDrawn);
}

/** The take's foot that answers a plant, on each of its frames. Null if it is lost on any. `pace` is in pixels a frame. */
function footOn(plant: Step[], drawn: Map<number, Step[]>, pace: number): Step[] | null {
  const own: Step[] = [];
  for (const { frame, onBody } of plant) {
    const before = own.at(-1);
    const gap = (step: Step): number =>
      before
        ? distance(step.inWorld, before.inWorld) / (pace * (frame - before.frame))
        : distance(step.onBody, onBody) / SAME_FOOT;
    const nearest = lowest(drawn.get(frame) ?? [], gap);
    if (!nearest || gap(nearest) > 1) return null;
    own.push(nearest);
  }
  return own;
}

/** Along the straight line that fits best, so that a wobbly outline is no slide. */
function travelOf(steps: Step[]): number {
  const frames = steps.map(({ frame }) => frame);
  const middle = mean(frames);
  const moment = sum(steps.map(({ frame, inWorld }) => (frame - middle) * inWorld[0]));
  return Math.abs(moment / sum(frames.map((frame) => (frame - middle) ** 2))) * range(frames);
}
