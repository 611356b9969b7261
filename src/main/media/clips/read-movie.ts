import { readFile } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { IMAGE_FORMATS, MOVIE_DEMUXERS } from '../../../common/media-formats.ts';
import { framesPerSecond, type Rate, rateOf, rateTerms } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import { type Content, checkFrames, checkSize, MAX_FRAMES } from '../clip.ts';
import { displaySize, inspect, logPictures, pixelKinds } from '../ffmpeg/inspect.ts';
import { firstError, type Packets, parsePackets, type Report, showsDamage } from '../ffmpeg/log.ts';
import type { FfmpegOutcome, Input } from '../ffmpeg/run.ts';
import { endsEarly, isPlaylist } from './containers.ts';

/** Sound is here to be refused by name. */
const CONTAINERS = [...MOVIE_DEMUXERS, 'wav', 'mp3', 'flac', 'aac', 'aiff'].join();
/** Here one packet is one picture and carries its time, so a movie need not be decoded to be counted. */
const INDEXED = /^(mov|matroska) (h264|hevc|prores|dnxhd|mjpeg|vp9|av1|png)$/;
const LOSSLESS = /^(a?png|qtrle|rawvideo|ffv1|utvideo|huffyuv)$/;
const ALPHA_DECODERS: Record<string, string> = { vp8: 'libvpx', vp9: 'libvpx-vp9' };

const EXTENSION = 0x21;
const GRAPHIC_CONTROL = 0xf9;
const IMAGE = 0x2c;
const TRAILER = 0x3b;
/** Browsers show a delay of 0 or 1 hundredths for this long, and that is what the animator has seen. */
const DEFAULT_DELAY = 10;
/** How far rounding to hundredths can move a frame of a usual rate, in seconds. */
const ROUNDING = 0.007;

interface Timestamps {
  /** When each picture appears, in seconds from the first. */
  seconds: number[];
  lastDuration: number;
}

interface MovieTiming {
  fps: Rate;
  frames: number;
  starts: number[];
}

const USUAL_RATES: Rate[] = [12, 15, 24, 25, 30, 48, 50, 60, 120, 240].map((rate) => rateOf(rate, 1));
/** Matroska rounds timestamps to this, in seconds. */
const MILLISECOND = 0.001;

export function movieInput(path: string, options: string[] = []): Input {
  return {
    from: path,
    options: ['-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS, '-copyts', ...options],
  };
}

export async function readMovie(path: string, work: Work): Promise<Content> {
  const { packets, ...report } = await scan(path, work);
  const { container, codec, pictures, colour, hasSound, declaredRate } = report;
  const [first] = pictures;
  if (!first || !codec || !report.succeeded || showsDamage(report.complaints))
    throw await refusal(path, report);
  if (await endsEarly(path, container)) throw cutShort(path);
  checkSize(path, displaySize(first));
  checkFrames(path, packets.times.length);

  // A movie that was cut without encoding can begin with packets that cannot be shown.
  const listed = packets.times.filter((time) => time > first.seconds - 1e-6);
  const isIndexed = INDEXED.test(`${container} ${codec}`) && isRising(listed);
  const times = isIndexed ? listed : await decodedTimes(path, packets.times.length, work);
  const stamps = { seconds: times.map((time) => time - first.seconds), lastDuration: packets.lastDuration };
  const timing = container === 'gif' ? await readGif(path, times.length) : movieTiming(stamps, declaredRate);
  checkFrames(path, timing.frames);

  const decoder = (report.hasSideAlpha && ALPHA_DECODERS[codec]) || null;
  const { isRgb, hasAlpha } = pixelKinds(pictures);
  const isEven = timing.starts.every((start, index) => Math.round(start) === index);
  return {
    ...displaySize(first),
    ...timing,
    firstNumber: 0,
    keys: [],
    hasSound,
    ...(report.isSynthetic && { isSynthetic: true }),
    warnings:
      isEven || container === 'gif' ? [] : ['Its frames are unevenly timed. Long ones are shown as holds.'],
    coding: {
      decoder,
      colour,
      isRgb,
      hasAlpha: hasAlpha || decoder !== null,
      hasMixedSizes: false,
      isNoisy: !LOSSLESS.test(codec),
      startsAt: first.seconds,
      seekTimes: isIndexed ? times : null,
    },
  };
}

/** Lists every packet, and decodes the first picture. */
async function scan(path: string, { signal }: Work): Promise<Report & FfmpegOutcome & { packets: Packets }> {
  const sink = new PassThrough();
  const listing = text(sink);
  const list = ['-map', '0:V:0', '-c', 'copy', '-frames:v', String(MAX_FRAMES + 1), '-f', 'framecrc'];
  const outputs = [{ options: list, to: sink }, logPictures(1, 1)];
  // With one input for both, ffmpeg 5 would go on decoding until the list was done.
  const inputs = [movieInput(path), movieInput(path, ['-threads', '1'])];
  const report = await inspect({ inputs, outputs, signal }).finally(() => sink.end());
  return { ...report, packets: parsePackets(await listing) };
}

async function decodedTimes(path: string, total: number, { signal, report }: Work): Promise<number[]> {
  const result = await inspect({
    inputs: [movieInput(path)],
    outputs: [logPictures(MAX_FRAMES + 1)],
    signal,
    onFrames: (done) => report?.({ label: 'Counting the frames', done, total }),
  });
  if (!result.succeeded || showsDamage(result.complaints)) throw await refusal(path, result);
  const times = result.pictures.map(({ seconds }) => seconds);
  if (isRising(times)) return times;
  throw new Refusal(`${path} has timestamps that repeat or run backwards. Export it again.`);
}

function isRising(times: number[]): boolean {
  return times.length > 0 && times.every((time, index) => time > (times[index - 1] ?? -Infinity));
}

async function readGif(path: string, pictures: number): Promise<MovieTiming> {
  const delays = gifDelays(await readFile(path));
  if (delays?.length !== pictures) throw cutShort(path);
  return gifTiming(delays);
}

async function refusal(path: string, report: Report & FfmpegOutcome): Promise<Refusal> {
  const { container, codec, hasSound, complaints } = report;
  if (await isPlaylist(path)) {
    return new Refusal(`${path} is a playlist, not a movie. Give the movie itself.`);
  }
  if (hasSound && !codec) return new Refusal(`${path} has sound but no picture. Give a movie or images.`);
  if (showsDamage(complaints)) return cutShort(path);
  if (container)
    return new Refusal(
      `${path} has no picture that ffmpeg can decode (${firstError(complaints)}). Export it again.`,
    );
  return new Refusal(
    `${path} is not media that Sweatbox reads. Give a movie, a GIF, a shot.json, or images in ${IMAGE_FORMATS}.`,
  );
}

export function cutShort(path: string): Refusal {
  return new Refusal(`${path} is cut short or damaged. Let its export or copy finish, or export it again.`);
}

// A GIF's delays are read here: ffmpeg's versions disagree on short ones, and none minds a file that is cut short.

/** Each picture's delay in hundredths of a second, or null if the file stops short. */
function gifDelays(bytes: Buffer): number[] | null {
  const byte = (at: number): number => bytes[at] ?? 0;
  const paletteLength = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
  const delays: number[] = [];
  let delay = 0;
  let at = 13 + paletteLength(byte(10));
  while (byte(at) === EXTENSION || byte(at) === IMAGE) {
    if (byte(at) === IMAGE) {
      delays.push(delay < 2 ? DEFAULT_DELAY : delay);
      delay = 0;
      at += 11 + paletteLength(byte(at + 9));
    } else {
      if (byte(at + 1) === GRAPHIC_CONTROL) delay = byte(at + 4) + 256 * byte(at + 5);
      at += 2;
    }
    while (byte(at) > 0) at += byte(at) + 1;
    at++;
  }
  return byte(at) === TRAILER ? delays : null;
}

/** The slowest rate that keeps every delay: exactly, or else as 40, 40, 50 ms keeps 24 fps. */
function gifTiming(delays: number[]): MovieTiming {
  let elapsed = 0;
  const seconds = delays.map((delay) => {
    elapsed += delay;
    return (elapsed - delay) / 100;
  });
  const stamps = { seconds, lastDuration: Number(delays.at(-1)) / 100 };
  const step = delays.reduce((common, delay) => common / rateTerms(rateOf(delay, common)).seconds);
  if (step > 1) return onGrid(stamps, rateOf(100, step), ROUNDING);
  const fits = (rate: Rate): boolean =>
    sharedFrames(seconds, rate) === 0 && seconds.every((time) => offGrid(time, rate) < ROUNDING);
  return onGrid(stamps, USUAL_RATES.slice(0, USUAL_RATES.indexOf('50/1')).find(fits) ?? '50/1', ROUNDING);
}

/** From a movie's timestamps to a rate and a count of frames. */
function movieTiming(stamps: Timestamps, declared: Rate | null): MovieTiming {
  const fps = movieRate(stamps.seconds, declared);
  return onGrid(stamps, fps, MILLISECOND);
}

/** The declared rate, unless it would lose pictures or is only the fine clock of a phone or screen recorder. */
function movieRate(seconds: number[], declared: Rate | null): Rate {
  const steps = seconds.slice(1).map((time, index) => time - (seconds[index] as number));
  const typical = 1 / (steps.sort((a, b) => a - b)[steps.length >> 1] ?? 1 / 24);
  const isPlausible = (rate: Rate): boolean => framesPerSecond(rate) <= Math.max(60, typical * 1.2);
  const usual = USUAL_RATES.filter((rate) => framesPerSecond(rate) > typical * 0.97);
  const candidates = declared && isPlausible(declared) ? [tidied(declared), ...usual] : usual;
  return candidates.find((rate) => sharedFrames(seconds, rate) <= seconds.length / 100) ?? '240/1';
}

/** A coarse clock declares 24 fps as 23.998. */
function tidied(rate: Rate): Rate {
  const whole = Math.round(framesPerSecond(rate));
  return Math.abs(whole / framesPerSecond(rate) - 1) < 0.0003 ? rateOf(whole, 1) : rate;
}

/** Times that are within `rounding` seconds of a frame are taken to be on it. */
function onGrid({ seconds, lastDuration }: Timestamps, fps: Rate, rounding: number): MovieTiming {
  const rate = framesPerSecond(fps);
  const starts = seconds.map((time) =>
    offGrid(time, fps) <= rounding ? Math.round(time * rate) : time * rate,
  );
  const frames = Math.round(starts.at(-1) as number) + Math.max(1, Math.round(lastDuration * rate));
  return { fps, frames, starts };
}

/** Seconds from a time to the nearest frame. */
function offGrid(time: number, fps: Rate): number {
  const rate = framesPerSecond(fps);
  return Math.abs(time - Math.round(time * rate) / rate);
}

/** How many pictures would fall on the same frame as another. */
function sharedFrames(seconds: number[], fps: Rate): number {
  const rate = framesPerSecond(fps);
  return seconds.length - new Set(seconds.map((time) => Math.round(time * rate))).size;
}
