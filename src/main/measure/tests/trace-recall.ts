// T1: the trace keeps the ink.

import type { Bar } from '../../../common/formats/measurements.ts';
import { figure } from '../../../common/measure/index.ts';
import { lowest } from '../../../common/statistics.ts';
import { celOn } from '../../vision/index.ts';
import { type Finding, judged, notApplicable, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export function traceRecall({ take, scene }: Specimen<'scene'>, bar: Bar): Finding {
  if (scene.cels.every(({ trace }) => !trace))
    return notApplicable('A vector take is strokes already, and is not traced.');
  const keys = scene.keys.flatMap((frame) => {
    const { trace } = celOn(scene, frame);
    return trace && (trace.recall > 0 || trace.missed.length > 0) ? { frame, ...trace } : [];
  });
  const faintest = lowest(keys, ({ recall }) => recall);
  if (!faintest) return notRun('The keys are blank paper, with no ink to trace.');
  const broken = lowest(
    keys.filter(({ piecesKept }) => piecesKept < 1),
    ({ piecesKept }) => piecesKept,
  );
  const { frame, missed, recall } = broken ?? faintest;
  return {
    ...judged(faintest.recall, bar, !broken),
    summary:
      `On frame ${take.firstNumber + frame} the strokes cover ${figure(100 * recall)}% of the ink` +
      (broken ? ', and miss a whole piece of it.' : '.'),
    worst_frame: frame,
    details: {
      keys: keys.length,
      blank_keys: scene.keys.length - keys.length,
      pieces_kept: (broken ?? faintest).piecesKept,
    },
    plot: { label: 'Share of ink covered', bar, points: keys.map((key) => [key.frame, key.recall]) },
    overlay:
      missed.length > 0
        ? [{ label: 'Ink that no stroke covers', tone: 'fault', shape: 'dots', frame, strokes: [missed] }]
        : [],
  };
}
