// From ink to the lines along its middle, and round its solid shapes.
import {
  centroidOf,
  type Drawing,
  distance,
  isClockwise,
  minus,
  type Point,
  type Stroke,
  scaled,
  simplify,
} from '../../../common/geometry.ts';
import { lowest, median } from '../../../common/statistics.ts';
import { scaleOf } from '../scale.ts';
import {
  type Bitmap,
  type Depth,
  depthIn,
  LARGE_PIECE,
  type Pixel,
  pointAt,
  stepsRound,
  without,
} from './bitmap.ts';
import { type Branch, branchesOf, endsOf, meetingsOf, thin } from './skeleton.ts';

/** Half-widths. Ink that is mostly broader than the widest pen is a silhouette, and a fine pen outlines it. */
const PENS = { fine: 1, widest: 10 };

/** A bridge is at most this many times the depths of its two forks. The flatter a crossing, the longer it is. */
const BRIDGE = 1.25;

interface Crossing {
  forks: Pixel[];
  centre: Point;
  /** How many branches leave it. */
  ways: number;
}

/** A spur ends within this many pixels of the edge of the line that it leaves. */
const SPUR = 2;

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

const TOLERANCE = 1.1;

export function linesOf(ink: Bitmap, pieces: Int32Array[]): { lines: Drawing; halfWidth: number } {
  const depth = depthIn(ink);
  const skeleton = thin(ink);
  const spine = [...skeleton.pixels];
  const depths = spine.map((pixel) => depth(pixel));
  const halfWidth = median(depths);
  const pen = halfWidth > PENS.widest * scaleOf(ink) ? PENS.fine : halfWidth;
  // A dot that was meant is at least as large as the tip of the pen.
  const leastDot = Math.min(LARGE_PIECE, (2 * pen - 1) ** 2);
  const dust = pieces.filter((piece) => piece.length < leastDot).flatMap((piece) => [...piece]);
  const cores = spine.filter((_, index) => (depths[index] as number) > 2 * pen + 3);
  if (cores.length === 0) return { lines: linesAlong(without(skeleton, dust), depth, pen), halfWidth };
  const hollow = without(ink, insidesOf(ink, cores, depth, Math.ceil(pen) + 1).concat(dust));
  return { lines: linesAlong(thin(hollow), depthIn(hollow), pen), halfWidth };
}

function linesAlong(skeleton: Bitmap, depth: Depth, pen: number): Drawing {
  const branches = mergeCrossings(dropSpurs(branchesOf(skeleton), depth), skeleton, depth);
  return join(branches, Math.ceil(8 + 4 * pen)).map(tidyStroke);
}

/**
 * The inside of each shape that holds one of the `cores`, leaving a rim `rim` pixels wide. A solid shape, such
 * as a hoof, is drawn by its outline. Its ink would say little of where it is.
 */
function insidesOf(ink: Bitmap, cores: Pixel[], depth: Depth, rim: number): Pixel[] {
  const inside = [...cores];
  const isSeen = new Uint8Array(ink.bits.length);
  for (const pixel of inside) isSeen[pixel] = 1;
  const steps = stepsRound(ink);
  for (const pixel of inside) {
    for (let way = 0; way < 8; way += 2) {
      const next = pixel + (steps[way] as number);
      if (isSeen[next]) continue;
      isSeen[next] = 1;
      if (depth(next, rim + 1) > rim) inside.push(next);
    }
  }
  return inside;
}

/** Where two lines cross, thinning leaves two forks and a short bridge. This makes them one fork again. */
function mergeCrossings(branches: Branch[], sheet: Bitmap, depth: Depth): Drawing {
  const toPoint = (pixel: Pixel): Point => pointAt(sheet, pixel);
  const crossings = new Map<Pixel, Crossing>();
  for (const [fork, ways] of meetingsOf(branches))
    crossings.set(fork, { forks: [fork], centre: toPoint(fork), ways });
  const at = (fork: Pixel): Crossing => crossings.get(fork) as Crossing;

  const kept: Branch[] = [];
  for (const branch of branches.toSorted((a, b) => a.length - b.length)) {
    const [from, to] = endsOf(branch);
    const [a, b] = [at(from), at(to)];
    // Measuring between centres too keeps a row of forks, as in hatching, from becoming one.
    const length = Math.max(branch.length - 1, distance(a.centre, b.centre));
    if (a.ways < 3 || b.ways < 3 || length > BRIDGE * (depth(from) + depth(to))) kept.push(branch);
    else if (a === b) a.ways -= 2;
    else {
      const forks = [...a.forks, ...b.forks];
      const merged = { forks, centre: centroidOf(forks.map(toPoint)), ways: a.ways + b.ways - 2 };
      for (const fork of forks) crossings.set(fork, merged);
    }
  }
  const centre = (fork: Pixel): Point => at(fork).centre.map(Math.round) as Point;
  return kept.map((branch) =>
    branch.map((pixel, index) =>
      index === 0 || index === branch.length - 1 ? centre(pixel) : toPoint(pixel),
    ),
  );
}

/** Takes out the branches that thinning makes and nobody drew. */
function dropSpurs(branches: Branch[], depth: Depth): Branch[] {
  const meeting = meetingsOf(branches);
  const count = (pixel: Pixel): number => meeting.get(pixel) as number;
  // The shortest go first, and a fork keeps two branches, so that no piece of ink loses all of its own.
  return branches
    .toSorted((a, b) => a.length - b.length)
    .filter((branch) => {
      const [tip, fork] = endsOf(branch).sort((a, b) => count(a) - count(b));
      const isSpur = count(tip) === 1 && count(fork) > 2 && branch.length - 1 <= depth(fork) + SPUR;
      if (isSpur) meeting.set(fork, count(fork) - 1);
      return !isSpur;
    });
}

/**
 * Joins branches end to end into the strokes that a pen would make. A heading is taken over `lookBack` points,
 * less the nearest quarter, since thinning bends a line close to a fork.
 */
function join(branches: Drawing, lookBack: number): Drawing {
  const dots = branches.filter((branch) => branch.length === 1);
  const ends = branches
    .filter((branch) => branch.length > 1)
    .flatMap((branch) => looseEndsOf(branch, lookBack));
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

function looseEndsOf(branch: Stroke, lookBack: number): End[] {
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

export function tidyStroke(stroke: Stroke): Stroke {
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
