// Pairs each stroke of one key with one of the next.

import { munkres } from 'munkres';
import {
  between,
  centroidOf,
  type Drawing,
  distance,
  lengthOf,
  neighbours,
  type Point,
  plus,
  type Stroke,
  samplesOf,
  scaled,
} from '../../../../common/geometry.ts';
import { lowest, sum } from '../../../../common/statistics.ts';
import type { TakeFacts } from '../../specimen.ts';
import { bestShift } from './chamfer.ts';

export interface Pairing {
  /** Of both keys' length, in per cent. */
  kept: number;
  unmatched: [Drawing, Drawing];
}

interface Outline {
  points: Point[];
  centre: Point;
  length: number;
  isLoop: boolean;
}

const POINTS = 16;
/** Outlines have this many points for each that is compared, so that a loop can be started between them. */
const FINER = 4;
const STEPS = (POINTS - 1) * FINER;
const LOOP_GAP = 3;
const LENGTH_PENALTY = 0.5;
/** As a share of the frame's width. */
const FARTHEST = 0.08;

/** Neither key may be blank. */
export function pairStrokes(
  first: Drawing,
  second: Drawing,
  { width, scale }: TakeFacts,
  isTraced: boolean,
): Pairing {
  const samples = (drawing: Drawing): Point[] =>
    drawing.flatMap((stroke) => samplesOf(stroke, scale)).map((point) => scaled(point, 1 / scale));
  const shift = scaled(bestShift(samples(first), samples(second)), scale);
  const rows = first.map((stroke) =>
    outlineOf(
      stroke.map((point) => plus(point, shift)),
      scale,
    ),
  );
  const columns = second.map((stroke) => outlineOf(stroke, scale));
  const limit = FARTHEST * width;
  const costs = rows.map((row) =>
    Float64Array.from(columns, (column) => costOf(row, column, limit, isTraced)),
  );
  const pairs = munkres(costs).filter(([row, column]) => (costs[row]?.[column] as number) < limit);
  const without = (drawing: Drawing, side: 0 | 1): Drawing => {
    const paired = new Set(pairs.map((pair) => pair[side]));
    return drawing.filter((_, index) => !paired.has(index));
  };
  const unmatched: Pairing['unmatched'] = [without(first, 0), without(second, 1)];
  const total = (drawings: Drawing[]): number =>
    sum(drawings.flat().map((stroke) => inkLength(stroke, scale)));
  return { kept: 100 * (1 - total(unmatched) / total([first, second])), unmatched };
}

/** Clamped at the limit, so that a stroke with no partner cannot take another's for being a little less far. */
function costOf(a: Outline, b: Outline, limit: number, isTraced: boolean): number {
  const penalty = 1 + LENGTH_PENALTY * (Math.max(a.length / b.length, b.length / a.length) - 1);
  const mayTurn = isTraced && (a.isLoop || b.isLoop);
  // The mean distance is never less than that between the centres.
  if (!mayTurn && distance(a.centre, b.centre) * penalty >= limit) return limit;
  // The tracer starts a loop anywhere, so it is started again beside its partner's start.
  const [own, other] = b.isLoop ? [a, b] : [b, a];
  const start = mayTurn ? nearestTo(own.points[0] as Point, other.points) : 0;
  const pointAt = (step: number): Point =>
    other.points[start + step > STEPS ? start + step - STEPS : start + step] as Point;
  let [forward, reversed] = [0, 0];
  for (let step = 0; step <= STEPS; step += FINER) {
    forward += distance(own.points[step] as Point, pointAt(step));
    reversed += distance(own.points[step] as Point, pointAt(STEPS - step));
  }
  return Math.min(limit, (Math.min(forward, reversed) / POINTS) * penalty);
}

function nearestTo(point: Point, points: Point[]): number {
  return lowest(points.keys(), (index) => distance(point, points[index] as Point)) as number;
}

function outlineOf(stroke: Stroke, scale: number): Outline {
  const step = lengthOf(stroke) / STEPS;
  const points: Point[] = [];
  let along = 0;
  for (const [a, b] of neighbours(stroke)) {
    const length = distance(a, b);
    while (points.length < STEPS && points.length * step < along + length)
      points.push(between(a, b, (points.length * step - along) / length));
    along += length;
  }
  while (points.length <= STEPS) points.push(stroke.at(-1) as Point);
  const centre = centroidOf(points.filter((_, index) => index % FINER === 0));
  const isLoop = distance(stroke[0] as Point, stroke.at(-1) as Point) <= LOOP_GAP * scale;
  return { points, centre, length: inkLength(stroke, scale), isLoop };
}

/** A dot counts as a pixel. */
function inkLength(stroke: Stroke, scale: number): number {
  return Math.max(scale, lengthOf(stroke));
}
