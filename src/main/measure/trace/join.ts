// Joins branches end to end into the strokes that a pen would make.
import { type Drawing, distance, minus, type Point, type Stroke, scaled } from '../../../common/geometry.ts';

const MAX_GAP = 2.5;
/** As 1 − cos(turn): about 66°. */
const MAX_TURN = 0.6;

interface End {
  /** Its branch, starting from this end. */
  inwards: Stroke;
  point: Point;
  /** The way in which the pen leaves, of length 1. */
  heading: Point;
  opposite: End;
  joined?: End;
}

/** A heading is taken over `lookBack` points, less the nearest quarter, since thinning bends a line close to a fork. */
export function join(branches: Drawing, lookBack: number): Drawing {
  const dots = branches.filter((branch) => branch.length === 1);
  const ends = branches.filter((branch) => branch.length > 1).flatMap((branch) => endsOf(branch, lookBack));
  const straightOn = possibleJoins(ends).sort((one, other) => one.turn - other.turn);
  for (const { a, b } of [...corners(ends), ...straightOn])
    if (!a.joined && !b.joined) [a.joined, b.joined] = [b, a];
  const drawn = new Set<End>();
  const strokes: Drawing = [];
  // Once every free end has been started from, only loops are left.
  for (const start of [...ends.filter((end) => !end.joined), ...ends])
    if (!drawn.has(start)) strokes.push(draw(start, drawn));
  return [...strokes, ...dots];
}

function endsOf(branch: Stroke, lookBack: number): End[] {
  const [first, last] = [branch, branch.toReversed()].map((inwards) => {
    const point = inwards[0] as Point;
    const back = Math.min(lookBack, inwards.length - 1);
    const way = minus(inwards[back >> 2] as Point, inwards[back] as Point);
    return { inwards, point, heading: scaled(way, 1 / (distance(way) || 1)) };
  }) as [End, End];
  [first.opposite, last.opposite] = [last, first];
  return [first, last];
}

/** Where only two branches meet, a spur has gone, and they are one line however sharp the turn. */
function corners(ends: End[]): { a: End; b: End }[] {
  const meetings = Map.groupBy(ends, ({ point }) => point.join());
  return [...meetings.values()].flatMap(([a, b, third]) => (a && b && !third ? { a, b } : []));
}

function possibleJoins(ends: End[]): { a: End; b: End; turn: number }[] {
  const downwards = ends.toSorted((a, b) => a.point[1] - b.point[1]);
  const joins = [];
  for (const [index, a] of downwards.entries()) {
    for (let next = index + 1; next < downwards.length; next++) {
      const b = downwards[next] as End;
      if (b.point[1] - a.point[1] > MAX_GAP) break;
      if (distance(a.point, b.point) > MAX_GAP) continue;
      const turn = 1 + a.heading[0] * b.heading[0] + a.heading[1] * b.heading[1];
      if (turn < MAX_TURN) joins.push({ a, b, turn });
    }
  }
  return joins;
}

function draw(start: End, drawn: Set<End>): Stroke {
  const parts: Drawing = [];
  let end: End | undefined = start;
  for (; end && !drawn.has(end); end = end.opposite.joined) {
    drawn.add(end).add(end.opposite);
    parts.push(end.inwards);
  }
  if (end) parts.push([start.point]);
  return parts.flat();
}
