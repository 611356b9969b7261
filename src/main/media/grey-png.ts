// The quick way to a PNG's greys. ffmpeg gives the same, to within a shade, at several times the cost.
import { readFile } from 'node:fs/promises';
import type { Size } from './clip.ts';
import { MAX_SIDE } from './limits.ts';

/** Null where the file is damaged or too large. ffmpeg's way then says what is wrong. */
export async function greyOfPng(path: string): Promise<(Size & { data: Uint8Array }) | null> {
  const [{ default: sharp }, bytes] = await Promise.all([import('sharp'), readFile(path)]);
  const picture = sharp(bytes, { ignoreIcc: true }).toColourspace('srgb').raw();
  const decoded = await picture.toBuffer({ resolveWithObject: true }).catch(() => null);
  if (!decoded) return null;
  const { width, height, channels } = decoded.info;
  return Math.max(width, height) > MAX_SIDE
    ? null
    : { width, height, data: overWhite(decoded.data, channels) };
}

/** BT.601 luma. Most of a drawing is white or clear, and costs one comparison. */
function overWhite(pixels: Buffer, channels: number): Uint8Array {
  const grey = new Uint8Array(pixels.length / channels).fill(255);
  for (let index = 0, at = 0; index < grey.length; index++, at += channels) {
    const alpha = channels === 4 ? (pixels[at + 3] as number) : 255;
    if (alpha === 0) continue;
    const [red, green, blue] = [pixels[at] as number, pixels[at + 1] as number, pixels[at + 2] as number];
    if ((red & green & blue) === 255) continue;
    const darkness = 255 - (0.299 * red + 0.587 * green + 0.114 * blue);
    grey[index] = 255.5 - (darkness * alpha) / 255;
  }
  return grey;
}
