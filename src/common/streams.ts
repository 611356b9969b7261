// How the studio's player gets its pictures: a stream for each take, addressed by stored picture. A slide, a
// retiming or another take beside it changes only which picture is shown when, so nothing is encoded again.
import { Refusal } from './refusal.ts';

/** One panel's pictures. The size is the original's, whole: the panel's rectangle is the part that is shown. */
export interface PanelStream {
  /** The same for the same pictures. Under it are `proxy`, `exact` and `png`. */
  url: string;
  width: number;
  height: number;
  hasAlpha: boolean;
  flip: boolean;
  /** The stored pictures that may be asked for. The end is not included. */
  pictures: { start: number; end: number };
  /** For each frame of the timeline, the stored picture that is on screen. */
  shown: number[];
}

export interface Streams<Role extends string = string> {
  panels: Partial<Record<Role, PanelStream>>;
  /** The URL of a sound as long as the timeline. */
  sound: string | null;
  /** How loud it is at even steps from end to end, from 0 to 100. */
  waveform?: number[];
}

export interface ProxyKind {
  height: number;
  /** A PNG, with its transparency. Otherwise a JPEG, over white. */
  isLossless: boolean;
}

interface Size {
  width: number;
  height: number;
}

/** 8192×8192, which takes 256 MiB. A larger original is only ever shown as a proxy. */
export const MAX_SHOWN_PIXELS = 2 ** 26;
/** Few enough that windows of about one size share their proxies. */
const PROXY_HEIGHTS = [270, 360, 540, 720, 1080, 1440, 2160, 3240, 4320];
export const MAX_SEGMENT_PICTURES = 120;
const SEGMENT_PIXELS = 2 ** 29;

/** The height of the smallest proxy that is as large as it is to be drawn, up to the original. */
export function proxyHeight({ width, height }: Size, drawnHeight: number): number {
  const largest = Math.min(height, Math.floor(Math.sqrt((MAX_SHOWN_PIXELS * height) / width)));
  return Math.min(largest, PROXY_HEIGHTS.find((each) => each >= drawnHeight) ?? Infinity);
}

export function proxySize({ width, height }: Size, to: number): Size {
  return { width: Math.max(1, Math.round((width * to) / height)), height: to };
}

/** The run of pictures with which one is made, sent and cached. */
export function segmentAround(
  stream: PanelStream,
  kind: ProxyKind,
  picture: number,
): PanelStream['pictures'] {
  const { width, height } = proxySize(stream, kind.height);
  const affordable = Math.floor(SEGMENT_PIXELS / (width * height * (kind.isLossless ? 4 : 1)));
  const length = Math.min(MAX_SEGMENT_PICTURES, affordable);
  const start = picture - (picture % length);
  return {
    start: Math.max(start, stream.pictures.start),
    end: Math.min(start + length, stream.pictures.end),
  };
}

// Pictures travel as parts, each after four bytes that give its length. An answer can fail after it has begun,
// so a negative length marks a part that is the reason, as text.

export const PART_HEADER_BYTES = 4;

export function partHeader(length: number): Uint8Array<ArrayBuffer> {
  const header = new Uint8Array(PART_HEADER_BYTES);
  new DataView(header.buffer).setInt32(0, length);
  return header;
}

/** Yields each part as soon as it is whole. Throws the sender's reason, or if the bytes end within a part. */
export async function* partsOf(
  body: ReadableStream<Uint8Array>,
): AsyncGenerator<Uint8Array<ArrayBuffer>, void> {
  const reader = body.getReader();
  let chunk: Uint8Array = new Uint8Array();
  const take = async (length: number, mayEnd = false): Promise<Uint8Array<ArrayBuffer> | null> => {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      const next = chunk.length > 0 ? chunk : (await reader.read()).value;
      if (!next && mayEnd && filled === 0) return null;
      if (!next) throw new TypeError('The pictures were cut short.');
      const used = next.subarray(0, length - filled);
      bytes.set(used, filled);
      filled += used.length;
      chunk = next.subarray(used.length);
    }
    return bytes;
  };
  for (
    let header = await take(PART_HEADER_BYTES, true);
    header;
    header = await take(PART_HEADER_BYTES, true)
  ) {
    const length = new DataView(header.buffer).getInt32(0);
    const part = (await take(Math.abs(length))) as Uint8Array<ArrayBuffer>;
    if (length < 0) throw new Refusal(new TextDecoder().decode(part));
    yield part;
  }
}

/** The sound that the studio plays: samples a second, each two channels of 16 bits. */
export const SAMPLE_RATE = 48_000;
export const SAMPLE_BYTES = 4;
