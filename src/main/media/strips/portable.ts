import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { cached, entryPath } from '../cache.ts';
import { movieInput } from '../clips/read-movie.ts';
import { firstError } from '../ffmpeg/log.ts';
import { runFfmpeg } from '../ffmpeg/run.ts';
import type { Strip } from './build.ts';
import { type Labels, writeLabelled } from './labels.ts';
import { cachedMp4, PORTABLE_FORMAT } from './mp4.ts';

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
