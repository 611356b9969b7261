// Image files as an input to ffmpeg.

import { open, readFile } from 'node:fs/promises';
import { formatOfName, IMAGE_FORMATS } from '../../../common/media-formats.ts';
import { Refusal } from '../../../common/refusal.ts';
import { MAX_IMAGE_BYTES } from '../clip.ts';
import type { Input } from '../ffmpeg/run.ts';

/** By ffmpeg's name for each decoder. TGA has no signature, so it goes by its extension. */
const SIGNATURES: Record<string, RegExp> = {
  png: /^89504e47/,
  mjpeg: /^ffd8ff/,
  tiff: /^(49492a00|4d4d002a)/,
  bmp: /^424d/,
  webp: /^52494646.{8}57454250/,
};

export async function isAnimatedPng(path: string): Promise<boolean> {
  const head = await readHead(path, 1 << 16);
  for (let at = 8; at + 8 <= head.length; at += head.readUInt32BE(at) + 12) {
    if (head.toString('latin1', at + 4, at + 8) === 'acTL') return true;
  }
  return false;
}

export async function imageDecoder(path: string): Promise<string> {
  const head = await readHead(path, 34);
  const known = Object.keys(SIGNATURES).find((name) => SIGNATURES[name]?.test(head.toString('hex')));
  if (known === 'webp' && head.includes('ANIM')) {
    throw new Refusal(`${path} is an animated WebP, which Sweatbox cannot read. Export a movie or images.`);
  }
  if (known) return known;
  if (head.length > 0 && formatOfName(path) === 'TGA') return 'targa';
  throw new Refusal(
    `${path} is ${head.length ? `not an image in ${IMAGE_FORMATS}` : 'empty'}. Export it again.`,
  );
}

/**
 * The files go down a pipe in IVF, the simplest container that ffmpeg reads. It never sees their names, so
 * none can be taken for a pattern, and gaps, signs and padding are no concern of its.
 */
export function imageInput(files: string[], decoder: string): Input {
  return { options: ['-f', 'ivf', '-probesize', '32', '-c:v', decoder], from: inIvf(files) };
}

async function* inIvf(files: string[]): AsyncGenerator<Buffer> {
  const header = Buffer.alloc(32);
  header.write('DKIF');
  header.writeUInt16LE(header.length, 6);
  // Under any other code, ffmpeg 5 adds each PNG to the one before, as if it were a difference.
  header.write('MPNG', 8);
  // One frame a second, so that a picture's time is its index.
  header.writeUInt32LE(1, 16);
  header.writeUInt32LE(1, 20);
  yield header;
  for (const [index, path] of files.entries()) {
    const bytes = await readFile(path);
    const frame = Buffer.alloc(12);
    frame.writeUInt32LE(bytes.length, 0);
    frame.writeUInt32LE(index, 4);
    yield frame;
    yield bytes;
  }
}

async function readHead(path: string, length: number): Promise<Buffer> {
  await using file = await open(path);
  if ((await file.stat()).size > MAX_IMAGE_BYTES) {
    throw new Refusal(`${path} is larger than the limit of ${MAX_IMAGE_BYTES / 2 ** 20} MB for an image.`);
  }
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, 0);
  return buffer.subarray(0, bytesRead);
}
