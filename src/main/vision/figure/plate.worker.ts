// A take's background without its character, from a few of its pictures.
import { clamp, mean, median } from '../../../common/statistics.ts';
import type { Size } from '../../media/index.ts';
import { type Blob, blobsOf, countUnder, eachPixel, grown, inverse } from '../masks/blobs.ts';
import { boundsOf, pixelsOf, type Silhouette, silhouetteOf } from '../masks/silhouette.ts';
import { ALIKE, borderOf, type Colours, colourGap, countOf, differing, paperOf } from './colours.ts';

export interface ColourPlate {
  colours: Colours;
  /** A pixel that differs from the plate by more than this is the character's. */
  slack: number;
  /** The middle of a character that stays in one place, behind which the background is never seen. */
  core: Silhouette;
}

/** A background is plain if this share of the border is of one colour, and still if this share of the picture never changes. */
const [PLAIN, STILL] = [0.5, 0.3];
/** Grain is judged from one pixel in `every`, at this many times their median change. */
const GRAIN = { every: 37, medians: 3, most: 40 };
/** What it costs, in shades, to take for the background a colour that only one picture has there. */
const RARITY = 30;
/** What reaches across this share of the picture is scenery. So is what nothing moves against in this share of the pictures. */
export const ACROSS = 0.8;
const ALONE = 1 / 3;
/** The character surrounds this share of its core's edge. */
const SURROUNDED = 0.6;
const TOUCH = 2;
const SMALLEST_CORE = 64;

/** Null where the background is neither plain nor still. */
export default function plate({ pictures, size }: { pictures: Colours[]; size: Size }): ColourPlate | null {
  const first = pictures[0] as Colours;
  const slack = slackOf(first, pictures.at(-1) as Colours);
  const changing = new Uint8Array(first.length);
  for (const picture of pictures) {
    const changed = differing(picture, first, slack);
    for (let place = 0; place < changed.length; place++) if (changed[place]) changing[place] = 1;
  }
  const paper = paperOf(first, size);
  const isPlain =
    mean(borderOf(size).map((at) => Number(colourGap(first[at] as number, paper) <= slack))) >= PLAIN;
  if (countOf(changing) > (1 - STILL) * first.length)
    return isPlain ? { colours: first.map(() => paper), slack, core: [] } : null;

  const steady = blobsOf(silhouetteOf(inverse(changing), size));
  const colours = spreadInwards(pictures, changing, steady, size, slack);
  const moving = pictures.map((picture) => grown(differing(picture, colours, slack), size, TOUCH));
  if (!isPlain) return { colours, slack, core: coreOf(steady, moving, size) };
  const busy = moving.filter((pixels) => pixels.includes(1));
  for (const { runs } of blobsOf(silhouetteOf(differing(colours, paper, slack), size))) {
    const { left, right } = boundsOf(runs);
    const alone = busy.filter((pixels) => countUnder(runs, pixels, size) === 0).length;
    if (right - left >= ACROSS * size.width || alone > ALONE * busy.length) continue;
    // It holds, but what moves is joined to it: the body of a figure that waves.
    eachPixel(runs, size, (place) => {
      colours[place] = paper;
    });
  }
  return { colours, slack, core: coreOf(steady, moving, size) };
}

function slackOf(a: Colours, b: Colours): number {
  const changes = Array.from({ length: a.length / GRAIN.every }, (_, index) =>
    colourGap(a[index * GRAIN.every] as number, b[index * GRAIN.every] as number),
  );
  return clamp(GRAIN.medians * median(changes) || 0, ALIKE, GRAIN.most);
}

/**
 * Where the picture changes, the background is whichever picture's colour best continues it from the border,
 * the surest pixels first. A median would take the body of a figure that walks on the spot for background.
 */
function spreadInwards(
  pictures: Colours[],
  changing: Uint8Array,
  steady: Blob[],
  size: Size,
  slack: number,
): Colours {
  const colours = (pictures[0] as Colours).slice();
  const isKnown = pixelsOf(
    steady.filter((blob) => isAtBorder(blob, size)).flatMap(({ runs }) => Array.from(runs)),
    size,
  );
  const costs = new Uint16Array(colours.length).fill(0xffff);
  const queues: number[][] = Array.from({ length: 256 + RARITY }, () => []);
  const seen = new Uint32Array(pictures.length);
  let cheapest = 0;
  const offer = (place: number, beside: number): void => {
    if (place < 0 || place >= colours.length || isKnown[place] || !changing[place]) return;
    for (let index = 0; index < seen.length; index++) seen[index] = pictures[index]?.[place] as number;
    const before = costs[place] as number;
    for (const colour of seen) {
      const step = colourGap(colour, beside);
      if (step >= (costs[place] as number)) continue;
      let unlike = 0;
      for (const other of seen) if (colourGap(colour, other) > slack) unlike++;
      const cost = step + Math.floor((RARITY * unlike) / seen.length);
      if (cost < (costs[place] as number)) [costs[place], colours[place]] = [cost, colour];
    }
    if (costs[place] === before) return;
    queues[costs[place] as number]?.push(place);
    cheapest = Math.min(cheapest, costs[place] as number);
  };
  const offerRound = (place: number): void => {
    for (const step of [-size.width, -1, 1, size.width]) offer(place + step, colours[place] as number);
  };
  for (let place = 0; place < colours.length; place++) if (isKnown[place]) offerRound(place);
  while (cheapest < queues.length) {
    const place = queues[cheapest]?.pop();
    if (place === undefined) cheapest++;
    else if (!isKnown[place]) {
      isKnown[place] = 1;
      offerRound(place);
    }
  }
  return colours;
}

/** The islands that never change, and that the character surrounds. */
function coreOf(steady: Blob[], moving: Uint8Array[], size: Size): Silhouette {
  const isSurrounded = ({ runs }: Blob): boolean => {
    const ends: number[] = [];
    for (let at = 0; at < runs.length; at += 3) {
      const row = (runs[at] as number) * size.width;
      ends.push(row + (runs[at + 1] as number), row + (runs[at + 2] as number) - 1);
    }
    return mean(moving.map((pixels) => mean(ends.map((place) => pixels[place] as number)))) >= SURROUNDED;
  };
  return steady
    .filter((blob) => blob.area >= SMALLEST_CORE && !isAtBorder(blob, size) && isSurrounded(blob))
    .flatMap(({ runs }) => Array.from(runs));
}

export function isAtBorder({ runs }: Blob, { width, height }: Size): boolean {
  const { left, top, right, bottom } = boundsOf(runs);
  return left === 0 || top === 0 || right === width - 1 || bottom === height - 1;
}
