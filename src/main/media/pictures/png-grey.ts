// The quick way to the greys of an ordinary PNG. A general decoder cannot skip the blank paper, and on line
// art it takes longer than the tracing does.
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { MAX_SIDE, type Size } from '../clip.ts';
import { pngChunks } from '../images/headers.ts';
import type { Grey } from './grey.ts';

const PALETTE = 3;
/** By colour type: grey, RGB, palette, RGBA. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, [PALETTE]: 1, 6: 4 };

interface PngRows extends Size {
  channels: number;
  /** Each row is the number of its filter, then its filtered bytes. */
  rows: Uint8Array;
  palette?: Uint8Array;
  alphas?: Uint8Array;
}

const [NONE, SUB, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];
/** After this many bytes that match the row above, a zero in the filtered row means another match. */
const SETTLED = 8;

/** A row of pixels, as bytes and as words that can be compared four bytes at a time. */
interface PngRow {
  bytes: Uint8Array;
  words: Int32Array;
}

/** Null for a rarer kind of PNG or a damaged one. ffmpeg reads the first, and says what ails the second. */
export async function greyOfPng(path: string): Promise<Grey | null> {
  const png = await pngRows(await readFile(path));
  return png && greyOf(png);
}

function greyOf(png: PngRows): Grey {
  const { width, height, channels, rows } = png;
  const length = width * channels;
  const unfilter = unfiltering(length, channels);
  const table = channels === 1 ? shadeTable(png) : null;
  let [above, row] = [blankRow(length), blankRow(length)];
  const greys = new Uint8Array(width).fill(shadeAt(above.bytes, 0, channels, table));
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    unfilter(rows.subarray(y * (length + 1), (y + 1) * (length + 1)), above, row);
    update(greys, row, above, channels, table);
    data.set(greys, y * width);
    [above, row] = [row, above];
  }
  return { width, height, data };
}

/** Turns the greys of the row above into those of this one. */
function update(
  greys: Uint8Array,
  row: PngRow,
  above: PngRow,
  channels: number,
  table: Uint8Array | null,
): void {
  for (
    let word = nextChange(row.words, above.words, 0);
    word < row.bytes.length;
    word = nextChange(row.words, above.words, word + 4)
  ) {
    for (let x = (word / channels) | 0; x * channels < word + 4 && x < greys.length; x++)
      greys[x] = shadeAt(row.bytes, x * channels, channels, table);
  }
}

export function shadeAt(bytes: Uint8Array, at: number, channels: number, table: Uint8Array | null): number {
  if (table) return table[bytes[at] as number] as number;
  const alpha = channels === 4 ? (bytes[at + 3] as number) : 255;
  return shadeOf(bytes[at] as number, bytes[at + 1] as number, bytes[at + 2] as number, alpha);
}

function shadeTable({ palette, alphas }: PngRows): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, entry) => {
    const [red = entry, green = entry, blue = entry] = palette?.subarray(3 * entry) ?? [];
    return shadeOf(red, green, blue, alphas?.[entry] ?? 255);
  });
}

/** BT.601 luma over white, in 16-bit fixed point. */
function shadeOf(red: number, green: number, blue: number, alpha: number): number {
  const darkness = 255 - ((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16);
  return 255 - (((darkness * alpha + 128) * 257) >> 16);
}

/** The rows of a PNG of 8 bits a sample that is not interlaced. */
async function pngRows(file: Buffer): Promise<PngRows | null> {
  const {
    IHDR: [header] = [],
    PLTE: [palette] = [],
    tRNS: [alphas] = [],
    IDAT = [],
    IEND,
    eXIf,
  } = pngChunks(file);
  if (header?.length !== 13 || !IEND || eXIf) return null;
  const [width, height] = [header.readUInt32BE(0), header.readUInt32BE(4)];
  const [depth, type = -1, , , isInterlaced] = header.subarray(8);
  const channels = CHANNELS[type];
  if (!channels || depth !== 8 || isInterlaced || (type === PALETTE ? !palette : alphas)) return null;
  if (Math.min(width, height) === 0 || Math.max(width, height) > MAX_SIDE) return null;
  const step = width * channels + 1;
  const room = { chunkSize: step * height + 64, maxOutputLength: step * height };
  const bytes = await promisify(inflate)(Buffer.concat(IDAT), room).catch(() => null);
  if (bytes?.length !== step * height) return null;
  const rows = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < rows.length; at += step) if ((rows[at] as number) > PAETH) return null;
  return { width, height, channels, rows, ...(type === PALETTE && { palette, alphas }) };
}

/** Undoes PNG's filters. In line art a row is much like the one above, so only what differs is worked out. */
function blankRow(length: number): PngRow {
  const words = new Int32Array(Math.ceil(length / 4));
  return { bytes: new Uint8Array(words.buffer, 0, length), words };
}

/** The start of the first word, from the one that holds byte `from`, in which the rows differ. */
function nextChange(a: Int32Array, b: Int32Array, from: number): number {
  let word = from >> 2;
  while (word < a.length && a[word] === b[word]) word++;
  return 4 * word;
}

/** Gives a function that takes each stored row in turn, and fills `row` with its pixels. */
function unfiltering(
  length: number,
  channels: number,
): (stored: Uint8Array, above: PngRow, row: PngRow) => void {
  const [zeros, filtered] = [blankRow(length), blankRow(length)];
  return (stored, above, row) => {
    const filter = stored[0] as number;
    filtered.bytes.set(stored.subarray(1));
    row.bytes.set(filter === UP || filter === PAETH ? above.bytes : filtered.bytes);
    if (filter === SUB) addLeft(row.bytes, channels);
    else if (filter === AVERAGE) addAverage(row.bytes, above.bytes, channels);
    else if (filter !== NONE) {
      for (let at = 0; at < length; ) {
        at = nextChange(filtered.words, zeros.words, at);
        at = patch(row.bytes, above.bytes, filtered.bytes, at, filter === PAETH ? channels : length);
      }
    }
  };
}

function addLeft(row: Uint8Array, channels: number): void {
  for (let at = channels; at < row.length; at++)
    row[at] = (row[at] as number) + (row[at - channels] as number);
}

function addAverage(row: Uint8Array, above: Uint8Array, channels: number): void {
  for (let at = 0; at < row.length; at++) {
    const left = at < channels ? 0 : (row[at - channels] as number);
    row[at] = (row[at] as number) + ((left + (above[at] as number)) >> 1);
  }
}

/** Works from `start` until the row has settled, and says where. With nothing `back` to the left, Paeth is Up. */
function patch(
  row: Uint8Array,
  above: Uint8Array,
  filtered: Uint8Array,
  start: number,
  back: number,
): number {
  let at = start;
  for (let matches = 0; matches < SETTLED && at < row.length; at++) {
    const up = above[at] as number;
    const guess = at < back ? up : paeth(row[at - back] as number, up, above[at - back] as number);
    row[at] = (filtered[at] as number) + guess;
    matches = row[at] === up ? matches + 1 : 0;
  }
  return at;
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}
