import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { Refusal } from '../../../common/refusal.ts';
import { SAMPLE_BYTES, SAMPLE_RATE } from '../../../common/streams.ts';
import { cached, entryPath } from '../cache.ts';
import { ffmpegSaid } from '../ffmpeg/log.ts';
import { runFfmpeg } from '../ffmpeg/run.ts';
import { type SoundSource, soundFile } from './sound.ts';

/** Where the samples of a cached WAV are. */
export interface CachedSound {
  path: string;
  firstByte: number;
  samples: number;
}

/** Counted in samples. Whatever `sound` does not reach is silent. */
export interface SoundPart {
  sound: CachedSound | null;
  from: number;
  length: number;
}

export async function cachedSound(
  sound: SoundSource,
  seconds: number,
  signal?: AbortSignal,
): Promise<CachedSound> {
  const path = await soundFile(sound, seconds, signal);
  const samples = Math.round(seconds * SAMPLE_RATE);
  return { path, samples, firstByte: (await stat(path)).size - samples * SAMPLE_BYTES };
}

/** The path of a cached WAV of these parts, end to end. */
export function joinSounds(parts: SoundPart[], signal?: AbortSignal): Promise<string> {
  const make = async (to: string): Promise<void> => {
    const inputs = [
      { options: ['-f', 's16le', '-ar', String(SAMPLE_RATE), '-ac', '2'], from: bytesOf(parts) },
    ];
    const { succeeded, complaints } = await runFfmpeg({
      inputs,
      outputs: [{ options: ['-f', 'wav'], to }],
      signal,
    });
    if (!succeeded)
      throw new Refusal(
        `The film's sound could not be written. Check that the disk has room.`,
        ffmpegSaid(complaints),
      );
  };
  const path = entryPath(['joined sound', parts], 'wav');
  return cached({ path, read: async () => path, make }, signal);
}

async function* bytesOf(parts: SoundPart[]): AsyncGenerator<Uint8Array> {
  for (const { sound, from, length } of parts) {
    const heard = sound ? Math.max(0, Math.min(length, sound.samples - from)) : 0;
    if (sound && heard > 0) {
      const start = sound.firstByte + from * SAMPLE_BYTES;
      yield* createReadStream(sound.path, { start, end: start + heard * SAMPLE_BYTES - 1 });
    }
    for (let left = length - heard; left > 0; left -= SAMPLE_RATE)
      yield Buffer.alloc(Math.min(left, SAMPLE_RATE) * SAMPLE_BYTES);
  }
}
