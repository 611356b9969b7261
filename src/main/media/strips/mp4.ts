// The strip's file format, and a check that a file is a whole one.

import { open } from 'node:fs/promises';
import { Refusal } from '../../../common/refusal.ts';
import { cached, entryPath } from '../cache.ts';
import { boxesIn, bytesAt } from '../clips/containers.ts';
import { ffmpegSaid } from '../ffmpeg/log.ts';
import { type FfmpegRun, runFfmpeg } from '../ffmpeg/run.ts';

export const TAG_BT709 = 'setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709';

const PLAIN_MP4 = [
  ...['-pix_fmt', 'yuv420p', '-fps_mode', 'passthrough', '-fflags', '+bitexact'],
  ...['-movflags', '+faststart', '-f', 'mp4'],
];

/**
 * Every frame stands alone, so a seek decodes one. The quantiser is fixed, so no panel's quality depends
 * on what is beside it. The index comes first.
 */
export const STRIP_FORMAT = ['-c:v', 'libx264', '-preset', 'ultrafast', '-g', '1', '-qp', '25', ...PLAIN_MP4];

/** For a critic who is sent the file. The quantiser is still fixed, and the same on keyframes so that they do not pulse. */
export const COMPACT_FORMAT = [
  ...['-c:v', 'libx264', '-preset', 'superfast', '-g', '8', '-bf', '0'],
  ...['-qp', '26', '-x264-params', 'ipratio=1'],
  ...PLAIN_MP4,
];

/** Far smaller, for a copy to keep. A seek decodes up to a second of frames. */
export const PORTABLE_FORMAT = [
  ...['-c:v', 'libx264', '-preset', 'veryfast', '-g', '24', '-bf', '0', '-crf', '20'],
  ...PLAIN_MP4,
];

/** For a page, which may hold dozens. It takes a third less time than the last, at about the same size. */
export const PAGE_FORMAT = [
  ...['-c:v', 'libx264', '-preset', 'superfast', '-g', '24', '-bf', '0', '-crf', '21'],
  ...['-x264-params', 'mbtree=1:rc-lookahead=10'],
  ...PLAIN_MP4,
];

/** Runs an encode whose output is the file `path`, and refuses unless that ends up with every frame. */
export async function writeMp4(run: FfmpegRun, path: string, frames: number): Promise<void> {
  const { succeeded, complaints } = await runFfmpeg(run);
  if (succeeded && (await countFrames(path)) === frames) return;
  throw new Refusal(
    `ffmpeg could not write the whole strip. ` +
      'Check that the disk has room, and that ffmpeg is 5.1 or later, with libx264.',
    ffmpegSaid(complaints),
  );
}

/** The path in the cache of the movie of so many frames that `make` writes. */
export function cachedMp4(
  recipe: unknown,
  frames: number,
  make: (draft: string) => Promise<void>,
  signal?: AbortSignal,
): Promise<string> {
  const read = async (path: string): Promise<string | null> =>
    (await countFrames(path)) === frames ? path : null;
  return cached({ path: entryPath(recipe, 'mp4'), read, make }, signal);
}

/** The frames in the first track of an MP4, or null if the file stops short of what its boxes promise. */
export async function countFrames(path: string): Promise<number | null> {
  await using file = await open(path);
  let [start, end] = [0, (await file.stat()).size];
  for (const wanted of ['moov', 'trak', 'mdia', 'minf', 'stbl', 'stsz']) {
    const boxes = await boxesIn(file, start, end);
    const box = boxes.find(({ type }) => type === wanted);
    if (!box || boxes.at(-1)?.end !== end) return null;
    [start, end] = [box.start + 8, box.end];
  }
  return (await bytesAt(file, start + 8, 4)).readUInt32BE();
}
