import { readFile } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Refusal } from '../../../common/refusal.ts';
import type { Work } from '../../../common/work.ts';
import type { Content } from '../clip.ts';
import { displaySize, inspect, logPictures, pixelKinds } from '../ffmpeg/inspect.ts';
import { firstError, type Packets, parsePackets, type Report, showsDamage } from '../ffmpeg/log.ts';
import type { Input, Outcome } from '../ffmpeg/run.ts';
import { checkFrames, checkSize, MAX_FRAMES } from '../limits.ts';
import { endsEarly, isPlaylist } from './containers.ts';
import { gifDelays, gifTiming } from './gif.ts';
import { IMAGE_FORMATS } from './images.ts';
import { movieTiming, type Timing } from './movie-timing.ts';

/** No playlist is among these, so a movie can name no other file. Sound is here to be refused by name. */
const CONTAINERS =
  'mov,matroska,avi,gif,apng,mpegts,mpeg,mpegvideo,mxf,ogg,flv,asf,yuv4mpegpipe,wav,mp3,flac,aac,aiff';
/** Here one packet is one picture and carries its time, so a movie need not be decoded to be counted. */
const INDEXED = /^(mov|matroska) (h264|hevc|prores|dnxhd|mjpeg|vp9|av1|png)$/;
const LOSSLESS = /^(a?png|qtrle|rawvideo|ffv1|utvideo|huffyuv)$/;
const ALPHA_DECODERS: Record<string, string> = { vp8: 'libvpx', vp9: 'libvpx-vp9' };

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
async function scan(path: string, { signal }: Work): Promise<Report & Outcome & { packets: Packets }> {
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

async function readGif(path: string, pictures: number): Promise<Timing> {
  const delays = gifDelays(await readFile(path));
  if (delays?.length !== pictures) throw cutShort(path);
  return gifTiming(delays);
}

async function refusal(path: string, report: Report & Outcome): Promise<Refusal> {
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
