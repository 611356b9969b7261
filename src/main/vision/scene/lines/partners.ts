// Pairs each stroke of one key with one of the next.

import { munkres } from 'munkres';
import {
  between,
  boxOf,
  centroidOf,
  type Drawing,
  distance,
  dot,
  lengthOf,
  minus,
  neighbours,
  type Point,
  plus,
  type Stroke,
  samplesOf,
  scaled,
} from '../../../../common/geometry.ts';
import { lowest, sum } from '../../../../common/statistics.ts';
import { lattice, spread } from '../../sampling.ts';
import type { TakeFacts } from '../../scale.ts';

interface Pairing {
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

const CLAMP = 30;
const CELL = 3;
/** The first search tries this many shifts each way from the centroids' own, across half the drawing. */
const COARSE_STEPS = 8;
const COARSE = lattice(COARSE_STEPS);
const FINE = lattice(1);
const FINEST_STEP = 0.5;
const COARSE_SAMPLES = 64;
const FINE_SAMPLES = 256;

/** A turn is measured between the samples this many before and after. */
const REACH = 4;
/** As 1 − cos(turn). It is the turn at which the tracer stops joining. */
const SHARP = 0.6;
const SAMPLES_A_PIECE = 40;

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

/**
 * The translation that lays one drawing best over another. Both are samples in standard pixels. Add the result
 * to `moved` to bring it to `fixed`.
 */
function bestShift(moved: Point[], fixed: Point[]): Point {
  const distanceAt = distanceField(fixed);
  const best = (shifts: Point[], count: number): Point => {
    const samples = spread(moved, count);
    const cost = ([dx, dy]: Point): number =>
      samples.reduce((total, point) => total + distanceAt(point[0] + dx, point[1] + dy), 0);
    return lowest(shifts, (shift) => cost(shift)) as Point;
  };
  const { left, top, right, bottom } = boxOf(fixed);
  let step = Math.max(CLAMP, right - left, bottom - top) / 2 / COARSE_STEPS;
  const centred = minus(centroidOf(fixed), centroidOf(moved));
  let shift = best([[0, 0], ...around(centred, step, COARSE)], COARSE_SAMPLES);
  for (; step >= FINEST_STEP; step /= 2) shift = best(around(shift, step, FINE), FINE_SAMPLES);
  return shift;
}

function around(centre: Point, step: number, offsets: Point[]): Point[] {
  return offsets.map((offset) => plus(centre, scaled(offset, step)));
}

/** The two-pass chamfer transform. */
function distanceField(samples: Point[]): (x: number, y: number) => number {
  const box = boxOf(samples);
  const [left, top] = [box.left - CLAMP, box.top - CLAMP];
  // Strokes may lie far outside the frame.
  const cell = Math.max(CELL, (box.right - left) / 1000, (box.bottom - top) / 1000);
  const columns = Math.ceil((box.right + CLAMP - left) / cell) + 2;
  const field = new Float32Array(columns * (Math.ceil((box.bottom + CLAMP - top) / cell) + 2)).fill(CLAMP);
  const cellAt = (x: number, y: number): number =>
    Math.round((y - top) / cell) * columns + Math.round((x - left) / cell);
  for (const [x, y] of samples) field[cellAt(x, y)] = 0;
  for (const way of [1, -1]) {
    const row = way * columns;
    for (let done = columns + 1; done < field.length; done++) {
      const at = way > 0 ? done : field.length - 1 - done;
      const straight = Math.min(field[at - way] as number, field[at - row] as number) + cell;
      const diagonal =
        Math.min(field[at - row - 1] as number, field[at - row + 1] as number) + cell * Math.SQRT2;
      field[at] = Math.min(field[at] as number, straight, diagonal);
    }
  }
  return (x, y) => (x < left || x > box.right + CLAMP ? CLAMP : (field[cellAt(x, y)] ?? CLAMP));
}

/**
 * Where one traced stroke ends and the next begins is an accident of which lines touch. Two drawings' strokes
 * can be compared only once both are cut by one rule: at sharp corners, and into lengths of about 80 pixels.
 */
export function recut(drawing: Drawing, scale: number): Drawing {
  return drawing.flatMap((stroke) => betweenCorners(samplesOf(stroke, scale))).flatMap(inLengths);
}

function betweenCorners(samples: Stroke): Drawing {
  const turns = samples.map((point, at) => turnAt(samples[at - REACH], point, samples[at + REACH]));
  const pieces: Drawing = [];
  let start = 0;
  for (const [at, turn] of turns.entries()) {
    if (turn <= SHARP || at - start < REACH || turn < Math.max(...turns.slice(at - REACH, at + REACH)))
      continue;
    pieces.push(samples.slice(start, at + 1));
    start = at;
  }
  return [...pieces, samples.slice(start)];
}

function inLengths(samples: Stroke): Drawing {
  const count = Math.max(1, Math.round(samples.length / SAMPLES_A_PIECE));
  const cut = (piece: number): number => Math.floor((piece * (samples.length - 1)) / count);
  return Array.from({ length: count }, (_, piece) => samples.slice(cut(piece), cut(piece + 1) + 1));
}

function turnAt(before: Point | undefined, point: Point, after: Point | undefined): number {
  if (!before || !after) return 0;
  const [into, out] = [minus(point, before), minus(after, point)];
  return 1 - dot(into, out) / (distance(into) * distance(out) || 1);
}
