// The character's silhouette in one picture: what stands in front of the plate.
import type { Box } from '../../../common/geometry.ts';
import type { Size } from '../../media/index.ts';
import { type Blob, blobsOf, grown, inverse, shrunk } from '../masks/blobs.ts';
import { boundsOf, eachRun, type Silhouette, silhouetteOf } from '../masks/silhouette.ts';
import { type Colours, differing } from './colours.ts';
import { type ColourPlate, isAtBorder } from './plate.worker.ts';

/** Breaks of up to twice this many pixels are closed, as in a pencil line. */
const BREAK = 2;
/** Shares of the largest piece: a smaller piece than this area is dust, and one farther off than this of its size is not the character's. */
const [DUST, NEAR] = [0.01, 0.4];
/** In pixels. With no piece as large, the picture is blank. */
const SMALLEST = 24;

export default function figure(request: { picture: Colours; plate: ColourPlate; size: Size }): Silhouette {
  const { picture, plate, size } = request;
  const paint = (pixels: Uint8Array, runs: Silhouette): void =>
    eachRun(runs, (y, left, right) => pixels.fill(1, y * size.width + left, y * size.width + right));
  const marks = differing(picture, plate.colours, plate.slack);
  paint(marks, plate.core);
  const whole = shrunk(grown(marks, size, BREAK), size, BREAK);
  for (const gap of blobsOf(silhouetteOf(inverse(whole), size)))
    if (!isAtBorder(gap, size)) paint(whole, gap.runs);
  const kept = new Uint8Array(whole.length);
  for (const { runs } of characterAmong(blobsOf(silhouetteOf(whole, size)))) paint(kept, runs);
  return silhouetteOf(kept, size);
}

/** The largest piece, with those that lie near it or near one another. */
function characterAmong(pieces: Blob[]): Blob[] {
  const [largest] = pieces.sort((a, b) => b.area - a.area);
  if (!largest || largest.area < SMALLEST) return [];
  const sizeable = pieces.filter(({ area }) => area >= DUST * largest.area);
  for (let kept = [largest]; ; ) {
    const body = boundsOf(kept.flatMap(({ runs }) => Array.from(runs)));
    const reach = NEAR * Math.max(body.right - body.left, body.bottom - body.top);
    const gapTo = ({ left, top, right, bottom }: Box): number =>
      Math.max(left - body.right, body.left - right, top - body.bottom, body.top - bottom);
    const near = sizeable.filter(({ runs }) => gapTo(boundsOf(runs)) <= reach);
    if (near.length === kept.length) return kept;
    kept = near;
  }
}
