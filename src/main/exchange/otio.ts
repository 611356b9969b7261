// OpenTimelineIO's objects, in the versions that its releases read from 0.15 on.
import { basename, dirname, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { formatOfName, type MediaFormat } from '../../common/media-formats.ts';
import { framesPerSecond, type Rate } from '../../common/rate.ts';
import { type Clip, isOpaque, type Span } from '../media/index.ts';
import { cachePath, isInside } from '../system/index.ts';

export interface OtioObject {
  OTIO_SCHEMA: string;
  [field: string]: unknown;
}

const ITEM = { source_range: null, effects: [], markers: [], enabled: true };

export interface Playable {
  reference: OtioObject;
  /** The frames of the referenced media, by its own numbers. */
  range: Span;
  fps: Rate;
}

const EDITORS_OPEN = new Set<MediaFormat | undefined>([
  'MP4',
  'MOV',
  'MXF',
  'PNG',
  'JPEG',
  'TIFF',
  'TGA',
  'BMP',
]);
/** The parts round the number become part of a URL as they are, so they must need no encoding. */
const COUNTED_NAME = /^([\w.-]*?)(\d+)(\.[a-z]+)$/i;

/** What OpenTimelineIO has no field for goes under Sweatbox's own key. */
export function named(schema: string, name: string, ours: object | null, fields: object): OtioObject {
  return { OTIO_SCHEMA: schema, name, metadata: ours ? { sweatbox: ours } : {}, ...fields };
}

export function item(schema: string, name: string, ours: object | null, fields: object): OtioObject {
  return named(schema, name, ours, { ...ITEM, ...fields });
}

export function clipItem(name: string, ours: object | null, media: OtioObject, fields: object): OtioObject {
  const references = {
    media_references: { DEFAULT_MEDIA: media },
    active_media_reference_key: 'DEFAULT_MEDIA',
  };
  return item('Clip.2', name, ours, { ...fields, ...references });
}

/** A timeline's text. Given the folder that it is in, it refers to its media from there. */
export function formatTimeline(object: OtioObject, folder?: string): string {
  const base = folder && pathToFileURL(folder + sep).href;
  const spelt = (field: string, value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    if (base && field.startsWith('target_url')) return decodeURI(value.slice(base.length));
    // OpenTimelineIO's parser refuses a whole file for half an emoji in one note.
    return value.toWellFormed();
  };
  return `${JSON.stringify(object, spelt, 2)}\n`;
}

export function timeRange({ start, end }: Span, fps: Rate): OtioObject {
  return {
    OTIO_SCHEMA: 'TimeRange.1',
    start_time: rationalTime(start, fps),
    duration: rationalTime(end - start, fps),
  };
}

export function timeline(name: string, fps: Rate, clips: OtioObject[], sound?: OtioObject): OtioObject {
  const children = [item('Track.1', 'Takes', null, { kind: 'Video', children: clips })];
  if (sound) children.push(item('Track.1', 'Sound', null, { kind: 'Audio', children: [sound] }));
  const tracks = item('Stack.1', 'tracks', null, { children });
  return named('Timeline.1', name, { fps }, { global_start_time: rationalTime(0, fps), tracks });
}

export function rationalTime(value: number, fps: Rate): OtioObject {
  return { OTIO_SCHEMA: 'RationalTime.1', rate: framesPerSecond(fps), value };
}

/** References to a take's own files, where an editor would play them as Sweatbox does. */
export async function inPlace(clip: Clip, signal?: AbortSignal): Promise<Playable | null> {
  const { media, starts, frames, fps, coding, hashes } = clip;
  const path = media.files[0] as string;
  const isEven = starts.length === frames && starts.every((start, index) => Math.round(start) === index);
  if (clip.isRetimed || !isEven || coding.hasMixedSizes || !EDITORS_OPEN.has(formatOfName(path))) return null;
  // A public lot's drawings may have been cut out into the cache, which does not last.
  if (isInside(cachePath(), path)) return null;
  // Editors lay transparency over black, where a dark line would be lost.
  const isSolid =
    media.kind === 'sequence' ? await isOpaque([path], hashes.slice(0, 1), clip, signal) : !coding.hasAlpha;
  if (!isSolid) return null;
  return media.files.length === 1 ? external(path, frames, fps) : sequence(clip);
}

export function external(path: string, frames: number, fps: Rate): Playable {
  const range = { start: 0, end: frames };
  const reference = named('ExternalReference.1', basename(path), null, {
    target_url: pathToFileURL(path).href,
    available_range: timeRange(range, fps),
  });
  return { reference, range, fps };
}

function sequence({ media: { files }, fps, firstNumber }: Clip): Playable | null {
  const path = files[0] as string;
  const [, prefix, digits = '', suffix] = COUNTED_NAME.exec(basename(path)) ?? [];
  const nameOf = (index: number): string =>
    prefix + String(firstNumber + index).padStart(digits.length, '0') + suffix;
  if (firstNumber < 0 || files.some((file, index) => basename(file) !== nameOf(index))) return null;
  const range = { start: firstNumber, end: firstNumber + files.length };
  const reference = named('ImageSequenceReference.1', basename(path), null, {
    target_url_base: pathToFileURL(dirname(path) + sep).href,
    name_prefix: prefix,
    name_suffix: suffix,
    start_frame: firstNumber,
    frame_step: 1,
    rate: framesPerSecond(fps),
    frame_zero_padding: digits.length,
    missing_frame_policy: 'error',
    available_range: timeRange(range, fps),
  });
  return { reference, range, fps };
}
