// OpenEXR. Decoders misread further parts, layers and windows that do not start at 0, so the colour layer is
// picked here and handed over as the simplest file that holds it. Nothing is decompressed for that.
import { Refusal } from '../../../common/refusal.ts';
import { firstFew } from '../../../common/words.ts';
import type { Header } from './image.ts';

/** Attributes by name. */
type ExrPart = Map<string, Buffer>;

interface Channel {
  layer: string;
  name: string;
  /** R, G, B, A or Y, however it is spelt. */
  role: string;
  /** Its type and sampling. */
  traits: Buffer;
}

const MULTIPART = 0x1000;
const TILED = 0x200;
const [DWAA, DWAB] = [8, 9];
/** What renderers call the finished picture, from the likeliest. */
const COLOUR_LAYERS = [/^(rgba?)?$/i, /^composite/i, /(^|\.)(combined|beauty|rgba?|colou?r|c|final\w*)$/i];
const SRGB_PRIMARIES = [0.64, 0.33, 0.3, 0.6, 0.15, 0.06];

export function exrHeader(bytes: Buffer, path: string): Header {
  const { parts, tablesAt } = partsOf(bytes);
  const { part, layer, roles, warning } = colourLayer(parts, path);
  const field = (name: string): Buffer => part.get(name) as Buffer;
  const channels = channelsOf(part);
  const compression = field('compression').readUInt8();
  const isDwa = compression === DWAA || compression === DWAB;
  if (compression > DWAB || (isDwa && part.has('tiles'))) {
    const kind = isDwa ? 'DWA compression in tiles' : 'a rare compression';
    throw new Refusal(`${path} has ${kind}, which Sweatbox cannot read. Save it with ZIP or PIZ.`);
  }
  const [shown, stored] = [boxOf(field('displayWindow')), boxOf(field('dataWindow'))];
  // DWA goes by how a name ends, and by which names share a layer.
  const layers = channels.map((each) => each.layer);
  const names = channels.map((each) =>
    each.layer === layer && isAmong(roles, each) ? each.name : `_${layers.indexOf(each.layer)}.${each.name}`,
  );
  const list = channels.flatMap(({ traits }, at) => [Buffer.from(`${names[at]}\0`), traits]);
  const box = words(0, 0, stored.width - 1, stored.height - 1);
  const head = Buffer.concat([
    words(bytes.readInt32LE(), 2 | (part.has('tiles') ? TILED : 0)),
    attribute('channels', 'chlist', Buffer.concat([...list, Buffer.alloc(1)])),
    attribute('compression', 'compression', field('compression')),
    attribute('dataWindow', 'box2i', box),
    attribute('displayWindow', 'box2i', box),
    attribute('lineOrder', 'lineOrder', Buffer.alloc(1)),
    ...(part.has('tiles') ? [attribute('tiles', 'tiledesc', field('tiles'))] : []),
    Buffer.alloc(1),
  ]);
  const primaries = part.get('chromaticities');
  const isWide =
    primaries && SRGB_PRIMARIES.some((value, at) => Math.abs(primaries.readFloatLE(4 * at) - value) > 0.01);
  return {
    width: shown.width,
    height: shown.height,
    window: { ...stored, x: stored.x - shown.x, y: stored.y - shown.y },
    alpha: roles === 'RGBA' ? 'premultiplied' : 'unused',
    aspect: part.get('pixelAspectRatio')?.readFloatLE(),
    isLinear: true,
    isDeep: true,
    decoder: 'exr',
    // ffmpeg gives the wrong picture for DWA, without complaint.
    unpacker: isDwa ? 'dwa' : 'ffmpeg',
    bytes: withTable(head, chunksOf(bytes, parts, part, tablesAt)),
    warning: isWide ? "Its EXR files have other primaries than sRGB's, which are not converted." : warning,
  };
}

function partsOf(bytes: Buffer): { parts: ExrPart[]; tablesAt: number } {
  const isMultipart = Boolean(bytes.readUInt32LE(4) & MULTIPART);
  const parts: ExrPart[] = [];
  let at = 8;
  do {
    const part: ExrPart = new Map();
    while (bytes.readUInt8(at) !== 0) {
      const nameEnd = endOfText(bytes, at);
      const start = endOfText(bytes, nameEnd + 1) + 5;
      const end = start + bytes.readUInt32LE(start - 4);
      part.set(bytes.toString('utf8', at, nameEnd), bytes.subarray(start, end));
      at = end;
    }
    parts.push(part);
    at++;
  } while (isMultipart && bytes.readUInt8(at) !== 0);
  return { parts, tablesAt: at + Number(isMultipart) };
}

function channelsOf(part: ExrPart): Channel[] {
  const list = part.get('channels') as Buffer;
  const channels: Channel[] = [];
  for (let at = 0; list.readUInt8(at) !== 0; at = endOfText(list, at) + 17) {
    const end = endOfText(list, at);
    const names = list.toString('utf8', at, end).split('.');
    const name = names.pop() as string;
    const role = name.replace(/^(red|green|blue|alpha)$/i, (word) => word.charAt(0));
    channels.push({
      layer: names.join('.'),
      name,
      role: role.toUpperCase(),
      traits: list.subarray(end + 1, end + 17),
    });
  }
  return channels;
}

function isAmong(roles: string, { role }: Channel): boolean {
  return [...roles].includes(role);
}

function colourLayer(
  parts: ExrPart[],
  path: string,
): { part: ExrPart; layer: string; roles: string; warning?: string } {
  const flat = parts.filter((part) => !part.get('type')?.includes('deep'));
  const layers = flat.flatMap((part) =>
    [...Map.groupBy(channelsOf(part), ({ layer }) => layer)].flatMap(([layer, channels]) => {
      const has = (role: string): boolean => channels.some((channel) => channel.role === role);
      const isGrey = has('Y') && !has('X') && !has('RY');
      const roles = ['RGBA', 'RGB'].find((each) => [...each].every(has)) ?? (isGrey ? 'Y' : null);
      const name = layer || (parts.length > 1 ? String(part.get('name')) : '');
      return roles ? { part, layer, roles, name } : [];
    }),
  );
  const [likeliest] = COLOUR_LAYERS.flatMap((pattern) => layers.filter(({ name }) => pattern.test(name)));
  const [first, ...others] = layers;
  if (!first) throw new Refusal(`${path} has no layer of red, green and blue. Export the finished picture.`);
  if (likeliest || others.length === 0) return likeliest ?? first;
  const rest = firstFew(others.map(({ name }) => `"${name}"`));
  return { ...first, warning: `Its EXR files' layer "${first.name}" is shown, and not ${rest}.` };
}

/** A part's compressed blocks, without the part's number, and with rows counted from 0. */
function chunksOf(bytes: Buffer, parts: ExrPart[], part: ExrPart, tablesAt: number): Buffer[] {
  const isMultipart = Boolean(bytes.readUInt32LE(4) & MULTIPART);
  const countOf = (each: ExrPart): number => each.get('chunkCount')?.readUInt32LE() ?? Infinity;
  const table = parts.slice(0, parts.indexOf(part)).reduce((at, each) => at + 8 * countOf(each), tablesAt);
  const [placeBytes, top] = part.has('tiles') ? [16, 0] : [4, boxOf(part.get('dataWindow') as Buffer).y];
  const chunks: Buffer[] = [];
  // A lone part need not state its count: its table ends where the first block begins.
  for (let at = table, end = table + 8 * countOf(part); at < end; at += 8) {
    const offset = Number(bytes.readBigUInt64LE(at));
    const start = offset + (isMultipart ? 4 : 0);
    const stop = start + placeBytes + 4 + bytes.readUInt32LE(start + placeBytes);
    if (offset <= at || stop > bytes.length) throw new RangeError('A block is missing.');
    end = Math.min(end, offset);
    chunks.push(Buffer.concat([words(bytes.readInt32LE(start) - top), bytes.subarray(start + 4, stop)]));
  }
  return chunks;
}

function withTable(head: Buffer, chunks: Buffer[]): Buffer {
  let offset = head.length + 8 * chunks.length;
  const table = chunks.map(({ length }) => {
    offset += length;
    return words(offset - length, 0);
  });
  return Buffer.concat([head, ...table, ...chunks]);
}

function boxOf(box: Buffer): NonNullable<Header['window']> {
  const [x = 0, y = 0, right = 0, bottom = 0] = [0, 4, 8, 12].map((at) => box.readInt32LE(at));
  return { x, y, width: right - x + 1, height: bottom - y + 1 };
}

function attribute(name: string, type: string, value: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`${name}\0${type}\0`), words(value.length), value]);
}

function words(...values: number[]): Buffer {
  return Buffer.from(Int32Array.from(values).buffer);
}

function endOfText(bytes: Buffer, start: number): number {
  const end = bytes.indexOf(0, start);
  if (end < 0) throw new RangeError('A name has no end.');
  return end;
}
