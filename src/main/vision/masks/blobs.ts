// The pieces of a silhouette, and growing and shrinking it. Pixels are a byte each: 1 inside, and 0 outside.
import type { Size } from '../../media/index.ts';
import { eachRun, type Silhouette, silhouetteOf } from './silhouette.ts';

export interface Blob {
  runs: Silhouette;
  area: number;
}

interface Run {
  y: number;
  left: number;
  right: number;
  joinedTo?: Run;
}

/** The parts that do not touch each other. The runs must be in reading order. */
export function blobsOf(silhouette: Silhouette): Blob[] {
  const runs: Run[] = [];
  let above = 0;
  eachRun(silhouette, (y, left, right) => {
    const run = { y, left, right };
    const isPassed = (other?: Run): boolean =>
      !!other && (other.y < y - 1 || (other.y < y && other.right <= left));
    while (isPassed(runs[above])) above++;
    for (
      let index = above, other = runs[index];
      other && other.y < y && other.left < right;
      other = runs[++index]
    ) {
      const root = rootOf(other);
      if (root !== run) root.joinedTo = run;
    }
    runs.push(run);
  });
  return [...Map.groupBy(runs, rootOf).values()].map((group) => ({
    runs: group.flatMap(({ y, left, right }) => [y, left, right]),
    area: group.reduce((area, { left, right }) => area + right - left, 0),
  }));
}

/** Halves the way to it in passing. */
function rootOf(run: Run): Run {
  let root = run;
  while (root.joinedTo) {
    root.joinedTo = root.joinedTo.joinedTo ?? root.joinedTo;
    root = root.joinedTo;
  }
  return root;
}

export function inverse(pixels: Uint8Array): Uint8Array {
  const others = new Uint8Array(pixels.length);
  for (let place = 0; place < pixels.length; place++) others[place] = 1 - (pixels[place] as number);
  return others;
}

/** By `reach` pixels each way, in a square. */
export function grown(pixels: Uint8Array, size: Size, reach: number): Uint8Array {
  const { width, height } = size;
  const wider = new Uint8Array(pixels.length);
  eachRun(silhouetteOf(pixels, size), (y, left, right) => {
    const [from, until] = [Math.max(0, left - reach), Math.min(width, right + reach)];
    for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++)
      wider.fill(1, row * width + from, row * width + until);
  });
  return wider;
}

export function shrunk(pixels: Uint8Array, size: Size, reach: number): Uint8Array {
  return inverse(grown(inverse(pixels), size, reach));
}

export function eachPixel(runs: Silhouette, { width }: Size, visit: (place: number) => void): void {
  eachRun(runs, (y, left, right) => {
    for (let place = y * width + left; place < y * width + right; place++) visit(place);
  });
}

/** How many of the pixels under the runs are set. */
export function countUnder(runs: Silhouette, pixels: Uint8Array, size: Size): number {
  let count = 0;
  eachPixel(runs, size, (place) => {
    count += pixels[place] as number;
  });
  return count;
}
