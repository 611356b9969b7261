// The room that a character takes up, whether or not its outline is closed.

import type { TakeFacts } from '../../scale.ts';
import { type DashedLine, lineOf } from '../lines/dashes.ts';
import type { Cel } from '../scene.ts';

export type Hull = (x: number, y: number) => boolean;

const BAND = 4;

/** The tracer bends a line where it meets the character or the edge of the frame. */
const MARGIN = 5;

/** Holds each place that has ink to its left and right and above and below it, give or take `margin`. */
export function hullOf(lines: DashedLine[], margin: number): Hull {
  const dashes = lines.flat();
  const inRow = spans(
    dashes.map(({ x, y }) => [y, x]),
    margin,
  );
  const inColumn = spans(
    dashes.map(({ x, y }) => [x, y]),
    margin,
  );
  return (x, y) => inRow(y, x) && inColumn(x, y);
}

function spans(places: [across: number, along: number][], margin: number): Hull {
  const bands = new Map<number, { from: number; to: number }>();
  for (const [across, along] of places) {
    for (let band = Math.floor((across - margin) / BAND); band * BAND <= across + margin; band++) {
      const span = bands.get(band);
      if (!span) bands.set(band, { from: along, to: along });
      else if (along < span.from) span.from = along;
      else if (along > span.to) span.to = along;
    }
  }
  return (across, along) => {
    const span = bands.get(Math.floor(across / BAND));
    return span !== undefined && along >= span.from - margin && along <= span.to + margin;
  };
}

/**
 * Where scenery cannot be seen, so that its absence there is no fault. In standard pixels. A vector take's
 * scenery is all there, even where it is not painted.
 */
export function hiddenIn({ character, trace }: Cel, { width, height, scale }: TakeFacts): Hull {
  if (!trace) return () => false;
  const isBehind = hullOf(
    character.map((stroke) => lineOf(stroke, scale)),
    MARGIN,
  );
  const [right, bottom] = [width / scale - MARGIN, height / scale - MARGIN];
  return (x, y) => x < MARGIN || y < MARGIN || x > right || y > bottom || isBehind(x, y);
}
