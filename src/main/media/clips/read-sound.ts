// Reads a sound file from end to end, so that a damaged one is refused now and not heard later.

import { stat } from 'node:fs/promises';
import { basename, parse } from 'node:path';
import { SOUND_FORMATS } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import { SAMPLE_RATE } from '../../../common/streams.ts';
import type { Work } from '../../../common/work.ts';
import { cached, entryPath } from '../cache.ts';
import { inspect, logPictures } from '../ffmpeg/inspect.ts';
import { ffmpegSaid, parseReport, showsDamage } from '../ffmpeg/log.ts';
import { runFfmpeg } from '../ffmpeg/run.ts';
import { alignedFilters } from '../strips/sound.ts';
import { endsEarly } from './containers.ts';
import { hashFiles, requireUnchanged } from './file-hashes.ts';
import { cutShort, movieInput } from './read-movie.ts';

export interface SoundFile {
  /** The file that was given or, for a movie, its sound as a WAV in the cache. */
  path: string;
  name: string;
  sha256: string;
  seconds: number;
  warnings: string[];
}

const MAX_HOURS = 3;
/** Encoders pad a file's two ends, and its stated length may count that. */
const PADDING_SECONDS = 0.25;
const SILENT_DECIBELS = -80;
/** ffmpeg also calls the last packet of a whole WAV corrupt, where its header gives no length. */
const UNDECODED = /error while decoding|decoding error|error submitting|partial file|ended prematurely/i;

export async function readSound(path: string, work: Work = {}): Promise<SoundFile> {
  const { signal, report } = work;
  const stats = await stat(path);
  if (!stats.isFile())
    throw new Refusal(`${path} is not a file. Give one sound file, or a movie with sound.`);
  if (stats.size === 0)
    throw new Refusal(`${path} is empty. Let its export or copy finish, or export it again.`);
  report?.({ label: 'Reading the sound', done: 0, total: null });
  const { container, codecs, sounds, stated, complaints } = await readHeader(path, signal);
  const track = sounds.indexOf(true);
  if ((!container && showsDamage(complaints)) || (await endsEarly(path, container))) throw cutShort(path);
  if (!container)
    throw new Refusal(
      `${path} is not a sound that Sweatbox reads. Give a ${SOUND_FORMATS} file, or a movie with sound.`,
    );
  if (sounds.length === 0)
    throw new Refusal(`${path} has no sound in it. Give a ${SOUND_FORMATS} file, or a movie with sound.`);
  if (track < 0)
    throw new Refusal(`${path} has sound of a kind that ffmpeg cannot decode. Export it as a WAV.`);
  if (stated && stated > MAX_HOURS * 3600) throw tooLong(path);

  const [given] = (await hashFiles([path], work)) as [string];
  const isMovie = codecs.length > 0;
  const kept = isMovie || track > 0 ? await extract(path, given, track, isMovie, signal) : path;
  const { seconds, isSilent } = await listen(kept, path, signal);
  if (!isMovie && sounds.length === 1 && stated && seconds < stated - PADDING_SECONDS) throw cutShort(path);
  await requireUnchanged([path], [given], signal);
  return {
    path: kept,
    name: kept === path ? basename(path) : `${parse(path).name}.wav`,
    sha256: kept === path ? given : ((await hashFiles([kept], work))[0] as string),
    seconds,
    warnings: [
      sounds.length > 1 && `${basename(path)} has ${sounds.length} sound tracks. Track ${track + 1} is used.`,
      isSilent && `${basename(path)} is silent from end to end. Check that its sound was exported.`,
    ].filter((warning) => warning !== false),
  };
}

type Header = ReturnType<typeof parseReport> & { stated: number | null; complaints: string[] };

async function readHeader(path: string, signal?: AbortSignal): Promise<Header> {
  const lines: string[] = [];
  const { complaints } = await runFfmpeg({
    inputs: [movieInput(path)],
    outputs: [{ options: ['-map', '0:a?', '-c', 'copy', '-frames:a', '1', '-f', 'null'], to: null }],
    signal,
    onLine: (line) => lines.push(line),
  });
  const log = lines.join('\n');
  const [, hours, minutes, seconds] = /Duration: (\d+):(\d+):([\d.]+)/.exec(log) ?? [];
  const isStated = hours !== undefined && !log.includes('Estimating duration from bitrate');
  const stated = isStated ? 3600 * Number(hours) + 60 * Number(minutes) + Number(seconds) : null;
  return { ...parseReport(lines), stated, complaints };
}

/** A movie's pictures may be a hundred times the size of its sound, so the sound is kept alone. */
async function extract(
  path: string,
  hash: string,
  track: number,
  isMovie: boolean,
  signal?: AbortSignal,
): Promise<string> {
  const make = async (to: string): Promise<void> => {
    const inputs = [movieInput(path)];
    const first = isMovie
      ? (await inspect({ inputs, outputs: [logPictures(1)], signal })).pictures[0]
      : undefined;
    const filters = [...alignedFilters(first?.seconds ?? null), `atrim=duration=${MAX_HOURS * 3600 + 1}`];
    const options = ['-map', `0:a:${track}`, '-af', filters.join(), '-bitexact', '-f', 'wav'];
    const { succeeded, complaints } = await runFfmpeg({ inputs, outputs: [{ options, to }], signal });
    if (showsDamage(complaints)) throw cutShort(path);
    if (!succeeded) throw unreadable(path, complaints);
  };
  return cached(
    { path: entryPath(['sound alone', hash, track], 'wav'), read: async (entry) => entry, make },
    signal,
  );
}

async function listen(
  path: string,
  name: string,
  signal?: AbortSignal,
): Promise<{ seconds: number; isSilent: boolean }> {
  let log = '';
  const filters = [...alignedFilters(null), `atrim=duration=${MAX_HOURS * 3600 + 1}`, 'volumedetect'];
  const { succeeded, complaints } = await runFfmpeg({
    inputs: [movieInput(path)],
    outputs: [{ options: ['-map', '0:a:0', '-af', filters.join(), '-f', 'null'], to: null }],
    signal,
    onLine: (line) => {
      if (line.includes('volumedetect')) log = `${line}\n${log}`;
    },
  });
  const seconds = Number(/n_samples: (\d+)/.exec(log)?.[1] ?? 0) / (2 * SAMPLE_RATE);
  if (complaints.some((line) => UNDECODED.test(line))) throw cutShort(name);
  if (!succeeded) throw unreadable(name, complaints);
  if (seconds === 0) throw new Refusal(`${name} holds no sound at all. Export it again.`);
  if (seconds > MAX_HOURS * 3600) throw tooLong(name);
  return { seconds, isSilent: Number(/max_volume: (\S+)/.exec(log)?.[1]) < SILENT_DECIBELS };
}

function unreadable(path: string, complaints: string[]): Refusal {
  return new Refusal(`${path}: its sound cannot be read. Export it again.`, ffmpegSaid(complaints));
}

function tooLong(path: string): Refusal {
  return new Refusal(
    `${path} is over ${MAX_HOURS} hours long, which is the limit. Export just the part that is needed.`,
  );
}
