// Tells a new drawing from a held one.
import type { Size } from '../clip.ts';

const BLOCK = 4;
/** A block's mean brightness or colour, out of 255, must move by more than this. Compression moves it less. */
const NOISE = 14;
/** At a hard edge compression does more, up to this share of the block's contrast. */
const EDGE_NOISE = 0.16;

/** Whether two yuv420p pictures differ by more than lossy compression makes a held drawing differ. */
export function differsVisibly(a: Buffer, b: Buffer, { width, height }: Size): boolean {
  if (a.equals(b)) return false;
  const colour = { width: Math.ceil(width / 2), height: 2 * Math.ceil(height / 2) };
  const split = width * height;
  return planeDiffers(a, b, { width, height }) || planeDiffers(a.subarray(split), b.subarray(split), colour);
}

/** Differences are summed with their signs, so that the ripples round a line cancel out. */
export function planeDiffers(a: Uint8Array, b: Uint8Array, { width, height }: Size): boolean {
  const [one, other] = [a, b].map((plane) => new DataView(plane.buffer, plane.byteOffset)) as [
    DataView,
    DataView,
  ];
  const whole = Math.floor(width / BLOCK);
  const sums = new Int32Array(whole + 1);
  for (let y = 0; y < height; y++) {
    let at = y * width;
    // A block's row is one word, and most are the same in both.
    for (let block = 0; block < whole; block++, at += BLOCK) {
      const first = one.getInt32(at, true);
      const second = other.getInt32(at, true);
      if (first !== second) sums[block] = (sums[block] as number) + sumOfBytes(first) - sumOfBytes(second);
    }
    for (; at < (y + 1) * width; at++)
      sums[whole] = (sums[whole] as number) + (a[at] as number) - (b[at] as number);
    if ((y + 1) % BLOCK !== 0 && y + 1 < height) continue;
    for (let block = 0; block < sums.length; block++) {
      const change = Math.abs(sums[block] as number) / BLOCK ** 2;
      if (change > NOISE && change > EDGE_NOISE * contrast(a, width, block * BLOCK, y)) return true;
    }
    sums.fill(0);
  }
  return false;
}

function sumOfBytes(word: number): number {
  const pairs = (word & 0xff00ff) + ((word >>> 8) & 0xff00ff);
  return (pairs & 0xffff) + (pairs >>> 16);
}

function contrast(plane: Uint8Array, width: number, left: number, bottom: number): number {
  const values: number[] = [];
  for (let y = bottom - (bottom % BLOCK); y <= bottom; y++) {
    values.push(...plane.subarray(y * width + left, y * width + Math.min(left + BLOCK, width)));
  }
  return Math.max(...values) - Math.min(...values);
}
