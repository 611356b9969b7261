// From a picture of line art to strokes.
import type { Drawing } from '../../../common/geometry.ts';
import type { Grey } from '../../media/pictures/grey.ts';
import { type Cover, coverOf } from './cover.ts';
import { lineArtIn } from './line-art.ts';
import { linesOf } from './lines.ts';
import { LARGE_PIECE } from './pieces.ts';
import { shade } from './shade.ts';
import { pointAt, type Sheet } from './sheet.ts';
import { tidy } from './tidy.ts';
import type { Trace } from './types.ts';

/** Broad ink is shaded until no more than this share of all the ink is missed. */
const SHADED_TO = 0.01;
const MAX_MISSED_POINTS = 200;

/** Refuses what is not line art, calling it `name`. */
export function traceGrey(grey: Grey, name: string = 'The picture'): Trace {
  const { ink, pieces } = lineArtIn(grey, name);
  if (pieces.length === 0) return { strokes: [], recall: 0, piecesKept: 0, halfWidth: 0, missed: [] };
  const { lines, halfWidth } = linesOf(ink, pieces);
  const { strokes, cover } = shadedIn(ink, lines, Math.ceil(halfWidth) + 2);
  const large = pieces.filter((piece) => piece.length >= LARGE_PIECE);
  const lost = large.filter((piece) => !piece.some(cover.isUnderLine));
  const every = Math.ceil(cover.missed.length / MAX_MISSED_POINTS);
  return {
    strokes,
    recall: 1 - cover.missed.length / ink.pixels.length,
    piecesKept: 1 - lost.length / Math.max(1, large.length),
    halfWidth,
    missed: cover.missed.filter((_, index) => index % every === 0).map((pixel) => pointAt(ink, pixel)),
  };
}

function shadedIn(ink: Sheet, lines: Drawing, reach: number): { strokes: Drawing; cover: Cover } {
  const cover = coverOf(ink, lines, reach);
  const wanted = cover.missed.length - SHADED_TO * ink.pixels.length;
  if (wanted <= 0) return { strokes: lines, cover };
  const strokes = [...lines, ...shade(ink, cover.missed, reach, wanted).map(tidy)];
  return { strokes, cover: coverOf(ink, strokes, reach) };
}
