import type { Drawing } from '../../common/geometry.ts';
import type { Work } from '../../common/work.ts';
import { cachedJson } from '../media/index.ts';
import { runModel } from '../system/index.ts';
import type { Model } from './model-folder.ts';
import type { Classification } from './types.ts';

const BATCH_SIZE = 100;

/** What the model makes of each drawing, asked about the label of this index. */
export async function classify(
  model: Model,
  label: number,
  drawings: Drawing[],
  { signal, report }: Work = {},
): Promise<Classification[]> {
  const readings: Classification[] = [];
  while (readings.length < drawings.length) {
    const done = readings.length;
    const batch = {
      model,
      label,
      drawings: drawings.slice(done, done + BATCH_SIZE),
    };
    const read = (): Promise<Classification[]> => {
      report?.({ label: 'Running the classifier', done, total: drawings.length });
      return runModel('classify', batch, signal);
    };
    readings.push(...(await cachedJson(['readings', model.digest, label, batch.drawings], read, signal)));
  }
  return readings;
}
