// The tests of whether a take's keys read as doodles of its subject, and what the other doodle tests share with them.
import type { Bar } from '../../../common/formats/measurements.ts';
import type { Drawing } from '../../../common/geometry.ts';
import { figure } from '../../../common/measure/index.ts';
import { highest, lowest, percentile } from '../../../common/statistics.ts';
import { counted, percent } from '../../../common/words.ts';
import { type Classification, type Classifier, doodleThumbnail, isBlank } from '../../doodles/index.ts';
import { type Cel, celOn, type Scene } from '../../vision/index.ts';
import { type Finding, judged, type Lack, meets, notRun } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

/** M1: keys read as the subject. */
export function keysRead(specimen: Specimen<'classifier' | 'scene'>, bar: Bar): Finding {
  return legibility(specimen, specimen.scene.keys, bar);
}

/** M7: every frame reads as the subject. */
export function framesRead(specimen: Specimen<'classifier' | 'scene'>, bar: Bar): Finding {
  return legibility(specimen, [...specimen.scene.exposure.keys()], bar);
}

const [LOW_PERCENTILE, HIGH_PERCENTILE] = [5, 95];

/** T2: a doodle's number of strokes. */
export function strokeCount({ take, scene, references }: Specimen<'references' | 'scene'>): Finding {
  const { strokeCounts, word, warnings } = references;
  const bar = {
    min: percentile(strokeCounts, LOW_PERCENTILE),
    max: percentile(strokeCounts, HIGH_PERCENTILE),
  };
  const keys = (drawnKeys(scene) ?? []).map((key) => ({
    ...key,
    count: key.character.filter((stroke) => stroke.length > 0).length,
  }));
  const worst = highest(keys, ({ count }) => Math.max(bar.min - count, count - bar.max));
  if (!worst) return NOTHING_DRAWN;

  const { frame, character, count } = worst;
  const verdict = judged(count, bar);
  const usual = `most real doodles of "${word}" have ${figure(bar.min)} to ${figure(bar.max)}`;
  return {
    ...verdict,
    summary:
      verdict.status === 'pass'
        ? `Every key has a usual number of strokes: ${usual}.`
        : `The key on frame ${take.firstNumber + frame} has ${counted(count, 'stroke')}, where ${usual}.`,
    warnings,
    worst_frame: frame,
    details: {
      range: [bar.min, bar.max],
      references: strokeCounts.length,
      per_key: keys.map((key) => ({ frame: key.frame, strokes: key.count })),
    },
    plot: { label: 'Strokes', bar, points: keys.map((key) => [key.frame, key.count]) },
    doodles: [{ label: counted(count, 'stroke'), strokes: doodleThumbnail(character) }],
  };
}

export const NOTHING_DRAWN: Lack = notRun(
  'There is no character to compare. Give a take with lines on its keys.',
);

export interface Key {
  frame: number;
  character: Drawing;
}

/** The character on each key, or null where it is on none. */
export function drawnKeys(scene: Scene): Key[] | null {
  const all = scene.keys.map((frame) => ({ frame, character: celOn(scene, frame).character }));
  return all.every(({ character }) => isBlank(character)) ? null : all;
}

/** How surely a classifier names the subject, on the least clear of some frames. */
function legibility(
  { take, scene, classifier }: Specimen<'classifier' | 'scene'>,
  frames: number[],
  bar: Bar,
): Finding {
  const { category, model, readings, realDoodles } = classifier;
  const read = frames.map((frame) => {
    const cel = scene.exposure[frame] as number;
    return { frame, cel, ...(readings[cel] as Classification) };
  });
  const worst = lowest(read, ({ probability }) => probability);
  if (!worst || read.every(({ guess }) => !guess)) return NOTHING_DRAWN;

  const { frame, cel, probability, guess } = worst;
  const { character } = scene.cels[cel] as Cel;
  const passing = realDoodles.filter((each) => meets(each, bar)).length;
  const share = realDoodles.length > 0 ? passing / realDoodles.length : null;
  const context =
    share === null ? '' : ` (of ${counted(realDoodles.length, 'real doodle')}, ${percent(share)} pass on it)`;
  return {
    ...judged(probability, bar),
    summary: `Frame ${take.firstNumber + frame} ${describe(worst, classifier)}${context}.`,
    worst_frame: frame,
    details: {
      category,
      model: model.name,
      model_digest: model.digest,
      guess: guess?.category ?? null,
      guess_probability: guess?.probability ?? null,
      real_doodles: realDoodles.length,
      real_doodles_passing: share,
    },
    plot: {
      label: `Probability of "${category}"`,
      bar,
      points: read.map((each) => [each.frame, each.probability]),
    },
    doodles: guess ? [{ label: `Read as "${guess.category}"`, strokes: doodleThumbnail(character) }] : [],
  };
}

function describe({ probability, guess }: Classification, { category, model }: Classifier): string {
  if (!guess) return `has no character for the model "${model.name}" to read`;
  const chance = `"${category}" a probability ${probability < 0.001 ? 'under 0.001' : `of ${figure(probability)}`}`;
  return guess.probability > probability
    ? `looks like "${guess.category}" to the model "${model.name}", which gives ${chance}`
    : `is the least clear: the model "${model.name}" gives ${chance}`;
}
