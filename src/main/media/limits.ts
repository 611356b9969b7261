import { Refusal } from '../../common/refusal.ts';
import { counted } from '../../common/words.ts';
import type { Size } from './clip.ts';

/** Over an hour at 24 fps. */
export const MAX_FRAMES = 100_000;
/** The longer side of a picture or of a strip, in pixels. */
export const MAX_SIDE = 16_384;
export const MAX_IMAGE_BYTES = 2 ** 30;
export const MIN_HEIGHT = 16;
export const MAX_HEIGHT = 2160;

export function checkFrames(what: string, frames: number): void {
  if (frames <= MAX_FRAMES) return;
  throw new Refusal(
    `${what} runs for more than the limit of ${counted(MAX_FRAMES, 'frame')}. Use a shorter part of it.`,
  );
}

export function checkSize(what: string, { width, height }: Size): void {
  if (Math.max(width, height) <= MAX_SIDE) return;
  throw new Refusal(
    `${what} is ${width}×${height}, past the limit of ${MAX_SIDE} pixels a side. Make it smaller.`,
  );
}

export function checkHeight(height: number): void {
  if (Number.isInteger(height) && height >= MIN_HEIGHT && height <= MAX_HEIGHT) return;
  throw new Refusal(
    `${height} cannot be the height. Give a whole number from ${MIN_HEIGHT} to ${MAX_HEIGHT}.`,
  );
}
