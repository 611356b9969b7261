// One input's sound, fitted to the timeline.

import { framesPerSecond } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { movieInput } from '../clips/read-movie.ts';
import { firstError } from '../ffmpeg/log.ts';
import { type Input, runFfmpeg } from '../ffmpeg/run.ts';
import { type StripInput, usedFrames } from './input.ts';

const SAMPLE_RATE = 48_000;

/** An input for ffmpeg, to be the one at `index`, and the options that take its sound into an output. */
export function fittedSound(
  sound: StripInput,
  seconds: number,
  index: number,
): { input: Input; options: string[] } {
  return {
    input: movieInput(sound.clip.media.files[0] as string),
    options: [
      '-map',
      `${index}:a:${sound.clip.coding.soundTrack}`,
      '-af',
      soundFilters(sound, seconds).join(),
    ],
  };
}

/** As a WAV, in which a browser seeks to the sample. */
export async function writeSound(
  sound: StripInput,
  seconds: number,
  to: string,
  signal?: AbortSignal,
): Promise<void> {
  const { input, options } = fittedSound(sound, seconds, 0);
  const outputs = [{ options: [...options, '-f', 'wav'], to }];
  const { succeeded, complaints } = await runFfmpeg({ inputs: [input], outputs, signal });
  if (!succeeded)
    throw new Refusal(
      `${sound.name}: its sound cannot be read (${firstError(complaints)}). Export it again.`,
    );
}

/** Filters that trim, slide and repeat an input's sound as its pictures are, to fill `seconds` exactly. */
function soundFilters(input: StripInput, seconds: number): string[] {
  const { clip, cycle, offset = 0 } = input;
  const { start, end } = usedFrames(input);
  const samples = (frames: number): number => Math.round((frames * SAMPLE_RATE) / framesPerSecond(clip.fps));
  const length = end - start;
  const skipped = cycle ? (length - (offset % length)) % length : Math.max(0, -offset);
  return [
    // Sound may begin before or after the first picture; from here on, sample 0 is at that picture.
    `asetpts=PTS-(${clip.coding.startsAt.toFixed(6)})/TB`,
    `aresample=${SAMPLE_RATE}:async=1:min_hard_comp=0.01:first_pts=0`,
    'aformat=channel_layouts=stereo',
    'apad',
    `atrim=start_sample=${samples(start)}:end_sample=${samples(end)}`,
    ...(cycle ? [`aloop=loop=-1:size=${samples(end) - samples(start)}`] : []),
    `atrim=start_sample=${samples(skipped)}`,
    ...(offset > 0 && !cycle ? [`adelay=${samples(offset)}S:all=1`] : []),
    'apad',
    `atrim=end_sample=${Math.round(seconds * SAMPLE_RATE)}`,
    'asetpts=N/SR/TB',
  ];
}
