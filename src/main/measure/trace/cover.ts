// Which of the ink a drawing covers.
import { type Drawing, neighbours, type Point } from '../../../common/geometry.ts';
import { type Pixel, pixelAt, type Sheet } from './sheet.ts';

export interface Cover {
  isUnderLine: (pixel: Pixel) => boolean;
  /** The ink that is out of reach, in reading order. */
  missed: Pixel[];
}

const [UNDER_LINE, IN_REACH] = [1, 2];

/** `reach` is counted in steps along rows and columns, which is never less than the straight distance. */
export function coverOf(ink: Sheet, strokes: Drawing, reach: number): Cover {
  const { bits, pixels, stride } = ink;
  const marks = new Uint8Array(bits.length);
  // The margin is a wall, or the reach would run off one side and on at the other.
  for (let pixel = 0; pixel < marks.length; pixel += stride) marks[pixel] = IN_REACH;
  marks.fill(IN_REACH, 0, stride).fill(IN_REACH, -stride);
  const queue: Pixel[] = [];
  const visit = (pixel: Pixel, mark: number): void => {
    if (marks[pixel]) return;
    marks[pixel] = mark;
    queue.push(pixel);
  };
  for (const pixel of pixelsUnder(ink, strokes)) visit(pixel, UNDER_LINE);
  for (let step = 0, next = 0; step < reach; step++) {
    for (const end = queue.length; next < end; next++) {
      const pixel = queue[next] as Pixel;
      visit(pixel - stride, IN_REACH);
      visit(pixel - 1, IN_REACH);
      visit(pixel + 1, IN_REACH);
      visit(pixel + stride, IN_REACH);
    }
  }
  const missed: Pixel[] = [];
  for (let index = 0; index < pixels.length; index++)
    if (!marks[pixels[index] as Pixel]) missed.push(pixels[index] as Pixel);
  return { missed, isUnderLine: (pixel) => marks[pixel] === UNDER_LINE };
}

function pixelsUnder(sheet: Sheet, strokes: Drawing): Pixel[] {
  const line = strokes.map(([first]) => pixelAt(sheet, ...(first as Point)));
  for (const [[x, y], [toX, toY]] of strokes.flatMap(neighbours)) {
    const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      line.push(pixelAt(sheet, Math.round(x + (toX - x) * share), Math.round(y + (toY - y) * share)));
    }
  }
  return line;
}
