import { isClockwise, type Point, type Stroke } from '../../../common/geometry.ts';
import { simplify } from '../../../common/simplify.ts';
import { lowest } from '../../../common/statistics.ts';

const TOLERANCE = 1.1;

export function tidy(stroke: Stroke): Stroke {
  return simplify(fromTheTop(stroke), TOLERANCE);
}

/** Where the walk began is chance. The same line in the next drawing should start at the same place. */
function fromTheTop(stroke: Stroke): Stroke {
  const rank = ([x, y]: Point): number => x + 2 * y;
  const [first, last] = [stroke[0], stroke.at(-1)] as [Point, Point];
  if (first.join() !== last.join()) return rank(first) <= rank(last) ? stroke : stroke.toReversed();
  const top = stroke.indexOf(lowest(stroke, (point) => rank(point)) as Point);
  const loop = [...stroke.slice(top, -1), ...stroke.slice(0, top + 1)];
  return isClockwise(loop) ? loop : loop.toReversed();
}
