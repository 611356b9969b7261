// S5: near things hide far ones.
import type { Bar } from '../../../common/formats/measurements.ts';
import type { Plane, Shot } from '../../../common/formats/shot.ts';
import type { Point } from '../../../common/geometry.ts';
import { CAST_PLANE, PAPER, paintShot } from '../../../common/vector-shot.ts';
import { counted } from '../../../common/words.ts';
import { type Body, bodyOf, inked, type ShownShot, spread, type TakeFacts } from '../../vision/index.ts';
import { type Finding, judged, notApplicable, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

/** In shades of 255. */
const FAINTEST_INK = 16;
const PAPER_RED = Number.parseInt(PAPER.slice(1, 3), 16);
const MAX_DOTS = 400;

export function occlusion({ take, shot }: Specimen<'shot'>, bar: Bar): Finding {
  const farToNear = shot.planes.toSorted((a, b) => b.z - a.z);
  const near = farToNear.slice(farToNear.findIndex(({ id }) => id === CAST_PLANE));
  if ((shot.objects ?? []).every(({ plane }) => near.some(({ id }) => id === plane)))
    return notApplicable('The shot has no scenery behind its cast.');

  const points: Point[] = [];
  let worst = { frame: 0, showing: [] as Point[] };
  for (const { frame, ...body } of bodies(shot, take)) {
    const showing = showingThrough(body, shot, near, shot.shown[frame] as number);
    points.push([frame, showing.length]);
    if (showing.length > worst.showing.length) worst = { frame, showing };
  }
  if (points.length === 0)
    return notRun(
      'The lines of the cast enclose no body. Export the shot with masks of its silhouette.',
      'masks',
    );

  const { frame, showing } = worst;
  const measured = {
    ...judged(showing.length, bar),
    details: { frames: points.length, frames_showing: points.filter(([, count]) => count > 0).length },
    plot: { label: 'Farther ink inside the body, px', bar, points },
  };
  if (showing.length === 0) return { ...measured, summary: 'The body hides all that is behind it.' };
  return {
    ...measured,
    summary: `Scenery shows through the body, by ${counted(showing.length, 'pixel')} on frame ${take.firstNumber + frame}: close the outline, or cover it with a mask.`,
    worst_frame: frame,
    overlay: [
      {
        label: 'Ink that shows through',
        tone: 'fault',
        shape: 'dots',
        frame,
        strokes: [spread(showing, MAX_DOTS)],
      },
    ],
  };
}

/** The places in the body that are darker than they would be with only the `near` planes painted. */
function showingThrough({ window, covers }: Body, shot: Shot, near: Plane[], frame: number): Point[] {
  const painted = window.paint((pen) => paintShot(pen, shot, frame));
  const inkedOver: { pixel: number; shade: number }[] = [];
  for (let pixel = 0; pixel < painted.length / 4; pixel++) {
    const shade = painted[4 * pixel] as number;
    if (PAPER_RED - shade >= FAINTEST_INK && covers(window.placeOf(pixel))) inkedOver.push({ pixel, shade });
  }
  if (inkedOver.length === 0) return [];
  const bare = window.paint((pen) => paintShot(pen, { ...shot, planes: near }, frame));
  return inkedOver
    .filter(({ pixel, shade }) => (bare[4 * pixel] as number) - shade >= FAINTEST_INK)
    .map(({ pixel }) => window.placeOf(pixel));
}

/** Each frame on which the cast has a body. A held drawing's is worked out once. */
function* bodies(shot: ShownShot, take: TakeFacts): Generator<Body & { frame: number }> {
  let held: { text: string; body: Body | null } | undefined;
  for (const [frame, own] of shot.shown.entries()) {
    const [cast, masks] = [inked(shot.cast.frames[own]), inked(shot.masks?.[own])];
    const text = JSON.stringify([cast, masks]);
    if (held?.text !== text) held = { text, body: bodyOf(cast, masks, take) };
    if (held.body) yield { frame, ...held.body };
  }
}
