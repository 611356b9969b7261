// The ink of a picture, or the reason why it has none to trace.
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Grey } from '../../media/grey.ts';
import { close } from './close.ts';
import { inkOf } from './ink.ts';
import { paperOf } from './paper.ts';
import { piecesOf } from './pieces.ts';
import { isLightOnDark, negative } from './polarity.ts';
import { shadesOf } from './shades.ts';
import type { Sheet } from './sheet.ts';

const LEAST_BARE_PAPER = 0.65;
const MAX_PIECES = 5000;

export function lineArtIn(picture: Grey, name: string): { ink: Sheet; pieces: Int32Array[] } {
  const refusal = (reason: string): Refusal =>
    new Refusal(`${name} is not line art: ${reason}. Give the drawing's lines alone, on plain paper.`);
  const shades = shadesOf(picture);
  const [grey, paperShades] = isLightOnDark(shades)
    ? [negative(picture), shades.toReversed()]
    : [picture, shades];
  const paper = paperOf(grey, paperShades);
  if (paper.bareShare < LEAST_BARE_PAPER) {
    const percent = Math.floor(100 * paper.bareShare);
    throw refusal(`only ${percent}% of it is bare paper, as in a photograph, a painting or noise`);
  }
  const ink = close(inkOf(grey, paper));
  const pieces = piecesOf(ink);
  if (pieces.length > MAX_PIECES)
    throw refusal(`its ink is in over ${counted(MAX_PIECES, 'piece')}, as in noise or a halftone`);
  return { ink, pieces };
}
