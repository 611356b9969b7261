// A sound, fitted to a timeline.

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { framesPerSecond } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import { SAMPLE_BYTES, SAMPLE_RATE } from '../../../common/streams.ts';
import { cached, cachedJson, entryPath } from '../cache.ts';
import { movieInput } from '../clips/read-movie.ts';
import { ffmpegSaid } from '../ffmpeg/log.ts';
import { type Input, runFfmpeg } from '../ffmpeg/run.ts';
import { type StripInput, usedFrames } from './input.ts';

/** All its times are in seconds. */
export interface SoundSource {
  /** What a refusal calls it. */
  name: string;
  path: string;
  digest: string;
  /** Which of the file's sound tracks, from 0. */
  track: number;
  /** A movie's first picture, by its own clock. Null in a file that is only sound. */
  startsAt: number | null;
  /** The part that is used. */
  start: number;
  end: number;
  /** How late it starts; if negative, its beginning falls before the timeline. */
  delay: number;
  repeats: boolean;
}

const MOST_PEAKS = 2000;
const PEAKS_A_SECOND = 400;
/** Of 32,767. The hiss of a silent room is not drawn as tall as a shout. */
const QUIETEST = 1000;

/** A movie's own sound, trimmed, slid and repeated as its pictures are. */
export function soundOfPicture(input: StripInput): SoundSource {
  const { name, clip, cycle = false, offset = 0 } = input;
  const { start, end } = usedFrames(input);
  const rate = framesPerSecond(clip.fps);
  return {
    name,
    path: clip.media.files[0] as string,
    digest: clip.digest,
    track: clip.coding.soundTrack ?? 0,
    startsAt: clip.coding.startsAt,
    start: start / rate,
    end: end / rate,
    delay: (cycle ? (offset % (end - start)) - (end - start) : offset) / rate,
    repeats: cycle,
  };
}

/** All that is heard of it depends on this. */
export function soundRecipe({ name: _, path: __, ...heard }: SoundSource): unknown {
  return heard;
}

/** An input for ffmpeg, to be the one at `index`, and the options that take its sound into an output. */
export function fittedSound(
  sound: SoundSource,
  seconds: number,
  index: number,
): { input: Input; options: string[] } {
  return {
    input: movieInput(sound.path),
    options: ['-map', `${index}:a:${sound.track}`, '-af', soundFilters(sound, seconds).join()],
  };
}

/** The path of a cached WAV of exactly this length, in which a browser seeks to the sample. */
export function soundFile(sound: SoundSource, seconds: number, signal?: AbortSignal): Promise<string> {
  const make = async (to: string): Promise<void> => {
    const { input, options } = fittedSound(sound, seconds, 0);
    const outputs = [{ options: [...options, '-f', 'wav'], to }];
    const { succeeded, complaints } = await runFfmpeg({ inputs: [input], outputs, signal });
    if (!succeeded)
      throw new Refusal(`${sound.name}: its sound cannot be read. Export it again.`, ffmpegSaid(complaints));
  };
  const path = entryPath(['sound', soundRecipe(sound), seconds], 'wav');
  return cached({ path, read: async () => path, make }, signal);
}

/** How loud a WAV from `soundFile` is at even steps along it, as a percentage of its loudest. */
export function waveformOf(wav: string, seconds: number, signal?: AbortSignal): Promise<number[]> {
  const measure = async (): Promise<number[]> => {
    const samples = Math.round(seconds * SAMPLE_RATE);
    const peaks = Array<number>(Math.min(MOST_PEAKS, Math.ceil(seconds * PEAKS_A_SECOND))).fill(0);
    const start = (await stat(wav)).size - samples * SAMPLE_BYTES;
    let done = 0;
    for await (const chunk of createReadStream(wav, {
      start: Math.max(start, 0),
      signal,
    }) as AsyncIterable<Buffer>) {
      for (let at = 0; at + 1 < chunk.length; at += 2, done++) {
        const step = Math.floor((done * peaks.length) / (2 * samples));
        peaks[step] = Math.max(peaks[step] ?? 0, Math.abs(chunk.readInt16LE(at)));
      }
    }
    const loudest = Math.max(...peaks, QUIETEST);
    return peaks.map((peak) => Math.round((100 * peak) / loudest));
  };
  return cachedJson(['waveform', wav], measure, signal);
}

/** From here on, sample 0 is at a movie's first picture, though its sound may begin before or after that. */
export function alignedFilters(startsAt: number | null): string[] {
  return [
    `asetpts=PTS-${startsAt === null ? 'STARTPTS' : `(${startsAt.toFixed(6)})/TB`}`,
    `aresample=${SAMPLE_RATE}:async=1:min_hard_comp=0.01:first_pts=0`,
    'aformat=channel_layouts=stereo',
  ];
}

function soundFilters({ startsAt, start, end, delay, repeats }: SoundSource, seconds: number): string[] {
  const samples = (time: number): number => Math.round(time * SAMPLE_RATE);
  return [
    ...alignedFilters(startsAt),
    'apad',
    `atrim=start_sample=${samples(start)}:end_sample=${samples(end)}`,
    ...(repeats ? [`aloop=loop=-1:size=${samples(end) - samples(start)}`] : []),
    `atrim=start_sample=${samples(Math.max(0, -delay))}`,
    ...(delay > 0 ? [`adelay=${samples(delay)}S:all=1`] : []),
    'apad',
    `atrim=end_sample=${samples(seconds)}`,
    'asetpts=N/SR/TB',
  ];
}
