// What the three tests against the footage share. They work in standard pixels: the take's, divided by its scale.

import type { Layer, Plot } from '../../common/formats/measurements.ts';
import { type Drawing, type Point, samplesOf, scaled } from '../../common/geometry.ts';
import { counted } from '../../common/words.ts';
import { celOn, type Instant } from '../vision/index.ts';
import { type Lack, type Measured, notRun } from './finding.ts';
import type { Specimen } from './specimen.ts';

export type MaskComparison = Specimen<'masks' | 'scene'>;

const MAX_POINTS = 400;

/** The samples of the character on a frame. A held drawing is sampled once. */
export function sampler({ scene, take }: MaskComparison): (frame: number) => Point[] {
  const standard = (point: Point): Point => scaled(point, 1 / take.scale);
  let held = { cel: -1, samples: [] as Point[] };
  return (frame) => {
    const cel = scene.exposure[frame] as number;
    if (cel === held.cel) return held.samples;
    const strokes = scene.cels[cel]?.character ?? [];
    held = { cel, samples: strokes.flatMap((stroke) => samplesOf(stroke.map(standard))) };
    return held.samples;
  };
}

export function maskedInstants({ masks }: MaskComparison): Instant[] {
  return masks.instants.filter(({ silhouette }) => silhouette.length > 0);
}

export function isDrawn({ scene }: MaskComparison, frame: number): boolean {
  return celOn(scene, frame).character.length > 0;
}

export function nothingToCompare(specimen: MaskComparison): Lack | null {
  if (specimen.masks.instants.length === 0)
    return notRun('The take starts after the footage ends. Slide it back, or trim the footage less.');
  const masked = maskedInstants(specimen);
  if (masked.length === 0) return notRun("The masks show no subject during the take's frames.", 'masks');
  if (masked.some(({ frame }) => isDrawn(specimen, frame))) return null;
  return notRun('No character is drawn on the frames that have a mask.');
}

/** A test's details and warnings, with where the masks came from and what was skipped. */
export function account(specimen: MaskComparison, details: object): Pick<Measured, 'details' | 'warnings'> {
  const { origin, instants, outsideFootage, warnings } = specimen.masks;
  const compared = maskedInstants(specimen).length;
  const unmasked = instants.length - compared;
  const skipped = (count: number, reason: string): string[] =>
    count > 0 ? [`Skipped ${counted(count, 'frame')} ${reason}.`] : [];
  return {
    details: { ...details, masks: origin, compared, no_mask: unmasked, outside_footage: outsideFootage },
    warnings: [
      ...warnings,
      ...skipped(unmasked, 'with no mask'),
      ...skipped(outsideFootage, 'before or after the footage'),
    ],
  };
}

/** In order of frame. Where a cycle shows a frame more than once, `worse` picks the figure. */
export function plotted(figures: Point[], worse: (a: number, b: number) => number): Plot['points'] {
  const byFrame = new Map<number, number>();
  for (const [frame, figure] of figures) byFrame.set(frame, worse(figure, byFrame.get(frame) ?? figure));
  return [...byFrame].sort(([a], [b]) => a - b);
}

/** Strokes as an overlay has them: in the take's pixels, and thinned to a few hundred points. */
export function shown(drawing: Drawing, scale: number): Layer['strokes'] {
  const step = Math.ceil(drawing.flat().length / MAX_POINTS);
  const longest = drawing.toSorted((a, b) => b.length - a.length).slice(0, MAX_POINTS / 4);
  return longest.map((stroke) =>
    stroke
      .filter((_, index) => index % step === 0 || index === stroke.length - 1)
      .map(([x, y]): Point => [x * scale, y * scale]),
  );
}
