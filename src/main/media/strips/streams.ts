// What the studio's player is sent: a plan of the timeline, then each take's pictures as they are asked for.

import { createReadStream, createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { framesPerSecond } from '../../../common/rate.ts';
import { Refusal } from '../../../common/refusal.ts';
import {
  MAX_SEGMENT_PICTURES,
  MAX_SHOWN_PIXELS,
  type PanelStream,
  type ProxyKind,
  partHeader,
  proxyHeight,
  proxySize,
} from '../../../common/streams.ts';
import type { Exposure, Rect, StripLayout } from '../../../common/strip.ts';
import type { Work } from '../../../common/work.ts';
import { sha256 } from '../../system/index.ts';
import { cached, cachedJson, entryPath, knownJson } from '../cache.ts';
import type { Clip, Span } from '../clip.ts';
import { requireUnchanged } from '../clips/file-hashes.ts';
import { differsVisibly } from '../clips/holds.ts';
import { type Cut, decode, decodedPictures } from '../pictures/decode.ts';
import { decodeFrame } from '../pictures/frame.ts';
import { byteLength, pipedJpegs } from '../pictures/raw.ts';
import { planTimeline, type StripRequest, type TimelinePlan, timelineWarnings } from './build.ts';
import type { Picture, StripInput } from './input.ts';
import { fittingHeight, layOut, type PanelBox } from './layout.ts';
import { picturesOnFrames } from './schedule.ts';
import { soundFile, waveformOf } from './sound.ts';

/** The pictures behind one stream. */
export type StreamSource = Pick<StripInput, 'clip' | 'hiddenPlanes'>;

export interface StreamPlan<Role extends string> {
  /** Each panel's rectangle is in its own stream's pixels. */
  layout: StripLayout<Role>;
  /** `name` is the same for the same pictures. */
  streams: { role: Role; name: string; source: StreamSource; stream: Omit<PanelStream, 'url'> }[];
  exposures: Partial<Record<Role, Exposure>>;
  /** Whether some take's `changes` are empty, since its holds are yet to be found. */
  lacksHolds: boolean;
  /** The path of a cached WAV as long as the timeline. */
  sound: string | null;
  waveform?: number[];
  warnings: string[];
}

type TimelineTrack = TimelinePlan['tracks'][number];

interface WholeStream {
  name: string;
  source: StreamSource;
  stream: Omit<PanelStream, 'url'> & { crop: Rect };
}

/** A segment is megabytes long, and each piece of it waits for a turn of the event loop. */
const IN_LARGE_PIECES = { highWaterMark: 2 ** 21 };

const proxiesBeingMade = new Set<Promise<unknown>>();

/** Decodes no picture, so it gives a take's holds only once `findHolds` has seen that take. */
export async function planStreams<Role extends string>(
  request: StripRequest<Role>,
  work: Work = {},
): Promise<StreamPlan<Role>> {
  const timeline = planTimeline(request);
  const { fps, frames, tracks } = timeline;
  const drawings = await Promise.all(tracks.map(knownDrawings));
  const exposures: StreamPlan<Role>['exposures'] = {};
  for (const [index, { input, shown, keys, missing, ownFrames }] of tracks.entries()) {
    const drawn = shown.flatMap((picture) => drawings[index]?.[picture] ?? []);
    const changes = [...drawn.keys()].filter((frame) => drawn[frame] !== drawn[frame - 1]);
    exposures[input.role] = { changes, keys, missing, ownFrames, firstNumber: input.clip.firstNumber };
  }
  const panels = tracks.map(({ input: { role, crop, clip } }) => ({
    role,
    ...(crop ?? { x: 0, y: 0, width: clip.width, height: clip.height }),
  }));
  const streams = tracks.map(({ input: { role, clip, hiddenPlanes, flip = false }, pictures, shown }) => ({
    role,
    name: streamName({ clip, hiddenPlanes }),
    source: { clip, hiddenPlanes },
    stream: {
      width: clip.width,
      height: clip.height,
      hasAlpha: clip.coding.hasAlpha,
      flip,
      pictures,
      shown: shown.map((picture) => pictures.start + picture),
    },
  }));
  const seconds = frames / framesPerSecond(fps);
  const sound = timeline.sound ? await soundFile(timeline.sound, seconds, work.signal) : null;
  const waveform = sound ? await waveformOf(sound, seconds, work.signal) : undefined;
  const layout = { fps, frames, panels, hasSound: sound !== null };
  const lacksHolds = drawings.includes(null);
  return { layout, streams, exposures, lacksHolds, sound, waveform, warnings: timelineWarnings(timeline) };
}

/** One clip by its own frames, for a cut. It decodes nothing, since a cut shows no holds. */
export function wholeStream({ clip, crop, flip = false }: Picture): WholeStream {
  const { width, height, starts, coding } = clip;
  const pictures = { start: 0, end: starts.length };
  const stream = { width, height, hasAlpha: coding.hasAlpha, flip, pictures, shown: picturesOnFrames(clip) };
  return {
    name: streamName({ clip }),
    source: { clip },
    stream: { ...stream, crop: crop ?? { x: 0, y: 0, width, height } },
  };
}

function streamName({ clip, hiddenPlanes }: StreamSource): string {
  return sha256(JSON.stringify([clip.digest, clip.starts.length, hiddenPlanes])).slice(0, 24);
}

/** Decodes each take that has not been seen before. Someone is waiting to watch the proxies, so they go first. */
export async function findHolds(request: StripRequest<string>, { signal }: Work = {}): Promise<void> {
  await Promise.allSettled(proxiesBeingMade);
  for (const track of planTimeline(request).tracks)
    if (!track.input.isSource) await findDrawings(track, signal);
}

/** For each of a track's pictures, a number that pictures of one drawing share. Footage is never held. */
async function knownDrawings(track: TimelineTrack): Promise<number[] | null> {
  const { start, end } = track.pictures;
  if (track.input.isSource) return Array.from({ length: end - start }, (_, picture) => picture);
  return knownJson(drawingsRecipe(track));
}

/** A strip's size, so that the studio and a strip agree on what is a hold. */
function comparedLook(input: StripInput): PanelBox['look'] {
  // Enlarged, compression's ripples would pass for a new drawing.
  const height = Math.min(fittingHeight([input], false), input.clip.height);
  return (layOut([input], height, false).boxes[0] as PanelBox).look;
}

function drawingsRecipe({ input, pictures }: TimelineTrack): unknown {
  return ['drawings', input.clip.digest, pictures, comparedLook(input)];
}

function findDrawings(track: TimelineTrack, signal?: AbortSignal): Promise<number[]> {
  const { input, pictures } = track;
  const { clip } = input;
  const look = comparedLook(input);
  const differ = (a: Buffer, b: Buffer): boolean =>
    clip.coding.isNoisy ? differsVisibly(a, b, look) : !a.equals(b);
  const find = async (): Promise<number[]> => {
    const numbers: number[] = [];
    const drawing = Buffer.alloc(byteLength(look));
    let first: Buffer | undefined;
    for await (const picture of decodedPictures(
      { clip, pictures, look },
      'yuv420p',
      drawing.length,
      signal,
    )) {
      const isNew = !first || differ(drawing, picture);
      numbers.push(isNew ? numbers.length : (numbers.at(-1) as number));
      if (isNew) picture.copy(drawing);
      first ??= Buffer.from(picture);
    }
    // A cycle may hold one drawing across its join.
    const last = first && !differ(first, drawing) ? numbers.at(-1) : undefined;
    return numbers.map((number) => (number === last ? 0 : number));
  };
  return cachedJson(drawingsRecipe(track), find, signal);
}

/** The original's own pixels, four bytes each. Yields the same buffer each time, filled anew. */
export async function* exactPictures(
  source: StreamSource,
  pictures: Span,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  const { width, height } = source.clip;
  if (width * height > MAX_SHOWN_PIXELS) throw new Refusal(`${width}×${height} is too large to show whole.`);
  yield* rgbaPictures(await cutOf(source, pictures, { height, isLossless: true }, signal), signal);
}

/** One picture at its own size, with its transparency if it has any. */
export async function exactPng(
  { clip }: StreamSource,
  picture: number,
  signal?: AbortSignal,
): Promise<Buffer> {
  const { default: sharp } = await import('sharp');
  const { starts, coding } = clip;
  const onOnes = { ...clip, frames: starts.length, starts: [...starts.keys()] };
  const { data, width, height } = await decodeFrame(onOnes, picture, { signal });
  const image = sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  return (coding.hasAlpha ? image : image.removeAlpha()).png().toBuffer();
}

/** A segment of a proxy, in parts. One that is not in the cache is passed on picture by picture as it is made. */
export function proxySegment(
  source: StreamSource,
  pictures: Span,
  kind: ProxyKind,
  signal?: AbortSignal,
): AsyncIterable<Uint8Array> {
  const out = new PassThrough();
  let isPassedOn = false;
  async function* passOn(): AsyncGenerator<Buffer, void> {
    isPassedOn = true;
    for await (const picture of proxyPictures(source, pictures, kind, signal)) {
      const part = Buffer.concat([partHeader(picture.length), picture]);
      out.write(part);
      yield part;
    }
  }
  const make = (draft: string): Promise<void> =>
    pipeline(passOn, createWriteStream(draft, { ...IN_LARGE_PIECES, flush: true }));
  const path = entryPath(['proxy', source.clip.digest, source.hiddenPlanes, pictures, kind], 'parts');
  const read = async (): Promise<string | null> => ((await stat(path)).size > 0 ? path : null);
  const making = cached({ path, read, make }, signal).finally(() => proxiesBeingMade.delete(making));
  proxiesBeingMade.add(making);
  making
    .then(async () =>
      isPassedOn ? out.end() : pipeline(createReadStream(path, IN_LARGE_PIECES), out, { signal }),
    )
    .catch((error: Error) => out.destroy(error));
  return out;
}

async function* proxyPictures(
  source: StreamSource,
  pictures: Span,
  kind: ProxyKind,
  signal?: AbortSignal,
): AsyncGenerator<Buffer, void> {
  const { clip } = source;
  if (kind.height !== proxyHeight(clip, kind.height))
    throw new Refusal(`There is no proxy of height ${kind.height}.`);
  const cut = await cutOf(source, pictures, kind, signal);
  if (kind.isLossless) return yield* pngsOf(cut, signal);
  // With colour at full size, which thin coloured lines need.
  yield* pipedJpegs((output, leaving) => decode(cut, 'yuvj444p', output, { signal: leaving }), signal);
}

async function* pngsOf(cut: Cut, signal?: AbortSignal): AsyncGenerator<Buffer, void> {
  const { default: sharp } = await import('sharp');
  const raw = { width: cut.look.width, height: cut.look.height, channels: 4 } as const;
  let last: { pixels: Buffer; encoded: Promise<Buffer> } | undefined;
  // One picture is encoded while the next is decoded. A held drawing is encoded once.
  for await (const picture of rgbaPictures(cut, signal)) {
    if (last) yield await last.encoded;
    if (last?.pixels.equals(picture)) continue;
    const pixels = Buffer.from(picture);
    const encoded = sharp(pixels, { raw }).png({ compressionLevel: 1 }).toBuffer();
    // It is awaited above or below, unless the decoder fails first.
    encoded.catch(() => {});
    last = { pixels, encoded };
  }
  if (last) yield await last.encoded;
}

async function cutOf(
  { clip, hiddenPlanes }: StreamSource,
  pictures: Span,
  { height, isLossless }: ProxyKind,
  signal?: AbortSignal,
): Promise<Cut> {
  checkRun(clip, pictures);
  // The decoder checks only at its end, by when a new export's pictures would be on screen as the old one's.
  const { start, end } = clip.media.kind === 'sequence' ? pictures : { start: 0, end: Infinity };
  await requireUnchanged(clip.media.files.slice(start, end), clip.hashes.slice(start, end), signal);
  return { clip, pictures, look: { ...proxySize(clip, height), hiddenPlanes, keepsAlpha: isLossless } };
}

function rgbaPictures(cut: Cut, signal?: AbortSignal): AsyncGenerator<Buffer, void> {
  return decodedPictures(cut, 'rgba', cut.look.width * cut.look.height * 4, signal);
}

function checkRun({ starts }: Clip, { start, end }: Span): void {
  const isWithin = [start, end].every(Number.isInteger) && start >= 0 && start < end && end <= starts.length;
  if (isWithin && end - start <= MAX_SEGMENT_PICTURES) return;
  throw new Refusal(
    `There are no pictures ${start}:${end}. Ask for up to ${MAX_SEGMENT_PICTURES}, within 0:${starts.length}.`,
  );
}
