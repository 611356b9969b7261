// Decodes a run of a clip's pictures, of whatever kind, as they are to be shown.

import { basename, dirname } from 'node:path';
import { Refusal } from '../../../common/refusal.ts';
import type { Clip, Span } from '../clip.ts';
import { celsInput } from '../clips/cels.ts';
import { requireUnchanged } from '../clips/file-hashes.ts';
import { imageInput } from '../clips/images.ts';
import { cutShort, movieInput } from '../clips/read-movie.ts';
import { colourTable } from '../ffmpeg/colour-table.ts';
import { type Look, type PixelFormat, pictureFilters } from '../ffmpeg/filters.ts';
import { everyPicture } from '../ffmpeg/inspect.ts';
import { firstError, showsDamage } from '../ffmpeg/log.ts';
import { type Input, type Output, type Run, runFfmpeg } from '../ffmpeg/run.ts';
import { pipedPictures } from './piped-pictures.ts';

export interface Cut {
  clip: Clip;
  /** Stored pictures, not frames: see `Content.starts`. */
  pictures: Span;
  look: Look;
}

interface Feed {
  input: Input;
  /** Filters that keep only the wanted pictures. */
  select: string[];
  /** What is left to do to them. */
  look: Look;
}

/** Seeking lands on a keyframe, and a picture just before one may depend on the keyframe before that. */
const SEEK_MARGIN_SECONDS = 2;

/** Resolves only if every picture was written, and from the files that the clip was opened on. */
export async function decode(
  cut: Cut,
  format: PixelFormat,
  output: Output,
  { signal, onFrames }: Pick<Run, 'signal' | 'onFrames'>,
): Promise<void> {
  const { clip, pictures } = cut;
  const table = await colourTable(clip.coding.colour);
  const { input, select, look } = await feedOf(cut);
  const filters = [...select, ...pictureFilters(clip, look, format, table && basename(table)), 'setsar=1'];
  let written = 0;
  const { succeeded, complaints } = await runFfmpeg({
    inputs: [input],
    outputs: [{ ...output, options: [...everyPicture(), '-vf', filters.join(), ...output.options] }],
    cwd: table ? dirname(table) : undefined,
    signal,
    onFrames: (count) => {
      written = count;
      onFrames?.(count);
    },
  });
  await requireUnchanged(clip.media.files, clip.hashes, signal);
  const path = clip.media.files[0] as string;
  if (showsDamage(complaints) || (succeeded && written !== pictures.end - pictures.start))
    throw cutShort(path);
  if (!succeeded)
    throw new Refusal(`ffmpeg could not decode ${path} (${firstError(complaints)}). Export it again.`);
}

/** Yields the same buffer of `bytes` each time, filled anew. */
export function decodedPictures(
  cut: Cut,
  format: PixelFormat,
  bytes: number,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  return pipedPictures((output, leaving) => decode(cut, format, output, { signal: leaving }), bytes, signal);
}

async function feedOf({ clip, pictures, look }: Cut): Promise<Feed> {
  const { kind, files } = clip.media;
  const { decoder, seekTimes } = clip.coding;
  const { start, end } = pictures;
  const path = files[0] as string;
  if (kind === 'sequence')
    return { input: imageInput(files.slice(start, end), decoder as string), select: [], look };
  if (clip.layers) return { input: celsInput(clip.layers, pictures, clip), select: [], look };
  if (kind === 'vector') {
    const { vectorInput } = await import('../clips/vector.ts');
    return {
      input: vectorInput(path, pictures, look),
      select: [],
      look: { ...look, crop: undefined },
    };
  }
  const options = decoder ? ['-c:v', decoder] : [];
  if (!seekTimes) {
    return { input: movieInput(path, options), select: [`trim=start_frame=${start}:end_frame=${end}`], look };
  }
  // trim rounds these to the movie's own clock, on which they are exact.
  const [from, until] = [seekTimes[start] as number, seekTimes[end]];
  const select = [`trim=start=${from.toFixed(6)}${until === undefined ? '' : `:end=${until.toFixed(6)}`}`];
  const landing = from - SEEK_MARGIN_SECONDS;
  if (landing > clip.coding.startsAt)
    options.push('-noaccurate_seek', '-seek_timestamp', '1', '-ss', landing.toFixed(6));
  return { input: movieInput(path, options), select, look };
}
