// A foot that lies along the ground is as near to the ground's place as a line that boils.
import type { Line } from '../lines/dashes.ts';
import { Nearby } from '../lines/nearby.ts';

/** In dashes. */
const LONGEST_SOLE = 20;
/** How near a sole is to the ground, and to the rest of its character. */
const REACH = 10;

/** The short lines of supposed scenery that touch the character and mostly run beside a longer one. */
export function solesAmong(scenery: Line[], character: Line[]): Set<Line> {
  const isShort = (line: Line): boolean => line.length <= LONGEST_SOLE;
  const ground = new Nearby(
    scenery.filter((line) => !isShort(line)),
    REACH,
  );
  const isAlongGround = (line: Line): boolean =>
    line.filter(({ x, y, slope }) => ground.gap(x, y, slope) <= REACH).length > line.length / 2;
  const doubles = scenery.filter((line) => isShort(line) && isAlongGround(line));
  if (doubles.length === 0) return new Set();
  const body = new Nearby(character, REACH);
  return new Set(doubles.filter((line) => line.some(({ x, y }) => body.gap(x, y) <= REACH)));
}
