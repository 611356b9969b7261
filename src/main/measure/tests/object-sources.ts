// S2: drawings name their source.
import type { Bar } from '../../../common/formats/measurements.ts';
import { firstFew } from '../../../common/words.ts';
import { objectName } from '../../vision/index.ts';
import { type Finding, judged, notApplicable } from '../finding.ts';
import type { Specimen } from '../specimen.ts';

export default function objectSources({ shot: { objects = [] } }: Specimen<'shot'>, bar: Bar): Finding {
  if (objects.length === 0) return notApplicable('The shot has no objects besides its cast.');
  const unsourced = objects.flatMap((object, index) =>
    says(object.source) ? [] : objectName(object, index),
  );
  return {
    ...judged(unsourced.length, bar),
    summary:
      unsourced.length > 0
        ? `No source is named for ${firstFew(unsourced)}.`
        : 'Every object names its source.',
    details: { objects: objects.length, unsourced },
  };
}

/** Words, an id, or a record that holds either. */
function says(source: unknown): boolean {
  if (typeof source === 'string') return source.trim() !== '';
  if (typeof source === 'object') return Object.values(source ?? {}).some(says);
  return typeof source === 'number';
}
