// A picture of ones and zeros. Ink is a few pixels in a hundred, so each stage visits a list of them.
import type { Point } from '../../../common/geometry.ts';
import type { Size } from '../../media/clip.ts';

/** Blank pixels all round, so that looking at a neighbour needs no check of bounds. */
const MARGIN = 2;

/** A place in `Sheet.bits`. */
export type Pixel = number;

/** It has the size of its picture, but stores only the box round the ink. */
export interface Sheet extends Size {
  left: number;
  top: number;
  /** The step from one row to the next. */
  stride: number;
  bits: Uint8Array;
  /** Every pixel that is set, in reading order. */
  pixels: Int32Array;
}

/** `places` are the pixels to set, as indices into a picture of this size, in order. */
export function sheetOf({ width, height }: Size, places: number[]): Sheet {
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

export function pixelAt({ left, top, stride }: Sheet, x: number, y: number): Pixel {
  return (y - top) * stride + x - left;
}

export function pointAt({ left, top, stride }: Sheet, pixel: Pixel): Point {
  return [left + (pixel % stride), top + ((pixel / stride) | 0)];
}

/** The steps to the eight neighbours, clockwise from the one above. */
export function stepsRound({ stride }: Sheet): Int32Array {
  return Int32Array.of(-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1);
}

/** Which neighbours are set, as a bit for each of `stepsRound`. */
export function ringAt({ bits, stride }: Sheet, pixel: Pixel): number {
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

export function without(sheet: Sheet, erased: Pixel[]): Sheet {
  if (erased.length === 0) return sheet;
  const bits = sheet.bits.slice();
  for (const pixel of erased) bits[pixel] = 0;
  return withBits(sheet, bits);
}

/** For `bits` in which some of the sheet's pixels have been cleared. */
export function withBits(sheet: Sheet, bits: Uint8Array): Sheet {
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
