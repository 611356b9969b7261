// M4: feet do not slide.
import type { Bar, Layer } from '../../../common/formats/measurements.ts';
import { minus, type Point, plus } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { highest, mean } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import { atScale, type Finding, judged, meets, notRun } from '../finding.ts';
import { groundPathsOf, type Stance, stancesOf } from '../motion/ground.ts';
import { type Motion, spokenName } from '../motion/world.ts';
import type { Specimen } from '../specimen.ts';

export const LEAST_INTERVALS = 4;

const IN_PLACE =
  'The walk is drawn on the spot. Its feet move back evenly, but nothing shows how fast the ground goes, so a steady skate cannot be told. Add the take with its scenery or a camera file.';
const DOUBTFUL =
  'The feet seem to slide, but only on frames where their tracking is doubtful. Check the points on those.';

export function footSlide({ take, motion }: Specimen<'motion'>, stated: Bar): Finding {
  if (motion.rig.feet.length === 0) return notRun('No point is known to be a foot. Mark the feet.', 'points');
  const bar = atScale(stated, take.scale);
  const footing = groundPathsOf(motion, take);
  const measured = stancesOf(motion, footing, take);
  const value = mean(measured.map(({ drift }) => drift));
  const worst = highest(measured, ({ drift }) => drift);
  if (!worst || measured.length < LEAST_INTERVALS) {
    const found = `A foot is seen to stay down ${counted(measured.length, 'time')}`;
    const lack = notRun(
      `${found}, and ${LEAST_INTERVALS} are needed to tell. Mark keys, four frames apart or more, while a foot is down.`,
      'keys',
    );
    return { ...lack, details: { intervals: measured.length, ...(worst && { drift: value }) } };
  }
  const figures = { intervals: measured.length, drift: value, ground_speed: footing.groundSpeed };
  if (meets(value, bar) && footing.groundSpeed !== 0) return { ...notRun(IN_PLACE), details: figures };
  const sure = measured.filter((stance) => !isDoubtful(stance, motion, take.frames));
  if (!meets(value, bar) && !sure.some(({ drift }) => !meets(drift, bar)))
    return { ...notRun(DOUBTFUL, 'points'), details: figures };

  const withKeys = mean(measured.map(({ driftWithKeys }) => driftWithKeys));
  const number = (frame: number): number => take.firstNumber + (frame % take.frames);
  const where = ({ foot, start, places }: Stance): string =>
    `${spokenName(foot)} from frame ${number(start)} to ${number(start + places.length - 1)}`;
  const step = farthestStep(worst);
  const frame = (worst.start + step) % take.frames;
  const verdict = judged(value, bar);
  const name = spokenName(worst.foot);
  const headline = `${name.charAt(0).toUpperCase()}${name.slice(1)} slides ${Math.round(worst.drift)} px on frames ${number(worst.start)} to ${number(worst.start + worst.places.length - 1)}.`;
  return {
    ...verdict,
    summary:
      figure(worst.drift) === '0'
        ? `No planted foot drifts at all, in ${counted(measured.length, 'interval')}.`
        : `A planted foot drifts ${figure(value)} px on average. The worst is ${where(worst)}, at ${figure(worst.drift)} px.`,
    warnings: [
      meets(value, bar) &&
        !meets(withKeys, bar) &&
        `The feet hold between the keys but jump on them: with the keys, they drift ${figure(withKeys)} px.`,
      footing.groundSpeed !== 0 &&
        `The walk is drawn in place, so the ground is taken to move ${figure(Math.abs(footing.groundSpeed))} px a frame.`,
      ...motion.warnings,
    ].filter((warning) => typeof warning === 'string'),
    worst_frame: frame,
    details: {
      ...(verdict.status === 'fail' && { headline }),
      basis: motion.rig.feet.toSorted().join(', '),
      intervals: measured.length,
      with_keys: withKeys,
      ground_speed: footing.groundSpeed,
    },
    plot: {
      label: 'Drift of the worst planted foot, px',
      bar,
      points: worstOfEachSpan(measured, take.frames),
    },
    overlay: trail(motion, worst, step, frame),
  };
}

function isDoubtful({ foot, start, places }: Stance, { doubtful = [] }: Motion, frames: number): boolean {
  return doubtful.some(
    ({ point, frame }) => point === foot && (frame - start + frames) % frames < places.length,
  );
}

/** The frame, counted from the key, on which the foot is farthest from where it began to be measured. */
function farthestStep({ places }: Stance): number {
  const steps = places.length < 4 ? [...places.keys()] : [...places.keys()].slice(1, -1);
  const xOf = (step: number): number => places[step]?.[0] ?? 0;
  return highest(steps, (step) => Math.abs(xOf(step) - xOf(0))) ?? 0;
}

function worstOfEachSpan(stances: Stance[], frames: number): Point[] {
  return [...Map.groupBy(stances, ({ start }) => start).values()]
    .map((alike) => highest(alike, ({ drift }) => drift) as Stance)
    .map((stance): Point => [(stance.start + farthestStep(stance)) % frames, stance.drift])
    .sort((a, b) => a[0] - b[0]);
}

function trail({ poses }: Motion, { foot, places }: Stance, step: number, frame: number): Layer[] {
  const toScreen = minus(poses[frame]?.[foot] as Point, places[step] as Point);
  const path = places.map((place) => plus(place, toScreen));
  return [
    { label: 'Where the foot came down', tone: 'take', shape: 'dots', frame, strokes: [path.slice(0, 1)] },
    { label: 'Its drift over the ground', tone: 'fault', shape: 'ticks', frame, strokes: [path] },
  ];
}
