// Copies of a strip: a smaller one for a network or a packet, and one to save.

import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import type { Work } from '../../../common/work.ts';
import { exportFile } from '../../system/index.ts';
import { movieInput } from '../clips/read-movie.ts';
import type { Strip } from './build.ts';
import { type Labels, labelledStrip } from './labels.ts';
import { COMPACT_FORMAT, cachedMp4, TAG_BT709, writeMp4 } from './mp4.ts';

/** The path of a cached copy of a strip, with the same frames, that is small enough to send. */
export function compactStrip(strip: string, frames: number, { signal, report }: Work = {}): Promise<string> {
  const options = ['-map', '0:v', '-vf', TAG_BT709, '-map', '0:a?', '-c:a', 'copy', ...COMPACT_FORMAT];
  const onFrames = (done: number): void => report?.({ label: 'Shrinking the strip', done, total: frames });
  const make = (draft: string): Promise<void> =>
    writeMp4(
      { inputs: [movieInput(strip)], outputs: [{ options, to: draft }], signal, onFrames },
      draft,
      frames,
    );
  return cachedMp4(['compact', strip], frames, make, signal);
}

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
