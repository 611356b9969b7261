// How much of a picture is in each shade of grey.
import { sum } from '../../../common/statistics.ts';
import type { Grey } from '../../media/pictures/grey.ts';

const SAMPLES = 8000;
/** Steps of this share of the picture never fall in with its rows, or with a ruled pattern. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The share of the picture in each of the 256 shades, from a sample. */
export type Shades = number[];

export function shadesOf({ data }: Grey): Shades {
  const counts = new Uint32Array(256);
  for (let sample = 0, place = 0; sample < SAMPLES; sample++) {
    place += place < 1 - GOLDEN ? GOLDEN : GOLDEN - 1;
    const shade = data[Math.floor(place * data.length)] as number;
    counts[shade] = (counts[shade] as number) + 1;
  }
  return Array.from(counts, (count) => count / SAMPLES);
}

/** The median. */
export function usualShade(shades: Shades): number {
  let below = 0;
  return shades.findIndex((share) => {
    below += share;
    return below >= 0.5;
  });
}

export function shareNear(shades: Shades, level: number, within: number): number {
  return sum(shades.filter((_, shade) => Math.abs(shade - level) <= within));
}
