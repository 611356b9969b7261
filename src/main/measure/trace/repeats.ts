// Tells a new drawing from one that is held, or that comes back.

import { planeDiffers } from '../../media/clips/holds.ts';
import type { Grey } from '../../media/pictures/grey.ts';
import { sha256 } from '../../system/hash.ts';

/** Gives each picture the number of its drawing, counting from 0 in the order in which they first appear. */
export type Numbering = (picture: Grey) => number;

/** Of the latest drawings of a lossy movie, in which a cycle is looked for. */
const REMEMBERED_BYTES = 2 ** 26;
const REMEMBERED_DRAWINGS = 48;
const BAND_ROWS = 16;

export function byPixels(): Numbering {
  const numbers = new Map<string, number>();
  return ({ width, data }) => {
    const key = `${width} ${sha256(data)}`;
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) as number;
  };
}

/** For a lossy movie, where no two copies of a drawing decode alike. */
export function byLooks(): Numbering {
  const latest: { number: number; first: Grey }[] = [];
  let count = 0;
  return (picture) => {
    const tops = Array.from({ length: Math.ceil(picture.height / BAND_ROWS) }, (_, band) => band * BAND_ROWS);
    const place = latest.findIndex(({ first }) => {
      const changed = tops.findIndex((top) => bandDiffers(first, picture, top));
      // The action is in that band, so it is the quickest way to rule out the next drawing too.
      if (changed > 0) tops.unshift(...tops.splice(changed, 1));
      return changed < 0;
    });
    const drawing = (place >= 0 && latest.splice(place, 1)[0]) || { number: count++, first: picture };
    latest.unshift(drawing);
    latest.splice(Math.min(REMEMBERED_DRAWINGS, Math.ceil(REMEMBERED_BYTES / picture.data.length)));
    return drawing.number;
  };
}

function bandDiffers(a: Grey, b: Grey, top: number): boolean {
  const size = { width: a.width, height: Math.min(BAND_ROWS, a.height - top) };
  const [one, other] = [a, b].map(({ data }) =>
    data.subarray(top * size.width, (top + size.height) * size.width),
  ) as [Uint8Array, Uint8Array];
  return Buffer.compare(one, other) !== 0 && planeDiffers(one, other, size);
}
