// Guo and Hall's thinning in two alternating passes (1989), visiting only the pixels that may yet go.
import { type Pixel, ringAt, type Sheet, stepsRound, withBits } from './sheet.ts';

interface Queue {
  pixels: Int32Array;
  length: number;
  /** Set for each pixel that is in it. */
  holds: Uint8Array;
}

/** For each ring of neighbours, a bit for each pass that removes the pixel. */
const REMOVED_BY = Uint8Array.from({ length: 256 }, (_, ring) => {
  const [n, ne, e, se, s, sw, w, nw] = [0, 1, 2, 3, 4, 5, 6, 7].map((bit) => !!((ring >> bit) & 1));
  const count = (...facts: unknown[]): number => facts.filter(Boolean).length;
  const branches = count(!n && (ne || e), !e && (se || s), !s && (sw || w), !w && (nw || n));
  const bulk = Math.min(count(nw || n, ne || e, se || s, sw || w), count(n || ne, e || se, s || sw, w || nw));
  if (branches !== 1 || bulk < 2 || bulk > 3) return 0;
  return (w && (s || sw || !nw) ? 0 : 1) | (e && (n || ne || !se) ? 0 : 2);
});

/** The ink's skeleton: lines one pixel wide, with the same pieces and holes. */
export function thin(ink: Sheet): Sheet {
  const sheet = { ...ink, bits: ink.bits.slice() };
  const queue = { pixels: ink.pixels.slice(), length: ink.pixels.length, holds: ink.bits.slice() };
  const doomed = new Int32Array(queue.length);
  for (let pass = 1; queue.length > 0; pass ^= 3)
    remove(sheet, doomed.subarray(0, sift(sheet, queue, pass, doomed)), queue);
  return withBits(ink, sheet.bits);
}

/** Moves what this pass removes to `doomed`, and counts it. Only what the other pass would remove stays queued. */
function sift(sheet: Sheet, queue: Queue, pass: number, doomed: Int32Array): number {
  const { pixels, length, holds } = queue;
  let count = 0;
  queue.length = 0;
  for (let index = 0; index < length; index++) {
    const pixel = pixels[index] as Pixel;
    const passes = REMOVED_BY[ringAt(sheet, pixel)] as number;
    if (passes & pass) doomed[count++] = pixel;
    else if (passes) pixels[queue.length++] = pixel;
    else holds[pixel] = 0;
  }
  return count;
}

function remove(sheet: Sheet, doomed: Int32Array, queue: Queue): void {
  const { bits } = sheet;
  const steps = stepsRound(sheet);
  for (let index = 0; index < doomed.length; index++) {
    bits[doomed[index] as Pixel] = 0;
    for (let way = 0; way < 8; way++) {
      const neighbour = (doomed[index] as Pixel) + (steps[way] as number);
      if (!bits[neighbour] || queue.holds[neighbour]) continue;
      queue.holds[neighbour] = 1;
      queue.pixels[queue.length++] = neighbour;
    }
  }
}
