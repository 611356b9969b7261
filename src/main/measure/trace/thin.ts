// Guo and Hall's thinning in two alternating passes (1989), visiting only the edge of what is left.
import { type Pixel, ringAt, type Sheet, setAmong } from './sheet.ts';

const SIDES = 0b01010101;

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
  const { stride, pixels } = ink;
  const skeleton = { ...ink, bits: ink.bits.slice() };
  const { bits } = skeleton;
  const edge = new Int32Array(pixels.length);
  const doomed = new Int32Array(pixels.length);
  const isQueued = new Uint8Array(bits.length);
  let length = 0;
  const queue = (pixel: Pixel): void => {
    if (!bits[pixel] || isQueued[pixel]) return;
    isQueued[pixel] = 1;
    edge[length++] = pixel;
  };
  for (const pixel of pixels) if ((ringAt(ink, pixel) & SIDES) !== SIDES) queue(pixel);
  for (let pass = 1, idle = 0; idle < 2; pass ^= 3) {
    let kept = 0;
    let removed = 0;
    for (let index = 0; index < length; index++) {
      const pixel = edge[index] as Pixel;
      if ((REMOVED_BY[ringAt(skeleton, pixel)] as number) & pass) doomed[removed++] = pixel;
      else edge[kept++] = pixel;
    }
    length = kept;
    for (let index = 0; index < removed; index++) {
      const pixel = doomed[index] as Pixel;
      bits[pixel] = 0;
      queue(pixel - stride);
      queue(pixel - 1);
      queue(pixel + 1);
      queue(pixel + stride);
    }
    idle = removed > 0 ? 0 : idle + 1;
  }
  return { ...skeleton, pixels: setAmong(pixels, bits) };
}
