// What stands in front of the backdrop in one picture.
import { highest } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/index.ts';
import { type Blob, blobsOf } from '../blobs.ts';
import { eachRun, type Silhouette, silhouetteOf } from '../silhouette.ts';
import type { Backdrop } from './backdrop.worker.ts';
import { apart, type Rgb } from './change.ts';

/** A shadow leaves at least this share of the light, and tints it by at most this share of the grain. */
const SHADOW = { darkest: 0.7, tint: 0.4 };
/** Of the largest piece: a smaller piece is noise, and a smaller hole is where the subject matches the scenery. */
const SPECK = { piece: 0.03, hole: 0.005 };
/** Of the picture: with no piece as large as this, the subject is out of shot. */
const SMALLEST_SUBJECT = 0.0005;

export default function foreground(request: Backdrop & { picture: Rgb; size: Size }): Silhouette {
  const { picture, scenery, grain, size } = request;
  const pixels = new Uint8Array(size.width * size.height);
  for (let place = 0; place < pixels.length; place++)
    if (apart(picture, scenery, place) > grain && !isShadow(picture, request, place)) pixels[place] = 1;
  const pieces = blobsOf(silhouetteOf(pixels, size));
  const largest = highest(pieces, ({ area }) => area)?.area ?? 0;
  if (largest < SMALLEST_SUBJECT * pixels.length) return [];
  const holes = blobsOf(
    silhouetteOf(
      pixels.map((value) => 1 - value),
      size,
    ),
  );
  const paint = ({ runs }: Blob, value: number): void =>
    eachRun(runs, (y, left, right) => pixels.fill(value, y * size.width + left, y * size.width + right));
  for (const hole of holes) if (hole.area < SPECK.hole * largest) paint(hole, 1);
  for (const piece of pieces) if (piece.area < SPECK.piece * largest) paint(piece, 0);
  return silhouetteOf(pixels, size);
}

/** A shadow dims each colour by the same share. */
function isShadow(picture: Rgb, { scenery, grain }: Backdrop, place: number): boolean {
  const light = (rgb: Rgb, channel: number): number => rgb[3 * place + channel] as number;
  const total = (rgb: Rgb): number => light(rgb, 0) + light(rgb, 1) + light(rgb, 2);
  const share = total(picture) / total(scenery);
  const keepsTint = (channel: number): boolean =>
    Math.abs(light(picture, channel) - share * light(scenery, channel)) <= SHADOW.tint * grain;
  return share >= SHADOW.darkest && share < 1 && keepsTint(0) && keepsTint(1) && keepsTint(2);
}
