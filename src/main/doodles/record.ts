// One doodle, as a Quick, Draw! record.
import designSchema from '../../../schemas/design.schema.json' with { type: 'json' };
import type { Design } from '../../common/formats/design.ts';
import { Refusal } from '../../common/refusal.ts';
import { forgivingChecker, parseJson } from '../system/index.ts';

const checkShape = forgivingChecker<Design>(designSchema);

/** Quick, Draw!'s CSV export holds the drawing as a string of JSON, and some records keep it so. */
export function checkDesign(value: unknown, what: string): Design {
  const isNested = value instanceof Object && 'drawing' in value && typeof value.drawing === 'string';
  const design = isNested
    ? parseJson(Buffer.from(String(value.drawing)), what, (drawing) =>
        checkShape({ ...value, drawing }, what),
      )
    : checkShape(value, what);
  const uneven = design.drawing.findIndex(([xs, ys]) => xs?.length !== ys?.length);
  if (uneven < 0) return design;
  throw new Refusal(`${what}: drawing.${uneven} must be a list of x and an equally long list of y.`);
}

/** What the record says it is a doodle of, or "". */
export function wordOf(design: Design | null): string {
  return typeof design?.word === 'string' ? design.word.trim() : '';
}
