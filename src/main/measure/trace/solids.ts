// A solid shape, such as a hoof, is drawn by its outline. Its ink would say little of where it is.
import type { Depth } from './depth.ts';
import { type Pixel, type Sheet, stepsRound } from './sheet.ts';

/** The inside of each shape that holds one of the `cores`, leaving a rim `rim` pixels wide. */
export function insidesOf(ink: Sheet, cores: Pixel[], depth: Depth, rim: number): Pixel[] {
  const inside = [...cores];
  const isSeen = new Uint8Array(ink.bits.length);
  for (const pixel of inside) isSeen[pixel] = 1;
  const steps = stepsRound(ink);
  for (const pixel of inside) {
    for (let way = 0; way < 8; way += 2) {
      const next = pixel + (steps[way] as number);
      if (isSeen[next]) continue;
      isSeen[next] = 1;
      if (depth(next, rim + 1) > rim) inside.push(next);
    }
  }
  return inside;
}
