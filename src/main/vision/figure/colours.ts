// A take's pictures in colour. Transparency counts as a colour of its own, so that white paint shows on it.
import { median } from '../../../common/statistics.ts';
import type { Size } from '../../media/index.ts';

/** For each pixel, red, green and blue multiplied by alpha, and then alpha, from the lowest byte up. */
export type Colours = Uint32Array;

/** Colours this near, out of 255, differ only by compression or the tooth of the paper. */
export const ALIKE = 20;

/** From bytes with straight alpha. */
export function coloursOf(rgba: Uint8Array): Colours {
  const bytes = new Uint8Array(rgba);
  for (let at = 0; at < bytes.length; at += 4) {
    const alpha = bytes[at + 3] as number;
    if (alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      bytes[channel] = ((bytes[channel] as number) * alpha) / 255;
  }
  return new Uint32Array(bytes.buffer);
}

/** In the channel that differs most. */
export function colourGap(a: number, b: number): number {
  if (a === b) return 0;
  return Math.max(
    Math.abs((a & 255) - (b & 255)),
    Math.abs(((a >>> 8) & 255) - ((b >>> 8) & 255)),
    Math.abs(((a >>> 16) & 255) - ((b >>> 16) & 255)),
    Math.abs((a >>> 24) - (b >>> 24)),
  );
}

/** 1 where the picture is more than `slack` from another picture, or from one colour. */
export function differing(picture: Colours, from: Colours | number, slack: number = ALIKE): Uint8Array {
  const pixels = new Uint8Array(picture.length);
  for (let place = 0; place < pixels.length; place++) {
    const other = typeof from === 'number' ? from : (from[place] as number);
    if (colourGap(picture[place] as number, other) > slack) pixels[place] = 1;
  }
  return pixels;
}

/** The places of the pixels round the picture. */
export function borderOf({ width, height }: Size): number[] {
  const places: number[] = [];
  for (let x = 0; x < width; x++) places.push(x, (height - 1) * width + x);
  for (let y = 0; y < height; y++) places.push(y * width, (y + 1) * width - 1);
  return places;
}

/** The usual colour round the picture. */
export function paperOf(picture: Colours, size: Size): number {
  const border = borderOf(size).map((place) => picture[place] as number);
  const channel = (shift: number): number =>
    Math.round(median(border.map((colour) => (colour >>> shift) & 255))) << shift;
  return (channel(0) | channel(8) | channel(16) | channel(24)) >>> 0;
}

export function countOf(pixels: Uint8Array): number {
  let count = 0;
  for (let place = 0; place < pixels.length; place++) count += pixels[place] as number;
  return count;
}
