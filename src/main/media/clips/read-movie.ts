import { readFile } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { IMAGE_FORMATS, MOVIE_DEMUXERS, SOUND_DEMUXERS } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import { highest } from '../../../common/statistics.ts';
import type { Work } from '../../../common/work.ts';
import { type Content, checkFrames, checkSize, MATRIX_WARNING, MAX_FRAMES, type Size } from '../clip.ts';
import { displaySize, inspect, logPictures, pixelKinds } from '../ffmpeg/inspect.ts';
import {
  type Decoded,
  ffmpegSaid,
  type Packets,
  parsePackets,
  type Report,
  showsDamage,
} from '../ffmpeg/log.ts';
import type { FfmpegOutcome, Input } from '../ffmpeg/run.ts';
import { endsEarly, isPlaylist } from './containers.ts';
import { delayTiming, type MovieTiming, movieTiming } from './timing.ts';

interface Scan extends Report, FfmpegOutcome {
  track: number;
  packets: Packets;
}

const CONTAINERS = [...MOVIE_DEMUXERS, ...SOUND_DEMUXERS].join();
/** Here one packet is one picture and carries its time, so a movie need not be decoded to be counted. */
const INDEXED = /^(mov|matroska) (h264|hevc|prores|dnxhd|mjpeg|vp9|av1|png)$/;
const LOSSLESS = /^(a?png|qtrle|rawvideo|ffv1|utvideo|huffyuv)$/;
const ALPHA_DECODERS: Record<string, string> = { vp8: 'libvpx', vp9: 'libvpx-vp9' };
const MAX_TRACKS = 8;

const EXTENSION = 0x21;
const GRAPHIC_CONTROL = 0xf9;
const IMAGE = 0x2c;
const TRAILER = 0x3b;

export function movieInput(path: string, options: string[] = []): Input {
  return {
    from: path,
    options: ['-protocol_whitelist', 'file', '-format_whitelist', CONTAINERS, '-copyts', ...options],
  };
}

/** `track` is for a movie that was recorded as another of its picture tracks than would now be chosen. */
export async function readMovie(path: string, work: Work, track?: number): Promise<Content> {
  const { packets, ...report } = await (track === undefined
    ? mainTrack(path, work)
    : scan(path, track, work));
  const { container, codecs, sounds, pictures, colour, declaredRate } = report;
  const [first, codec] = [pictures[0], codecs[report.track]];
  if (!first || !codec || !report.succeeded || showsDamage(report.complaints))
    throw await refusal(path, report);
  if (await endsEarly(path, container)) throw cutShort(path);
  checkSize(path, displaySize(first));
  checkFrames(path, packets.times.length);

  // A movie that was cut without encoding can begin with packets that cannot be shown.
  const listed = packets.times.filter((time) => time > first.seconds - 1e-6);
  const isIndexed = INDEXED.test(`${container} ${codec}`) && isRising(listed);
  const decoded = isIndexed ? pictures : await decodeAll(path, report.track, packets.times.length, work);
  const times = isIndexed ? listed : decoded.map(({ seconds }) => seconds);
  const stamps = { seconds: times.map((time) => time - first.seconds), lastDuration: packets.lastDuration };
  const timing = container === 'gif' ? await readGif(path, times.length) : movieTiming(stamps, declaredRate);
  checkFrames(path, timing.frames);

  const decoder = (report.hasSideAlpha && ALPHA_DECODERS[codec]) || null;
  const { isRgb, hasAlpha } = pixelKinds(pictures);
  const isEven = timing.starts.every((start, index) => Math.round(start) === index);
  // ffmpeg also calls a PNG interlaced whose rows are only stored out of order.
  const isInterlaced = !isRgb && decoded.some((picture) => picture.isInterlaced);
  const isMatrixAssumed = !isRgb && !report.statesMatrix && isHd(first);
  const soundTrack = sounds.indexOf(true);
  return {
    ...displaySize(first),
    ...timing,
    firstNumber: 0,
    keys: [],
    hasSound: soundTrack >= 0,
    ...(report.isSynthetic && { isSynthetic: true }),
    warnings: [
      !isEven && container !== 'gif' && 'Its frames are unevenly timed. Long ones are shown as holds.',
      codecs.length > 1 && `It has ${codecs.length} picture tracks. Track ${report.track + 1} is shown.`,
      isMatrixAssumed && MATRIX_WARNING,
      isInterlaced && 'It is interlaced. Each frame is made whole from its first field.',
      sounds.length > 0 &&
        soundTrack < 0 &&
        'Its sound is of a kind that ffmpeg cannot decode, so it is silent.',
    ].filter((warning) => warning !== false),
    coding: {
      decoder,
      track: report.track,
      soundTrack,
      colour,
      isMatrixAssumed,
      isInterlaced,
      isRgb,
      hasAlpha: hasAlpha || decoder !== null,
      hasMixedSizes: false,
      isNoisy: !LOSSLESS.test(codec),
      startsAt: first.seconds,
      seekTimes: isIndexed ? times : null,
    },
  };
}

/** Below this, every program takes an untagged movie for BT.601. */
function isHd({ width, height }: Size): boolean {
  return width >= 1280 || height > 576;
}

/** The largest of the picture tracks that run for long. The others are thumbnails and previews. */
async function mainTrack(path: string, work: Work): Promise<Scan> {
  const first = await scan(path, 0, work);
  const scans = [first];
  for (let track = 1; track < Math.min(first.codecs.length, MAX_TRACKS); track++)
    scans.push(await scan(path, track, work));
  const longest = Math.max(...scans.map(({ packets }) => packets.times.length));
  const long = scans.filter(({ packets }) => packets.times.length > Math.min(longest / 10 + 1, longest - 1));
  return highest(long, ({ pictures: [picture] }) => (picture ? picture.width * picture.height : 0)) ?? first;
}

/** Lists every packet of a track, and decodes its first picture. */
async function scan(path: string, track: number, { signal }: Work): Promise<Scan> {
  const sink = new PassThrough();
  const listing = text(sink);
  const list = ['-map', `0:V:${track}`, '-c', 'copy', '-frames:v', String(MAX_FRAMES + 1), '-f', 'framecrc'];
  const outputs = [{ options: list, to: sink }, logPictures(1, track, 1)];
  // With one input for both, ffmpeg 5 would go on decoding until the list was done.
  const inputs = [movieInput(path), movieInput(path, ['-threads', '1'])];
  const report = await inspect({ inputs, outputs, signal }).finally(() => sink.end());
  return { ...report, track, packets: parsePackets(await listing) };
}

async function decodeAll(
  path: string,
  track: number,
  total: number,
  { signal, report }: Work,
): Promise<Decoded[]> {
  const result = await inspect({
    inputs: [movieInput(path)],
    outputs: [logPictures(MAX_FRAMES + 1, track)],
    signal,
    onFrames: (done) => report?.({ label: 'Counting the frames', done, total }),
  });
  if (!result.succeeded || showsDamage(result.complaints)) throw await refusal(path, result);
  if (isRising(result.pictures.map(({ seconds }) => seconds))) return result.pictures;
  throw new Refusal(`${path} has timestamps that repeat or run backwards. Export it again.`);
}

function isRising(times: number[]): boolean {
  return times.length > 0 && times.every((time, index) => time > (times[index - 1] ?? -Infinity));
}

async function readGif(path: string, pictures: number): Promise<MovieTiming> {
  const delays = gifDelays(await readFile(path));
  if (delays?.length !== pictures) throw cutShort(path);
  return delayTiming(delays);
}

async function refusal(path: string, report: Report & FfmpegOutcome): Promise<Refusal> {
  const { container, codecs, sounds, complaints } = report;
  if (await isPlaylist(path)) {
    return new Refusal(`${path} is a playlist, not a movie. Give the movie itself.`);
  }
  if (sounds.length > 0 && codecs.length === 0)
    return new Refusal(
      `${path} has sound but no picture. Give a movie or images, and add this as the lot's soundtrack.`,
    );
  if (showsDamage(complaints)) return cutShort(path);
  if (container)
    return new Refusal(`${path} has no picture that can be read. Export it again.`, ffmpegSaid(complaints));
  return new Refusal(
    `${path} is not media that Sweatbox reads. Give a movie, a GIF, a shot.json, or images in ${IMAGE_FORMATS}.`,
  );
}

export function cutShort(path: string): Refusal {
  return new Refusal(`${path} is cut short or damaged. Let its export or copy finish, or export it again.`);
}

// A GIF's delays are read here: ffmpeg's versions disagree on short ones, and none minds a file that is cut short.

/** Each picture's delay in milliseconds, or null if the file stops short. */
function gifDelays(bytes: Buffer): number[] | null {
  const byte = (at: number): number => bytes[at] ?? 0;
  const paletteLength = (flags: number): number => (flags & 0x80 ? 3 << ((flags & 7) + 1) : 0);
  const delays: number[] = [];
  let delay = 0;
  let at = 13 + paletteLength(byte(10));
  while (byte(at) === EXTENSION || byte(at) === IMAGE) {
    if (byte(at) === IMAGE) {
      delays.push(10 * delay);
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
