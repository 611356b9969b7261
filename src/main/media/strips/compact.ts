import type { Work } from '../../../common/work.ts';
import { cached, entryPath } from '../cache.ts';
import { movieInput } from '../clips/read-movie.ts';
import { COMPACT_FORMAT, countFrames, TAG_BT709, writeMp4 } from './mp4.ts';

/** The path of a cached copy of a strip, with the same frames, that is small enough to send. */
export function compactStrip(strip: string, frames: number, { signal, report }: Work = {}): Promise<string> {
  const path = entryPath(['compact', strip], 'mp4');
  const options = ['-map', '0:v', '-vf', TAG_BT709, '-map', '0:a?', '-c:a', 'copy', ...COMPACT_FORMAT];
  const onFrames = (done: number): void => report?.({ label: 'Shrinking the strip', done, total: frames });
  const make = (draft: string): Promise<void> =>
    writeMp4(
      { inputs: [movieInput(strip)], outputs: [{ options, to: draft }], signal, onFrames },
      draft,
      frames,
    );
  const read = async (): Promise<string | null> => ((await countFrames(path)) === frames ? path : null);
  return cached({ path, read, make }, signal);
}
