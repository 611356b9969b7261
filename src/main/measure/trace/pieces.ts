import { type Pixel, type Sheet, stepsRound } from './sheet.ts';

/** A piece of this many pixels is never dust, and a stroke must touch it. */
export const LARGE_PIECE = 20;

/** The pixels of each connected piece of ink. Pixels that meet at a corner are connected. */
export function piecesOf(ink: Sheet): Int32Array[] {
  const left = ink.bits.slice();
  const steps = stepsRound(ink);
  const found = new Int32Array(ink.pixels.length);
  const pieces: Int32Array[] = [];
  for (let index = 0, count = 0; index < ink.pixels.length; index++) {
    const start = ink.pixels[index] as Pixel;
    if (!left[start]) continue;
    const first = count;
    left[start] = 0;
    found[count++] = start;
    for (let next = first; next < count; next++) {
      for (let way = 0; way < 8; way++) {
        const pixel = (found[next] as Pixel) + (steps[way] as number);
        if (!left[pixel]) continue;
        left[pixel] = 0;
        found[count++] = pixel;
      }
    }
    pieces.push(found.subarray(first, count));
  }
  return pieces;
}
