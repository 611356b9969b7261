// M3: how much of the drawing lies in the subject's silhouette, times how well their boxes agree.

import type { Bar } from '../../../common/formats/measurements.ts';
import { type Box, boxOf, type Point } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { clamp, lowest, mean } from '../../../common/statistics.ts';
import { percent } from '../../../common/words.ts';
import type { Size } from '../../media/index.ts';
import { boundsOf, type Instant, outlineOf, pixelsOf, type Silhouette } from '../../vision/index.ts';
import { bestInHold, cannotTell, mayBeOutline } from '../allowances.ts';
import { type Finding, judged, type Measured, meets } from '../finding.ts';
import {
  account,
  isDrawn,
  type MaskComparison,
  maskedInstants,
  nothingToCompare,
  plotted,
  sampler,
  shown,
} from '../mask-comparison.ts';
import type { Specimen } from '../specimen.ts';

/** Grows a mask by a square of 9 by 9, so that a line along its edge is inside it. */
const MARGIN = 4;
/** The registry's bar is for the mean. This one is for every frame. */
const EACH_FRAME = { min: 0.45 };
/** A frame under this is further out than a slip of the outline would put it. */
const FAR_OUT = EACH_FRAME.min / 2;

interface Fit extends Instant {
  inside: number;
  overlap: number;
  score: number;
}

export function poseFit(specimen: Specimen<'masks' | 'scene'>, bar: Bar): Finding {
  const lack = nothingToCompare(specimen);
  if (lack) return lack;
  const { masks, take } = specimen;
  const samplesOn = sampler(specimen);
  const exact = maskedInstants(specimen).map((instant) => fitOf(samplesOn(instant.frame), instant, masks));
  const fits = allowingHolds(specimen, exact, bar);
  const worst = lowest(fits, ({ score }) => score) as Fit;
  const { frame, silhouette } = worst;
  const samples = samplesOn(frame);
  const verdict = judged(mean(fits.map(({ score }) => score)), bar, meets(worst.score, EACH_FRAME));
  const lead = verdict.status === 'pass' ? "fits the footage's pose, least well" : 'is off the subject, most';
  const isOneOff = verdict.status === 'fail' && meets(verdict.value, bar);
  const note = isOneOff
    ? ` It scores ${figure(worst.score)} there, and no frame may score under ${EACH_FRAME.min}.`
    : '';
  const scores = fits.map((fit): Point => [fit.frame, fit.score]);
  const found: Measured = {
    ...verdict,
    summary: `The drawing ${lead} on frame ${take.firstNumber + frame}, ${samples.length > 0 ? describe(worst) : 'which is blank'}.${note}`,
    worst_frame: frame,
    ...account(specimen, {
      min: worst.score,
      inside: mean(fits.map(({ inside }) => inside)),
      box_overlap: mean(fits.map(({ overlap }) => overlap)),
    }),
    plot: { label: 'Fit, from 0 to 1', bar: EACH_FRAME, points: plotted(scores, Math.min) },
    overlay: [
      {
        label: 'The subject in the footage',
        tone: 'source',
        shape: 'lines',
        frame,
        strokes: shown(outlineOf(silhouette, masks), take.scale),
      },
      {
        label: 'Ink outside it',
        tone: 'fault',
        shape: 'dots',
        frame,
        strokes: shown([outside(samples, silhouette, masks)], take.scale),
      },
    ],
  };
  return verdict.status === 'fail' && isUnsure(specimen, fits, bar)
    ? cannotTell(specimen, 'pose', found)
    : found;
}

/** Where the drawings themselves fit, holding one may bring a frame down to the bar, but not under it. */
function allowingHolds(specimen: MaskComparison, fits: Fit[], bar: Bar): Fit[] {
  const bests = bestInHold(specimen, fits, ({ score }) => score).map(({ score }) => score);
  if (!meets(mean(bests), bar)) return fits;
  return fits.map((fit, at) => ({ ...fit, score: clamp(bar.min ?? 1, fit.score, bests[at] as number) }));
}

function isUnsure(specimen: MaskComparison, fits: Fit[], bar: Bar): boolean {
  if (fits.some(({ frame }) => !isDrawn(specimen, frame))) return false;
  const sure = fits.filter(({ isDoubtful }) => !isDoubtful);
  if (sure.length < fits.length / 2) return true;
  return (
    meets(mean(sure.map(({ score }) => score)), bar) &&
    mayBeOutline(specimen, fits, ({ score }) =>
      meets(score, EACH_FRAME) ? 'no' : score < FAR_OUT ? 'widely' : 'narrowly',
    )
  );
}

function fitOf(samples: Point[], instant: Instant, size: Size): Fit {
  if (samples.length === 0) return { ...instant, inside: 0, overlap: 0, score: 0 };
  const inside = 1 - outside(samples, instant.silhouette, size).length / samples.length;
  const overlap = overlapOf(boxOf(samples), boundsOf(instant.silhouette));
  return { ...instant, inside, overlap, score: inside * overlap };
}

function outside(samples: Point[], silhouette: Silhouette, size: Size): Point[] {
  const { width, height } = size;
  const pixels = pixelsOf(silhouette, size);
  const within = (place: number, length: number): number => clamp(place, 0, length - 1);
  return samples.filter((sample) => {
    const [x, y] = [within(roundToEven(sample[0]), width), within(roundToEven(sample[1]), height)];
    for (let row = within(y - MARGIN, height); row <= within(y + MARGIN, height); row++) {
      for (let column = within(x - MARGIN, width); column <= within(x + MARGIN, width); column++)
        if (pixels[row * width + column]) return false;
    }
    return true;
  });
}

/** Samples often fall on a half, and always rounding those up would favour two sides of the subject. */
function roundToEven(value: number): number {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** Intersection over union. */
function overlapOf(a: Box, b: Box): number {
  const area = ({ left, top, right, bottom }: Box): number =>
    Math.max(0, right - left) * Math.max(0, bottom - top);
  const shared = area({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  return shared && shared / (area(a) + area(b) - shared);
}

function describe({ inside, overlap }: Fit): string {
  return `where ${percent(1 - inside)} of its line is outside the silhouette and their boxes overlap by ${percent(overlap)}`;
}
