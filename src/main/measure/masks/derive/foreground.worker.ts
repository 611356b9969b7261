// What stands in front of the backdrop in one picture.
import { highest } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/clip.ts';
import { eachRun, silhouetteOf } from '../silhouette.ts';
import type { Silhouette } from '../types.ts';
import { differs, type Rgb } from './change.ts';
import { type Piece, piecesOf } from './pieces.ts';

/** A shadow leaves at least this share of the light, and the same share of each colour to within `tint`. */
const SHADOW = { darkest: 0.7, tint: 0.08 };
/** Of the largest piece: a smaller piece is noise, and a smaller hole is where the subject matches the scenery. */
const SPECK = { piece: 0.03, hole: 0.005 };
/** Of the picture: with no piece as large as this, the subject is out of shot. */
const SMALLEST_SUBJECT = 0.0005;

export default function foreground(request: { picture: Rgb; scenery: Rgb; size: Size }): Silhouette {
  const { picture, scenery, size } = request;
  const pixels = new Uint8Array(size.width * size.height);
  for (let place = 0; place < pixels.length; place++)
    if (differs(picture, scenery, place) && !isShadow(picture, scenery, place)) pixels[place] = 1;
  const pieces = piecesOf(silhouetteOf(pixels, size));
  const largest = highest(pieces, ({ area }) => area)?.area ?? 0;
  if (largest < SMALLEST_SUBJECT * pixels.length) return [];
  const holes = piecesOf(
    silhouetteOf(
      pixels.map((value) => 1 - value),
      size,
    ),
  );
  const paint = ({ runs }: Piece, value: number): void =>
    eachRun(runs, (y, left, right) => pixels.fill(value, y * size.width + left, y * size.width + right));
  for (const hole of holes) if (hole.area < SPECK.hole * largest) paint(hole, 1);
  for (const piece of pieces) if (piece.area < SPECK.piece * largest) paint(piece, 0);
  return silhouetteOf(pixels, size);
}

function isShadow(picture: Rgb, scenery: Rgb, place: number): boolean {
  const share = (at: number): number => ((picture[at] as number) + 1) / ((scenery[at] as number) + 1);
  const [red, green, blue] = [share(3 * place), share(3 * place + 1), share(3 * place + 2)];
  const [least, most] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  return least >= SHADOW.darkest && most < 1 && most - least <= SHADOW.tint;
}
