// T2: a doodle's number of strokes.
import { figure } from '../../../common/measure/index.ts';
import { highest, percentile } from '../../../common/statistics.ts';
import { counted } from '../../../common/words.ts';
import { doodleThumbnail } from '../../doodles/index.ts';
import { drawnKeys, NOTHING_DRAWN } from '../doodle-keys.ts';
import { type Finding, judged } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

const [LOW_PERCENTILE, HIGH_PERCENTILE] = [5, 95];

export default function strokeCount({ take, scene, references }: Specimen<'references' | 'scene'>): Finding {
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
