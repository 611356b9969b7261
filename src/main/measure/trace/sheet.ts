// A picture of ones and zeros. Ink is a few pixels in a hundred, so each stage visits a list of them.
import type { Point } from '../../../common/geometry.ts';
import type { Size } from '../../media/clip.ts';

/** Blank pixels all round, so that looking at a neighbour needs no check of bounds. */
export const MARGIN = 2;

/** A place in `Sheet.bits`. */
export type Pixel = number;

export interface Sheet extends Size {
  /** The step from one row to the next. */
  stride: number;
  bits: Uint8Array;
  /** Every pixel that is set, in reading order. */
  pixels: Int32Array;
}

export function blankSheet({ width, height }: Size): Sheet {
  const stride = width + 2 * MARGIN;
  const bits = new Uint8Array(stride * (height + 2 * MARGIN));
  return { width, height, stride, bits, pixels: new Int32Array() };
}

export function pixelAt({ stride }: Sheet, x: number, y: number): Pixel {
  return (y + MARGIN) * stride + x + MARGIN;
}

export function pointAt({ stride }: Sheet, pixel: Pixel): Point {
  return [(pixel % stride) - MARGIN, Math.floor(pixel / stride) - MARGIN];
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

/** Those of the pixels that are set in `bits`. Several times as fast as a typed array's own filter. */
export function setAmong(pixels: Int32Array, bits: Uint8Array): Int32Array {
  const kept = new Int32Array(pixels.length);
  let count = 0;
  for (let index = 0; index < pixels.length; index++) {
    kept[count] = pixels[index] as Pixel;
    count += bits[pixels[index] as Pixel] as number;
  }
  return kept.subarray(0, count);
}

export function without(sheet: Sheet, erased: Iterable<Pixel>): Sheet {
  const bits = sheet.bits.slice();
  for (const pixel of erased) bits[pixel] = 0;
  return { ...sheet, bits, pixels: setAmong(sheet.pixels, bits) };
}
