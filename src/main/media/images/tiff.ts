// TIFF: the tags that sharp does not report, and a TIFF in memory by which samples reach it with their profile.
import { Refusal } from '../../../common/refusal.ts';
import type { Size } from '../clip.ts';
import type { Header } from './image.ts';
import { withSharp } from './sharp.ts';

const TAGS = {
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  photometric: 262,
  offset: 273,
  orientation: 274,
  channels: 277,
  length: 279,
  across: 282,
  down: 283,
  extras: 338,
  profile: 34675,
};
const [SHORT, LONG, RATIONAL, BYTES] = [3, 4, 5, 7];
const [UNSPECIFIED, STRAIGHT] = [0, 2];
const [RGB, JPEG, BIG_TIFF] = [2, 7, 43];

/** RGBA, row by row. */
export interface Samples extends Size {
  data: Uint8Array | Uint16Array;
}

/** sharp itself undoes premultiplied alpha. But it takes any further channel for alpha, and floats for linear light. */
export async function tiffHeader(bytes: Buffer, path: string): Promise<Header> {
  const unreadable = (kind: string): Refusal =>
    new Refusal(`${path} has ${kind}, which Sweatbox cannot read. Save it with 8 or 16 bits a channel.`);
  const tags = firstDirectory(bytes);
  const [bits = 1] = tags.get(TAGS.bits) ?? [];
  if (bits > 8 && bits % 8 !== 0) throw unreadable(`${bits} bits a channel`);
  const { width, height, orientation, icc, depth, space, channels } = await (
    await withSharp(bytes)
  ).metadata();
  if (depth === 'float' && channels === 2) throw unreadable('grey and alpha in floats');
  const [extras = [], [across = 1] = [], [down = 1] = []] = [TAGS.extras, TAGS.across, TAGS.down].map((tag) =>
    tags.get(tag),
  );
  const isUnusual = depth === 'float' || depth === 'double' || (extras.length > 1 && space !== 'cmyk');
  return {
    width,
    height,
    alpha: extras[0] === UNSPECIFIED ? 'unused' : 'straight',
    aspect: down / across,
    orientation,
    profile: icc,
    isLossy: tags.get(TAGS.compression)?.[0] === JPEG,
    isDeep: depth !== 'uchar',
    unpacker: isUnusual ? 'sharp' : undefined,
  };
}

/** The first few values of each tag that holds shorts or fractions. */
function firstDirectory(bytes: Buffer): Map<number, number[]> {
  const isLittle = bytes.toString('latin1', 0, 2) === 'II';
  // No image within the limit has an offset past four bytes.
  const read = (at: number, length: number): number =>
    isLittle
      ? bytes.readUIntLE(at, Math.min(length, 4))
      : bytes.readUIntBE(at + Math.max(0, length - 4), Math.min(length, 4));
  const [word, countLength] = read(2, 2) === BIG_TIFF ? [8, 8] : [4, 2];
  const start = read(word, word);
  const tags = new Map<number, number[]>();
  for (let index = 0; index < read(start, countLength); index++) {
    const at = start + countLength + index * (4 + 2 * word);
    const [type, count, field] = [read(at + 2, 2), read(at + 4, word), at + 4 + word];
    if (type !== SHORT && type !== RATIONAL) continue;
    const from = count * (type === SHORT ? 2 : 8) > word ? read(field, word) : field;
    const value = (_: unknown, place: number): number =>
      type === SHORT ? read(from + 2 * place, 2) : read(from + 8 * place, 4) / read(from + 8 * place + 4, 4);
    tags.set(read(at, 2), Array.from({ length: Math.min(count, 4) }, value));
  }
  return tags;
}

/** With straight alpha, and not compressed. sharp can be given a profile in no other way. */
export function asTiff(
  { width, height, data }: Samples,
  { orientation = 1, profile }: Partial<Header>,
): Buffer {
  const START = 256;
  const entries = [
    [TAGS.width, LONG, 1, width],
    [TAGS.height, LONG, 1, height],
    [TAGS.bits, SHORT, 1, 8 * data.BYTES_PER_ELEMENT],
    [TAGS.photometric, SHORT, 1, RGB],
    [TAGS.offset, LONG, 1, START],
    [TAGS.orientation, SHORT, 1, orientation],
    [TAGS.channels, SHORT, 1, 4],
    [TAGS.length, LONG, 1, data.byteLength],
    [TAGS.extras, SHORT, 1, STRAIGHT],
    ...(profile ? [[TAGS.profile, BYTES, profile.length, START + data.byteLength]] : []),
  ] as [tag: number, type: number, count: number, value: number][];
  const head = Buffer.alloc(START);
  head.write('II*\0\x08');
  head.writeUInt16LE(entries.length, 8);
  for (const [index, [tag, type, count, value]] of entries.entries()) {
    const at = 10 + 12 * index;
    head.writeUInt16LE(tag, at);
    head.writeUInt16LE(type, at + 2);
    head.writeUInt32LE(count, at + 4);
    head.writeUInt32LE(value, at + 8);
  }
  const pixels = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return Buffer.concat([head, pixels, ...(profile ? [profile] : [])]);
}
