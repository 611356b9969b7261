// The ink of a picture, or the reason why it has none to trace.
import { Refusal } from '../../../common/refusal.ts';
import type { Grey } from '../../media/pictures/grey.ts';
import { close } from './close.ts';
import { inkOf } from './ink.ts';
import { paperOf } from './paper.ts';
import { piecesOf } from './pieces.ts';
import { isLightOnDark, negative } from './polarity.ts';
import { shadesOf } from './shades.ts';
import type { Sheet } from './sheet.ts';

const MAX_MEGAPIXELS = { picture: 72, ink: 4 };
/** A photograph's smooth parts pass for uneven paper, so more of that is asked for. */
const LEAST_BARE_PAPER = { even: 0.65, uneven: 0.8 };
/** Ink is noise in more pieces than this, or one for so many pixels. A small picture is allowed `few`. */
const SPECKS = { most: 5000, pixelsEach: 400, few: 100 };
/** So it is if closing adds more than this share to it. */
const MAX_GROWTH = 0.3;

export function lineArtIn(picture: Grey, name: string): { ink: Sheet; pieces: Int32Array[] } {
  const area = picture.data.length;
  if (area > MAX_MEGAPIXELS.picture * 1e6) throw tooLarge(name, `${MAX_MEGAPIXELS.picture} million pixels`);
  const shades = shadesOf(picture);
  const isNegative = isLightOnDark(shades);
  const grey = isNegative ? negative(picture) : picture;
  const paper = paperOf(grey, isNegative ? shades.toReversed() : shades);
  if (paper.bareShare < LEAST_BARE_PAPER[paper.isEven ? 'even' : 'uneven']) {
    const percent = Math.floor(100 * paper.bareShare);
    throw notLineArt(name, `only ${percent}% of it is bare paper, as in a photograph, a painting or noise`);
  }
  const found = inkOf(grey, paper);
  if (found.pixels.length > MAX_MEGAPIXELS.ink * 1e6)
    throw tooLarge(name, `${MAX_MEGAPIXELS.ink} million pixels of ink`);
  const ink = close(found);
  const pieces = piecesOf(ink);
  const isSpeckled = pieces.length > Math.min(SPECKS.most, Math.max(SPECKS.few, area / SPECKS.pixelsEach));
  const isPorous = ink.pixels.length > (1 + MAX_GROWTH) * found.pixels.length + area / SPECKS.pixelsEach;
  if (isSpeckled || isPorous) throw notLineArt(name, 'its ink is in specks, as in noise or a halftone');
  return { ink, pieces };
}

function notLineArt(name: string, reason: string): Refusal {
  return new Refusal(`${name} is not line art: ${reason}. Give the drawing's lines alone, on plain paper.`);
}

function tooLarge(name: string, limit: string): Refusal {
  return new Refusal(`${name} is past the limit of ${limit} for tracing. Make it smaller.`);
}
