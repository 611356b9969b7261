// M2b: resembles its doodle.

import type { Bar } from '../../../common/formats/measurements.ts';
import { figure } from '../../../common/measure/index.ts';
import { lowest, mean } from '../../../common/statistics.ts';
import {
  byName,
  describeLargest,
  doodleThumbnail,
  fitted,
  gapsBetween,
  isBlank,
  strokeStatistics,
} from '../../doodles/index.ts';
import { type Finding, judged } from '../finding.ts';
import type { Specimen } from '../specimen.ts';
import { drawnKeys, NOTHING_DRAWN } from './doodle-keys.ts';

export function doodleLikeness(
  { take, scene, doodle, references }: Specimen<'doodle' | 'references' | 'scene'>,
  bar: Bar,
): Finding {
  const chosen = strokeStatistics(doodle.strokes);
  const keys = (drawnKeys(scene) ?? []).map(({ frame, character }) => {
    if (isBlank(character)) return { frame, character, gaps: null, score: 0 };
    const gaps = gapsBetween(strokeStatistics(fitted(character)), chosen, references.population);
    return { frame, character, gaps, score: Math.exp(-Math.sqrt(mean(gaps.map((gap) => gap ** 2)))) };
  });
  const worst = lowest(keys, ({ score }) => score);
  if (!worst) return NOTHING_DRAWN;

  const { frame, character, gaps } = worst;
  const verdict = judged(mean(keys.map(({ score }) => score)), bar);
  const fault = gaps ? `has ${describeLargest(gaps)} than the doodle` : 'is blank';
  const where = `the key least like it, on frame ${take.firstNumber + frame},`;
  return {
    ...verdict,
    summary:
      verdict.status === 'pass'
        ? `The keys keep the manner of the lot's doodle, and ${where} scores ${figure(worst.score)}.`
        : `The keys stray from the lot's doodle: ${where} ${fault}.`,
    warnings: references.warnings,
    worst_frame: frame,
    details: {
      credit: doodle.credit,
      doodle_statistics: byName(chosen),
      per_key: keys.map((key) => ({
        frame: key.frame,
        score: key.score,
        gaps: key.gaps && byName(key.gaps),
      })),
    },
    plot: { label: 'Likeness to the doodle', bar, points: keys.map((key) => [key.frame, key.score]) },
    doodles: [
      { label: 'The key', strokes: doodleThumbnail(character) },
      { label: 'Its doodle', strokes: doodleThumbnail(doodle.strokes) },
    ],
  };
}
