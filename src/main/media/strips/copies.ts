// Copies of a strip: a smaller one for a network, one for a packet, and one to keep.

import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { exportFile } from '../../system/index.ts';
import { cached, entryPath } from '../cache.ts';
import { movieInput } from '../clips/read-movie.ts';
import { firstError } from '../ffmpeg/log.ts';
import { runFfmpeg } from '../ffmpeg/run.ts';
import type { Strip } from './build.ts';
import { type Labels, labelledStrip, writeLabelled } from './labels.ts';
import { COMPACT_FORMAT, cachedMp4, PORTABLE_FORMAT, TAG_BT709, writeMp4 } from './mp4.ts';

/** Paths in the cache. */
export interface PortableStrip {
  movie: string;
  /** Its first frame, as a JPEG. */
  poster: string;
}

/** JPEG is read as BT.601, in full range. */
const TO_JPEG = 'scale=in_color_matrix=bt709:out_color_matrix=bt601:out_range=pc,format=yuvj420p';

/** A labelled copy of a strip that is small enough to keep and to send. */
export async function portableStrip<Role extends string>(
  strip: Strip<Role>,
  labels: Labels<Role>,
  work: Work,
): Promise<PortableStrip> {
  const make = (draft: string): Promise<void> => writeLabelled(strip, labels, draft, work, PORTABLE_FORMAT);
  const movie = await cachedMp4(['portable', strip.path, labels], strip.frames, make, work.signal);
  const poster = await cached(
    {
      path: entryPath(['first frame', movie], 'jpg'),
      read: async (path) => path,
      make: (draft) => writeFirstFrame(movie, draft, work),
    },
    work.signal,
  );
  return { movie, poster };
}

async function writeFirstFrame(movie: string, to: string, { signal }: Work): Promise<void> {
  const options = ['-frames:v', '1', '-vf', TO_JPEG, '-c:v', 'mjpeg', '-q:v', '4', '-f', 'image2pipe'];
  const { succeeded, complaints } = await runFfmpeg({
    inputs: [movieInput(movie)],
    outputs: [{ options, to }],
    signal,
  });
  if (!succeeded)
    throw new Refusal(
      `ffmpeg could not write a still (${firstError(complaints)}). Check that the disk has room.`,
    );
}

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
