import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import type { Work } from '../../../common/work.ts';
import { exportFile } from '../../system/index.ts';
import type { Strip } from './build.ts';
import { type Labels, labelledStrip } from './labels.ts';

/** Copies a strip out of the cache. `labels` adds a bar under the panels, which stay where they were. */
export async function saveStrip<Role extends string>(
  strip: Strip<Role>,
  out: string,
  { labels }: { labels?: Labels<Role> } = {},
  work: Work = {},
): Promise<void> {
  const movie = labels ? await labelledStrip(strip, labels, work) : strip.path;
  await exportFile(resolve(out), createReadStream(movie, { highWaterMark: 1 << 20 }), {
    signal: work.signal,
  });
}
