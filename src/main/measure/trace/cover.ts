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
  const queue = new Int32Array(marks.length);
  let end = 0;
  for (const pixel of pixelsUnder(ink, strokes)) {
    if (!marks[pixel]) queue[end++] = pixel;
    marks[pixel] = UNDER_LINE;
  }
  for (let step = 0, start = 0; step < reach; step++)
    [start, end] = [end, spread(queue, start, end, marks, stride)];
  return { missed: unmarked(pixels, marks), isUnderLine: (pixel) => marks[pixel] === UNDER_LINE };
}

/** Queues what is one step beyond this part of the queue, and gives the queue's new length. */
function spread(queue: Int32Array, start: number, end: number, marks: Uint8Array, stride: number): number {
  const steps = Int32Array.of(-stride, -1, 1, stride);
  let length = end;
  for (let index = start; index < end; index++) {
    for (let way = 0; way < 4; way++) {
      const pixel = (queue[index] as Pixel) + (steps[way] as number);
      if (marks[pixel]) continue;
      marks[pixel] = IN_REACH;
      queue[length++] = pixel;
    }
  }
  return length;
}

function unmarked(pixels: Int32Array, marks: Uint8Array): Pixel[] {
  const found: Pixel[] = [];
  for (let index = 0; index < pixels.length; index++)
    if (!marks[pixels[index] as Pixel]) found.push(pixels[index] as Pixel);
  return found;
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
