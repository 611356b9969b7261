// The rows of a PNG of 8 bits a sample that is not interlaced.
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import type { Size } from '../clip.ts';
import { MAX_SIDE } from '../limits.ts';
import { PAETH } from './png-filters.ts';

const PALETTE = 3;
/** By colour type: grey, RGB, palette, RGBA. */
const CHANNELS: Record<number, number> = { 0: 1, 2: 3, [PALETTE]: 1, 6: 4 };

export interface PngRows extends Size {
  channels: number;
  /** Each row is the number of its filter, then its filtered bytes. */
  rows: Uint8Array;
  palette?: Uint8Array;
  alphas?: Uint8Array;
}

export async function pngRows(file: Buffer): Promise<PngRows | null> {
  const {
    IHDR: [header] = [],
    PLTE: [palette] = [],
    tRNS: [alphas] = [],
    IDAT = [],
    IEND,
    eXIf,
  } = chunksOf(file);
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

function chunksOf(file: Buffer): Partial<Record<string, Buffer[]>> {
  const chunks: Record<string, Buffer[]> = {};
  for (let at = 8; at + 12 <= file.length; at += file.readUInt32BE(at) + 12) {
    const name = file.toString('latin1', at + 4, at + 8);
    chunks[name] ??= [];
    chunks[name].push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
  }
  return chunks;
}
