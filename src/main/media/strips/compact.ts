import type { Work } from '../../../common/work.ts';
import { movieInput } from '../clips/read-movie.ts';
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
