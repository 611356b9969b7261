// A picture of ones and zeros. Ink is a few pixels in a hundred, so each stage visits a list of them.
import type { Point } from '../../../common/geometry.ts';
import type { Size } from '../../media/index.ts';

/** Blank pixels all round, so that looking at a neighbour needs no check of bounds. */
const MARGIN = 2;

/** A place in `Sheet.bits`. */
export type Pixel = number;

/** It has the size of its picture, but stores only the box round the ink. */
export interface Bitmap extends Size {
  left: number;
  top: number;
  /** The step from one row to the next. */
  stride: number;
  bits: Uint8Array;
  /** Every pixel that is set, in reading order. */
  pixels: Int32Array;
}

/** How far a pixel is from the nearest paper, or `limit` if that is less. */
export type Depth = (pixel: Pixel, limit?: number) => number;

/** A piece of this many pixels is never dust, and a stroke must touch it. */
export const LARGE_PIECE = 20;

/** `places` are the pixels to set, as indices into a picture of this size, in order. */
export function bitmapOf({ width, height }: Size, places: number[]): Bitmap {
  const rowOf = (place: number): number => (place / width) | 0;
  const left = places.reduce((least, place) => Math.min(least, place % width), width - 1) - MARGIN;
  const right = places.reduce((most, place) => Math.max(most, place % width), left) + MARGIN;
  const top = rowOf(places[0] ?? 0) - MARGIN;
  const bottom = rowOf(places.at(-1) ?? 0) + MARGIN;
  const stride = right - left + 1;
  const bits = new Uint8Array(stride * (bottom - top + 1));
  const pixels = new Int32Array(places.length);
  places.forEach((place, index) => {
    pixels[index] = (rowOf(place) - top) * stride + (place % width) - left;
    bits[pixels[index]] = 1;
  });
  return { width, height, left, top, stride, bits, pixels };
}

export function pixelAt({ left, top, stride }: Bitmap, x: number, y: number): Pixel {
  return (y - top) * stride + x - left;
}

export function pointAt({ left, top, stride }: Bitmap, pixel: Pixel): Point {
  return [left + (pixel % stride), top + ((pixel / stride) | 0)];
}

/** The steps to the eight neighbours, clockwise from the one above. */
export function stepsRound({ stride }: Bitmap): Int32Array {
  return Int32Array.of(-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1);
}

/** Which neighbours are set, as a bit for each of `stepsRound`. */
export function ringAt({ bits, stride }: Bitmap, pixel: Pixel): number {
  return (
    (bits[pixel - stride] as number) |
    ((bits[pixel - stride + 1] as number) << 1) |
    ((bits[pixel + 1] as number) << 2) |
    ((bits[pixel + stride + 1] as number) << 3) |
    ((bits[pixel + stride] as number) << 4) |
    ((bits[pixel + stride - 1] as number) << 5) |
    ((bits[pixel - 1] as number) << 6) |
    ((bits[pixel - stride - 1] as number) << 7)
  );
}

export function without(sheet: Bitmap, erased: Pixel[]): Bitmap {
  if (erased.length === 0) return sheet;
  const bits = sheet.bits.slice();
  for (const pixel of erased) bits[pixel] = 0;
  return withBits(sheet, bits);
}

/** For `bits` in which some of the sheet's pixels have been cleared. */
export function withBits(sheet: Bitmap, bits: Uint8Array): Bitmap {
  return { ...sheet, bits, pixels: setAmong(sheet.pixels, bits) };
}

/** Several times as fast as a typed array's own filter. */
function setAmong(pixels: Int32Array, bits: Uint8Array): Int32Array {
  const kept = new Int32Array(pixels.length);
  let count = 0;
  for (let index = 0; index < pixels.length; index++) {
    kept[count] = pixels[index] as Pixel;
    count += bits[pixels[index] as Pixel] as number;
  }
  return kept.subarray(0, count);
}

/** Exact, and worked out only where it is asked for: along the rows first, then up and down the column. */
export function depthIn({ bits, pixels, stride }: Bitmap): Depth {
  const across = new Uint16Array(bits.length);
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] as Pixel;
    across[pixel] = (across[pixel - 1] as number) + 1;
  }
  for (let index = pixels.length - 1; index >= 0; index--) {
    const pixel = pixels[index] as Pixel;
    across[pixel] = Math.min(across[pixel] as number, (across[pixel + 1] as number) + 1);
  }
  return (pixel, limit = Infinity) => {
    let least = Math.min(across[pixel] as number, limit) ** 2;
    for (let rows = 1; rows * rows < least; rows++) {
      const aside = Math.min(
        across[pixel - rows * stride] as number,
        across[pixel + rows * stride] as number,
      );
      least = Math.min(least, rows * rows + aside * aside);
    }
    return Math.sqrt(least);
  };
}

/** The pixels of each connected piece of ink. Pixels that meet at a corner are connected. */
export function piecesOf(ink: Bitmap): Int32Array[] {
  const left = ink.bits.slice();
  const steps = stepsRound(ink);
  const pieces: Int32Array[] = [];
  let room = new Int32Array(ink.pixels.length);
  for (let index = 0; room.length > 0; index++) {
    const start = ink.pixels[index] as Pixel;
    if (!left[start]) continue;
    const size = lift(start, left, steps, room);
    pieces.push(room.subarray(0, size));
    room = room.subarray(size);
  }
  return pieces;
}

/** Moves the piece at `start` from `bits` to the front of `room`, and counts it. */
function lift(start: Pixel, bits: Uint8Array, steps: Int32Array, room: Int32Array): number {
  let size = 1;
  bits[start] = 0;
  room[0] = start;
  for (let next = 0; next < size; next++) {
    for (let way = 0; way < 8; way++) {
      const pixel = (room[next] as Pixel) + (steps[way] as number);
      if (!bits[pixel]) continue;
      bits[pixel] = 0;
      room[size++] = pixel;
    }
  }
  return size;
}
