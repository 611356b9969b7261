// How much of the ink a trace keeps.
import { between, type Drawing, neighbours, type Point } from '../../../common/geometry.ts';
import { type Pixel, pixelAt, pointAt, type Sheet, stepsRound } from './sheet.ts';
import type { Trace } from './types.ts';

/** Pieces of fewer pixels are dust. */
const LEAST_PIECE = 20;
const MAX_MISSED = 200;

/** `reach` is counted in steps along rows and columns, which is never less than the straight distance. */
export function score(
  ink: Sheet,
  strokes: Drawing,
  reach: number,
): Pick<Trace, 'recall' | 'piecesKept' | 'missed'> {
  const line = pixelsUnder(ink, strokes);
  const missed = beyondReach(ink, line, reach);
  const every = Math.ceil(missed.length / MAX_MISSED);
  return {
    recall: 1 - missed.length / ink.pixels.length,
    piecesKept: piecesKept(ink, line),
    missed: missed.filter((_, index) => index % every === 0).map((pixel) => pointAt(ink, pixel)),
  };
}

function pixelsUnder(sheet: Sheet, strokes: Drawing): Pixel[] {
  const nearest = ([x, y]: Point): Pixel => pixelAt(sheet, Math.round(x), Math.round(y));
  const line = strokes.map(([first]) => nearest(first as Point));
  for (const [a, b] of strokes.flatMap(neighbours)) {
    const steps = Math.ceil(Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1])));
    for (let step = 1; step <= steps; step++) line.push(nearest(between(a, b, step / steps)));
  }
  return line;
}

function beyondReach({ bits, pixels, stride }: Sheet, line: Pixel[], reach: number): Pixel[] {
  const isReached = new Uint8Array(bits.length);
  // The margin is a wall, or the reach would run off one side and on at the other.
  for (let pixel = 0; pixel < bits.length; pixel += stride) isReached[pixel] = 1;
  isReached.fill(1, 0, stride).fill(1, -stride);
  const queue: Pixel[] = [];
  const visit = (pixel: Pixel): void => {
    if (isReached[pixel]) return;
    isReached[pixel] = 1;
    queue.push(pixel);
  };
  for (const pixel of line) visit(pixel);
  for (let step = 0, next = 0; step < reach; step++) {
    for (const end = queue.length; next < end; next++) {
      const pixel = queue[next] as Pixel;
      visit(pixel - stride);
      visit(pixel - 1);
      visit(pixel + 1);
      visit(pixel + stride);
    }
  }
  const missed: Pixel[] = [];
  for (const pixel of pixels) if (!isReached[pixel]) missed.push(pixel);
  return missed;
}

function piecesKept(ink: Sheet, line: Pixel[]): number {
  const left = ink.bits.slice();
  const steps = stepsRound(ink);
  const stack = new Int32Array(ink.pixels.length);
  const erasePiece = (start: Pixel): number => {
    let size = 1;
    left[start] = 0;
    stack[0] = start;
    for (let next = 0; next < size; next++) {
      for (let way = 0; way < 8; way++) {
        const pixel = (stack[next] as Pixel) + (steps[way] as number);
        if (!left[pixel]) continue;
        left[pixel] = 0;
        stack[size++] = pixel;
      }
    }
    return size;
  };
  const eraseLarge = (starts: Iterable<Pixel>): number => {
    let count = 0;
    for (const pixel of starts) if (left[pixel] && erasePiece(pixel) >= LEAST_PIECE) count++;
    return count;
  };
  const touched = eraseLarge(line);
  const lost = eraseLarge(ink.pixels);
  return lost === 0 ? 1 : touched / (touched + lost);
}
