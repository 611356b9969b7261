// T3: strokes match between keys.

import type { Bar } from '../../../common/formats/measurements.ts';
import { type Drawing, lengthOf, neighbours, simplify } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { lowest, mean } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import { celOn, pairStrokes, recut } from '../../vision/index.ts';
import { type Finding, judged, meets, notApplicable, notRun } from '../finding.ts';
import { linesLayer } from '../overlay.ts';
import type { Specimen } from '../specimen.ts';

/** Assignment is cubic in strokes. */
const MAX_STROKES = 600;
/** In widths of the picture. */
const LONGEST_STROKE = 2;

export function strokeMatch({ take, scene }: Specimen<'scene'>, bar: Bar): Finding {
  const characterOn = (frame: number): Drawing => celOn(scene, frame).character;
  // Sixteen points cannot stand for a whole figure's outline in one stroke, which no hand drew either.
  const isRecut =
    scene.cels.some(({ trace }) => trace !== null) ||
    scene.keys.flatMap(characterOn).some((stroke) => lengthOf(stroke) > LONGEST_STROKE * take.width);
  const drawings = new Map(
    scene.keys.map((frame) => [
      frame,
      isRecut
        ? recut(characterOn(frame), take.scale).map((piece) => simplify(piece, 0.1))
        : characterOn(frame),
    ]),
  );
  const drawingOn = (frame: number): Drawing => drawings.get(frame) ?? [];
  const number = (frame: number): number => take.firstNumber + frame;
  const keys = scene.keys.filter((frame) => drawingOn(frame).length > 0);
  if (keys.length < 2) return notRun('Mark two or more keys on which the character is drawn.', 'keys');
  const crowded = keys.find((frame) => drawingOn(frame).length > MAX_STROKES);
  if (crowded !== undefined) {
    const has = counted(drawingOn(crowded).length, 'stroke');
    return notApplicable(
      `Frame ${number(crowded)} has ${has}, and keys are matched only up to ${MAX_STROKES}.`,
    );
  }

  const pairs = neighbours(take.isCycle && keys.length > 2 ? [...keys, keys[0] as number] : keys).map(
    ([from, to]) => ({ from, to, ...pairStrokes(drawingOn(from), drawingOn(to), take, isRecut) }),
  );
  const { from, to, kept, unmatched } = lowest(pairs, (pair) => pair.kept) as (typeof pairs)[number];
  // Neighbouring drawings that nobody called keys are not meant to share their strokes.
  if (take.keys.length === 0 && !meets(kept, bar)) {
    const summary = `Frames ${number(from)} and ${number(to)} share few strokes, but no keys are marked, so that may be meant. Mark the keys.`;
    return { ...notRun(summary, 'keys'), details: { kept } };
  }
  const blank = scene.keys.length - keys.length;
  return {
    ...judged(kept, bar),
    summary:
      kept === 100
        ? 'Every stroke has a partner in the next key.'
        : `${figure(kept)}% of the line finds a partner between frames ${number(from)} and ${number(to)}, the least alike of neighbouring keys.`,
    worst_frame: to,
    warnings: blank > 0 ? [`It leaves out ${counted(blank, 'blank key')}.`] : [],
    details: {
      basis: isRecut ? 'recut' : 'whole',
      pairs: pairs.length,
      mean: mean(pairs.map((pair) => pair.kept)),
      worst_pair: [from, to],
    },
    plot: {
      label: 'Line with a partner in the key before, %',
      bar,
      points: pairs.toSorted((a, b) => a.to - b.to).map((pair) => [pair.to, pair.kept]),
    },
    overlay: [
      ...linesLayer(`Unmatched on frame ${number(to)}`, 'fault', to, unmatched[1]),
      ...linesLayer(`Unmatched on frame ${number(from)}`, 'take', to, unmatched[0]),
    ],
  };
}
