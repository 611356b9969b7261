// A critic's strip carries each frame's number in the picture itself, in a band under the panels. Browsers
// misreport which frame a <video> holds: under load, Firefox announces frames well before it has them.

import type { Panel, Rect } from './strip.ts';

/** Enough for the longest strip. Each bit is a cell over its opposite, so a blank or a smear reads as nothing. */
const BITS = 17;
const CELL = { width: 4, height: 8 };
const [BLACK, WHITE] = [16, 235];
const LEAST_CONTRAST = 100;

export function stampRect(panels: Panel[]): Rect {
  const bottom = Math.max(...panels.map(({ y, height }) => y + height));
  return { x: 0, y: bottom + (bottom % 2), width: BITS * CELL.width, height: 2 * CELL.height };
}

/** Writes into a plane of brightness whose rows are `stride` long. */
export function writeStamp(frame: number, plane: Uint8Array, stride: number, { y, height }: Rect): void {
  for (let row = 0; row < height; row++) {
    for (let bit = 0; bit < BITS; bit++) {
      const isLit = Boolean((frame >> bit) & 1) === row < CELL.height;
      const at = (y + row) * stride + bit * CELL.width;
      plane.fill(isLit ? WHITE : BLACK, at, at + CELL.width);
    }
  }
}

/** The frame's number, from the RGBA pixels of the stamp alone. */
export function readStamp(pixels: ArrayLike<number>): number | undefined {
  const green = (bit: number, row: number): number =>
    pixels[4 * ((row + 0.5) * CELL.height * BITS * CELL.width + (bit + 0.5) * CELL.width) + 1] ?? 0;
  let frame = 0;
  for (let bit = 0; bit < BITS; bit++) {
    const contrast = green(bit, 0) - green(bit, 1);
    if (Math.abs(contrast) < LEAST_CONTRAST) return undefined;
    if (contrast > 0) frame |= 1 << bit;
  }
  return frame;
}
