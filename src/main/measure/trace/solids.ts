// A solid shape, such as a hoof, is drawn by its outline. Its skeleton would say little of where it is.
import type { Depth } from './depth.ts';
import { type Pixel, type Sheet, stepsRound } from './sheet.ts';

/** The inside of each shape that is deeper than `solid`, leaving a rim `rim` pixels wide. */
export function insidesOf(skeleton: Sheet, depth: Depth, solid: number, rim: number): Pixel[] {
  const inside = Array.from(skeleton.pixels).filter((pixel) => depth(pixel, solid + 1) > solid);
  if (inside.length === 0) return inside;
  const isSeen = new Uint8Array(skeleton.bits.length);
  for (const pixel of inside) isSeen[pixel] = 1;
  const steps = stepsRound(skeleton);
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
