// Tells from one picture what a take is drawn with, so that plain line art need not be read in colour.
import type { Size } from '../../media/index.ts';
import { grown, shrunk } from '../masks/blobs.ts';
import { type Colours, countOf, differing, paperOf } from './colours.ts';

/** `mixed` has colour or pale pencil, which its dark lines may or may not go round. */
export type Medium = 'lines' | 'paint' | 'mixed';

/** The tracer takes for ink what is this many shades from white paper. */
const INK = 85;
/** A mark that is left after shrinking by this many pixels is no line. */
const BROAD = 4;
/** Shares: of the ink that is broad in paint, and of the marks that are broad, or ink, in line art. */
const PAINT = 0.7;
const LINES = { broad: 0.25, ink: 0.1 };

export default function medium({ picture, size }: { picture: Colours; size: Size }): Medium {
  const paper = paperOf(picture, size);
  const marks = differing(picture, paper);
  const shade = shadeOf(paper);
  const ink = marks.map(
    (isMark, at) => isMark && Number(Math.abs(shadeOf(picture[at] as number) - shade) > INK),
  );
  const broad = (pixels: Uint8Array): number => countOf(grown(shrunk(pixels, size, BROAD), size, BROAD));
  const [marked, inked] = [countOf(marks), countOf(ink)];
  if (broad(ink) > PAINT * inked) return 'paint';
  return broad(marks) <= LINES.broad * marked && inked >= LINES.ink * marked ? 'lines' : 'mixed';
}

/** Over white, as the tracer sees it. */
function shadeOf(colour: number): number {
  const light = 0.299 * (colour & 255) + 0.587 * ((colour >>> 8) & 255) + 0.114 * ((colour >>> 16) & 255);
  return light + 255 - (colour >>> 24);
}
