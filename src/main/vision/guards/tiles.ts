// Compares a take's picture with one of the footage, shade for shade, a small square at a time.
import { median } from '../../../common/statistics.ts';
import type { Grey } from '../../media/index.ts';
import { softened } from '../greys.ts';

const SIDE = 8;
/** The standard deviation, in shades, below which a tile shows nothing. */
const PLAIN = 5;
/** Grading, blur and compression leave a copy's correlation above the first, and mostly above the second. */
const [UNLIKE, ALIKE] = [0.75, 0.9];
/** Between the two, a tile is the take's own if this standard deviation, in shades, is left unexplained. */
const LEFT_OVER = 5;
/** A pixel that changes by no more than this many shades is taken to stay as it is. */
const STEADY = 10;

const TONES = 3;
/** How far paper or a flat colour strays from its tone, in shades. */
const GRAIN = 5;

/** For each tile that shows something among the pixels that `counts` marks, whether the footage fails to account for it. */
export function ownTiles(drawn: Grey, filmed: Grey, counts: Uint8Array): boolean[] {
  const tiles: boolean[] = [];
  for (let top = 0; top + SIDE <= drawn.height; top += SIDE) {
    for (let left = 0; left + SIDE <= drawn.width; left += SIDE) {
      const places: number[] = [];
      for (let y = top; y < top + SIDE; y++)
        for (let at = y * drawn.width + left, x = 0; x < SIDE; x++, at++) if (counts[at]) places.push(at);
      if (places.length < SIDE ** 2 / 2) continue;
      const { deviation, correlation } = compareShades(drawn, filmed, places);
      const leftOver = deviation * Math.sqrt(1 - correlation ** 2);
      if (deviation >= PLAIN) tiles.push(correlation < (leftOver >= LEFT_OVER ? ALIKE : UNLIKE));
    }
  }
  return tiles;
}

/** The median correlation of two pictures, over large tiles in which the first shows something. NaN if there is none. */
export function tileLikeness(a: Grey, b: Grey): number {
  const side = 2 * SIDE;
  const correlations: number[] = [];
  for (let top = 0; top + side <= a.height; top += side) {
    for (let left = 0; left + side <= a.width; left += side) {
      const placeOf = (at: number): number => (top + Math.floor(at / side)) * a.width + left + (at % side);
      const { deviation, correlation } = compareShades(
        a,
        b,
        Array.from({ length: side ** 2 }, (_, at) => placeOf(at)),
      );
      if (deviation >= PLAIN) correlations.push(correlation);
    }
  }
  return median(correlations);
}

/** The deviation is the first picture's. The correlation has no sign, since a negative is a copy too. */
export function compareShades(
  { data: a }: Grey,
  { data: b }: Grey,
  places: number[],
): { deviation: number; correlation: number } {
  let [sumA, sumB, squaresA, squaresB, products] = [0, 0, 0, 0, 0];
  for (const at of places) {
    const x = a[at] as number;
    const y = b[at] as number;
    sumA += x;
    sumB += y;
    squaresA += x * x;
    squaresB += y * y;
    products += x * y;
  }
  const count = places.length;
  const [spreadA, spreadB] = [count * squaresA - sumA ** 2, count * squaresB - sumB ** 2];
  const correlation = Math.abs(count * products - sumA * sumB) / (Math.sqrt(spreadA * spreadB) || 1);
  return { deviation: Math.sqrt(spreadA) / count, correlation };
}

/** Marks the pixels that change at some time, less those that softening blends with a steady one. */
export function livePixels([first, ...rest]: Grey[]): Uint8Array {
  const picture = first as Grey;
  const { data } = picture;
  const live = new Uint8Array(data.length);
  for (const other of rest)
    for (let at = 0; at < data.length; at++)
      if (Math.abs((data[at] as number) - (other.data[at] as number)) > STEADY) live[at] = 255;
  return softened(softened({ ...picture, data: live })).data.map((share) => Number(share === 255));
}

/** The share of a picture that is in its three commonest tones. Paper and flat colour make that most of a drawing. */
export function flatShare({ data }: Grey): number {
  const counts = new Uint32Array(256);
  for (const shade of data) counts[shade] = (counts[shade] as number) + 1;
  const near = (tone: number): Uint32Array => counts.subarray(Math.max(0, tone - GRAIN), tone + GRAIN + 1);
  let flat = 0;
  for (let tone = 0; tone < TONES; tone++) {
    const totals = counts.map((_, shade) => near(shade).reduce((total, count) => total + count));
    const most = Math.max(...totals);
    flat += most;
    near(totals.indexOf(most)).fill(0);
  }
  return flat / data.length;
}
