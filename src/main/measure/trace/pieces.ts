import { type Pixel, type Sheet, stepsRound } from './sheet.ts';

/** A piece of this many pixels is never dust, and a stroke must touch it. */
export const LARGE_PIECE = 20;

/** The pixels of each connected piece of ink. Pixels that meet at a corner are connected. */
export function piecesOf(ink: Sheet): Int32Array[] {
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
