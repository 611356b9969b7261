// M2: looks like a doodle.
import type { Bar } from '../../../common/formats/measurements.ts';
import { highest, mean } from '../../../common/statistics.ts';
import {
  asDoodle,
  byName,
  describeLargest,
  doodleThumbnail,
  isBlank,
  type Population,
  strokeStatistics,
  type Typicality,
  typicalityOf,
} from '../../doodles/index.ts';
import { type Finding, judged } from '../finding.ts';
import type { Specimen } from '../specimen.ts';
import { drawnKeys, type Key, NOTHING_DRAWN } from './doodle-keys.ts';

const DOODLES_SHOWN = 5;

interface ScoredKey extends Key {
  score: number;
  /** Null for a blank key, which scores nothing. */
  typicality: (Typicality & { statistics: number[] }) | null;
}

export function doodleStyle(
  { take, scene, references }: Specimen<'references' | 'scene'>,
  bar: Bar,
): Finding {
  const keys = drawnKeys(scene)?.map((key) => scored(key, references.population)) ?? [];
  const worst = highest(keys, ({ typicality }) => typicality?.remoteness ?? Infinity);
  if (!worst) return NOTHING_DRAWN;

  const { frame, character, typicality } = worst;
  const value = mean(keys.map(({ score }) => score));
  const { word } = references;
  const fault = typicality ? `has ${describeLargest(typicality.gaps)} than those nearest to it` : 'is blank';
  const nearest = (typicality?.nearest ?? []).slice(0, DOODLES_SHOWN).map((index) => ({
    label: `Real ${word}`,
    strokes: doodleThumbnail(JSON.parse(references.drawings[index] as string)),
  }));
  return {
    ...judged(value, bar),
    summary:
      `The keys are more typical than ${Math.round(value)}% of real doodles of "${word}"; ` +
      `the least typical, on frame ${take.firstNumber + frame}, ${fault}.`,
    warnings: references.warnings,
    worst_frame: frame,
    details: {
      category: word,
      references: references.drawings.length,
      credit: references.credit,
      per_key: keys.map((key) => ({
        frame: key.frame,
        score: key.score,
        distance: key.typicality?.remoteness ?? null,
        statistics: key.typicality && byName(key.typicality.statistics),
      })),
    },
    plot: { label: 'Percentile among real doodles', bar, points: keys.map((key) => [key.frame, key.score]) },
    doodles: typicality ? [{ label: 'The key', strokes: doodleThumbnail(character) }, ...nearest] : [],
  };
}

function scored(key: Key, population: Population): ScoredKey {
  if (isBlank(key.character)) return { ...key, score: 0, typicality: null };
  const statistics = strokeStatistics(asDoodle(key.character));
  const typicality = typicalityOf(statistics, population);
  return { ...key, score: typicality.percentile, typicality: { ...typicality, statistics } };
}
