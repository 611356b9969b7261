import { readFile } from 'node:fs/promises';
import type { Work } from '../../../common/work.ts';
import { cached, entryPath } from '../cache.ts';
import type { Clip } from '../clip.ts';
import type { Look } from '../ffmpeg/filters.ts';
import { checkHeight, MAX_SIDE } from '../limits.ts';
import { pictureOnFrame } from '../strips/schedule.ts';
import { decode } from './decode.ts';

const PNG = ['-c:v', 'png', '-f', 'image2pipe'];

/** The path of a cached PNG of one frame, as a strip would show it. Past the end, the last frame is held. */
export async function posterOf(
  clip: Clip,
  frame: number,
  height: number,
  { signal }: Work = {},
): Promise<string> {
  checkHeight(height);
  const start = pictureOnFrame(clip.starts, frame);
  const width = Math.min(Math.ceil((clip.width * height) / clip.height - 0.5) || 1, MAX_SIDE);
  return stillOf(clip, start, { width, height }, signal);
}

/** The path of a cached PNG of one stored picture. */
export function stillOf(clip: Clip, picture: number, look: Look, signal?: AbortSignal): Promise<string> {
  const cut = { clip, pictures: { start: picture, end: picture + 1 }, look };
  return cached(
    {
      path: entryPath([clip.digest, picture, look], 'png'),
      read: async (path) => ((await readFile(path)).subarray(-8, -4).toString() === 'IEND' ? path : null),
      make: (draft) => decode(cut, 'rgb24', { options: PNG, to: draft }, { signal }),
    },
    signal,
  );
}
