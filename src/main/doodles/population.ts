// A drawing's manner as six numbers, and how typical those are among real doodles.

import { boxOf, type Drawing, distance, minus, neighbours, type Stroke } from '../../common/geometry.ts';
import { deviation, highest, mean, median, sum } from '../../common/statistics.ts';
import { DOODLE_SIDE } from './doodle.ts';
import type { Population } from './types.ts';

const NEIGHBOURS = 25;
const BASELINE_SIZE = 1500;
/** Keeps a statistic on which all the doodles agree from dividing by zero. */
const LEAST_DEVIATION = 1e-6;

export interface Typicality {
  /** The mean distance to the nearest doodles, in deviations. */
  remoteness: number;
  /** The percentage of real doodles that are at least as remote. */
  percentile: number;
  /** Indexes of those doodles, nearest first. */
  nearest: number[];
  /** How far the drawing is from their mean on each statistic. */
  gaps: number[];
}

interface Neighbour {
  index: number;
  distance: number;
}

/** In order: each one's name in a result, and what is said of a drawing with too little or too much of it. */
const STATISTICS = [
  { name: 'strokes', low: 'fewer strokes', high: 'more strokes' },
  { name: 'log_points', low: 'less detail', high: 'more detail' },
  { name: 'median_segment', low: 'shorter straight runs', high: 'longer straight runs' },
  { name: 'total_length', low: 'less line', high: 'more line' },
  { name: 'mean_turn', low: 'gentler turns', high: 'sharper turns' },
  { name: 'aspect', low: 'a taller shape', high: 'a wider shape' },
] as const;

/** Takes the statistics of two doodles or more. */
export function populationOf(doodles: number[][]): Population {
  const deviations = columnsOf(doodles).map((column) => deviation(column) + LEAST_DEVIATION);
  const places = doodles.map((statistics) => inDeviations(statistics, deviations));
  const baseline = places
    .slice(0, BASELINE_SIZE)
    .map((place, index) => remotenessOf(nearestTo(place, places, index)));
  return { deviations, places, baseline };
}

export function typicalityOf(statistics: number[], { deviations, places, baseline }: Population): Typicality {
  const place = inDeviations(statistics, deviations);
  const nearest = nearestTo(place, places);
  const remoteness = remotenessOf(nearest);
  const centre = columnsOf(nearest.map(({ index }) => places[index] as number[])).map(mean);
  return {
    remoteness,
    percentile: 100 * (1 - baseline.filter((own) => own < remoteness).length / baseline.length),
    nearest: nearest.map(({ index }) => index),
    gaps: difference(place, centre),
  };
}

/** How far one drawing's statistics are from another's, in deviations. */
export function gapsBetween(own: number[], other: number[], { deviations }: Population): number[] {
  return inDeviations(difference(own, other), deviations);
}

/** The baseline asks this for millions of pairs, so only the nearest so far are kept, and nothing is sorted. */
function nearestTo(place: number[], places: number[][], except?: number): Neighbour[] {
  const wanted = Math.min(NEIGHBOURS, places.length - 1);
  const nearest: Neighbour[] = [];
  let reach = Infinity;
  for (let index = 0; index < places.length; index++) {
    const distance = distanceBetween(place, places[index] as number[]);
    if (distance >= reach || index === except) continue;
    nearest.splice(nearest.findLastIndex((each) => each.distance <= distance) + 1, 0, { index, distance });
    if (nearest.length > wanted) nearest.pop();
    reach = nearest[wanted - 1]?.distance ?? Infinity;
  }
  return nearest;
}

function distanceBetween(a: number[], b: number[]): number {
  let squares = 0;
  for (let axis = 0; axis < a.length; axis++) squares += ((a[axis] as number) - (b[axis] as number)) ** 2;
  return Math.sqrt(squares);
}

function remotenessOf(nearest: Neighbour[]): number {
  return mean(nearest.map(({ distance }) => distance));
}

function inDeviations(statistics: number[], deviations: number[]): number[] {
  return statistics.map((value, axis) => value / (deviations[axis] as number));
}

function difference(a: number[], b: number[]): number[] {
  return a.map((value, axis) => value - (b[axis] as number));
}

function columnsOf(rows: number[][]): number[][] {
  return (rows[0] ?? []).map((_, axis) => rows.map((row) => row[axis] as number));
}

/** Six numbers that describe a drawing's manner, whatever its size and place. The drawing must not be blank. */
export function strokeStatistics(drawing: Drawing): number[] {
  const points = drawing.flat();
  const { left, top, right, bottom } = boxOf(points);
  const [width, height] = [right - left, bottom - top];
  const factor = DOODLE_SIDE / Math.max(width, height, 1);
  const lengths = drawing.flatMap((stroke) => neighbours(stroke).map(([a, b]) => distance(a, b) * factor));
  const turns = drawing.flatMap(turnsOf);
  return [
    drawing.length,
    Math.log(points.length),
    lengths.length > 0 ? median(lengths) : 0,
    sum(lengths) / DOODLE_SIDE,
    turns.length > 0 ? mean(turns) : 0,
    (width * factor) / Math.max(height * factor, 1),
  ];
}

export function byName(statistics: number[]): Record<string, number | undefined> {
  return Object.fromEntries(STATISTICS.map(({ name }, index) => [name, statistics[index]]));
}

/** Such as "more strokes", given how far a drawing is from another on each statistic, in deviations. */
export function describeLargest(gaps: number[]): string {
  const gapAt = (index: number): number => gaps[index] ?? 0;
  const index = highest(STATISTICS.keys(), (each) => Math.abs(gapAt(each))) ?? 0;
  const { low, high } = STATISTICS[index] ?? STATISTICS[0];
  return gapAt(index) < 0 ? low : high;
}

/** From 0 to π at each inner point. */
function turnsOf(stroke: Stroke): number[] {
  const headings = neighbours(stroke).map(([a, b]) => {
    const [x, y] = minus(b, a);
    return Math.atan2(y, x);
  });
  return neighbours(headings).map(([from, to]) => Math.PI - Math.abs(Math.PI - Math.abs(to - from)));
}
