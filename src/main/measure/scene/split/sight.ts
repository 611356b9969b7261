// Where scenery cannot be seen, so that its absence there is no fault.

import type { TakeFacts } from '../../specimen.ts';
import { lineOf } from '../lines/dashes.ts';
import type { Cel } from '../types.ts';
import { type Hull, hullOf } from './hull.ts';

/** The tracer bends a line where it meets the character or the edge of the frame. */
const MARGIN = 5;

/** In standard pixels. A vector take's scenery is all there, even where it is not painted. */
export function hiddenIn({ character, trace }: Cel, { width, height, scale }: TakeFacts): Hull {
  if (!trace) return () => false;
  const isBehind = hullOf(
    character.map((stroke) => lineOf(stroke, scale)),
    MARGIN,
  );
  const [right, bottom] = [width / scale - MARGIN, height / scale - MARGIN];
  return (x, y) => x < MARGIN || y < MARGIN || x > right || y > bottom || isBehind(x, y);
}
