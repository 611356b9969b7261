// M10: how far the character's centre strays from the subject's.

import type { Bar } from '../../../common/formats/measurements.ts';
import {
  centroidOf,
  distance,
  medianPoint,
  minus,
  type Point,
  plus,
  scaled,
} from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { highest } from '../../../common/statistics.ts';
import { centreOf } from '../../vision/index.ts';
import { bestInHold, cannotTell, mayBeOutline } from '../allowances.ts';
import { type Finding, judged, type Measured, meets, notRun } from '../finding.ts';
import {
  account,
  isDrawn,
  maskedInstants,
  nothingToCompare,
  plotted,
  sampler,
  shown,
} from '../mask-comparison.ts';
import type { Specimen } from '../specimen.ts';

export function pathMatch(specimen: Specimen<'masks' | 'scene'>, bar: Bar): Finding {
  const lack = nothingToCompare(specimen);
  if (lack) return lack;
  const { masks, take } = specimen;
  const samplesOn = sampler(specimen);
  const masked = maskedInstants(specimen);
  const centres = masked
    .filter(({ frame }) => isDrawn(specimen, frame))
    .map((instant) => ({
      ...instant,
      drawn: centroidOf(samplesOn(instant.frame)),
      filmed: centreOf(instant.silhouette),
    }));
  if (centres.length < 2) return notRun('A path needs two frames that have both a drawing and a mask.');

  // Legs hold much line and little area, so even an exact outline has its centre away from the mask's.
  const offsets = centres.map(({ drawn, filmed }) => minus(drawn, filmed));
  const usual = medianPoint(offsets);
  const exact = centres.map((centre) => {
    const due = plus(centre.filmed, usual);
    return { ...centre, due, stray: (100 * distance(centre.drawn, due)) / masks.width };
  });
  // A fast subject runs on while a drawing is held, and that drawing has not left its path.
  const steps = bestInHold(specimen, exact, ({ stray }) => -stray).map((best, at) => {
    const own = exact[at] as typeof best;
    return meets(own.stray, bar) || !meets(best.stray, bar)
      ? own
      : { ...own, due: best.due, stray: best.stray };
  });
  const { frame, drawn, due, stray } = highest(steps, (step) => step.stray) as (typeof steps)[number];
  const verdict = judged(stray, bar);
  const lead = verdict.status === 'pass' ? "follows the subject's path, and is farthest off" : 'strays most';
  const strays = steps.map((step): Point => [step.frame, step.stray]);
  const line = (points: Point[]): Point[][] => shown([points], take.scale);
  const found: Measured = {
    ...verdict,
    summary:
      `The character ${lead} on frame ${take.firstNumber + frame}: ` +
      `${figure(stray)}% of the picture's width ${direction(minus(drawn, due))}.`,
    worst_frame: frame,
    ...account(specimen, { usual_offset: scaled(usual, take.scale), blank: masked.length - centres.length }),
    plot: { label: "Distance from the subject's path, % of width", bar, points: plotted(strays, Math.max) },
    overlay: [
      {
        label: "The subject's path",
        tone: 'source',
        shape: 'lines',
        frame: null,
        strokes: line(exact.map((step) => step.due)),
      },
      {
        label: "The character's path",
        tone: 'take',
        shape: 'lines',
        frame: null,
        strokes: line(steps.map((step) => step.drawn)),
      },
      { label: 'The widest gap', tone: 'fault', shape: 'ticks', frame, strokes: line([due, drawn]) },
    ],
  };
  const isUnsure =
    verdict.status === 'fail' &&
    mayBeOutline(specimen, steps, (step) =>
      meets(step.stray, bar) ? 'no' : meets(step.stray / 2, bar) ? 'narrowly' : 'widely',
    );
  return isUnsure ? cannotTell(specimen, 'path', found) : found;
}

function direction([x, y]: Point): string {
  if (Math.abs(x) >= Math.abs(y)) return x < 0 ? 'to the left' : 'to the right';
  return y < 0 ? 'too high' : 'too low';
}
