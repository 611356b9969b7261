// Points and strokes, in pixels from the top left.

import ramerDouglasPeucker from 'simplify-js';
import { median, sum } from './statistics.ts';

export type Point = [x: number, y: number];
/** Points joined by straight lines. One point alone is a dot. */
export type Stroke = Point[];
export type Drawing = Stroke[];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const SAMPLE_STEP = 2;

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const scaled = ([x, y]: Point, factor: number): Point => [x * factor, y * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** Math.hypot guards against overflow, at several times the cost. */
export function distance(a: Point, b: Point = [0, 0]): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}

/** Each item with the one after it: a stroke's segments, or a take's neighbouring keys. */
export function neighbours<T>(items: readonly T[]): [T, T][] {
  return items.slice(1).map((item, index) => [items[index] as T, item]);
}

export function lengthOf(stroke: Stroke): number {
  return neighbours(stroke).reduce((total, [a, b]) => total + distance(a, b), 0);
}

/** The first point, and each segment cut into equal steps of about two pixels times `scale`. */
export function samplesOf(stroke: Stroke, scale: number = 1): Point[] {
  const samples = stroke.slice(0, 1);
  for (const [a, b] of neighbours(stroke)) {
    const steps = Math.max(1, Math.floor(distance(a, b) / (SAMPLE_STEP * scale)));
    for (let step = 1; step <= steps; step++) samples.push(between(a, b, step / steps));
  }
  return samples;
}

export function boxOf(points: Iterable<Point>): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export function centroidOf(points: Point[]): Point {
  return scaled(points.reduce(plus, [0, 0]), 1 / points.length);
}

/** The median of each axis. */
export function medianPoint(points: Point[]): Point {
  return [median(points.map(([x]) => x)), median(points.map(([, y]) => y))];
}

/** On the screen. The outline may or may not repeat its first point. */
export function isClockwise(outline: Point[]): boolean {
  return (
    sum(neighbours([...outline, ...outline.slice(0, 1)]).map(([a, b]) => a[0] * b[1] - b[0] * a[1])) >= 0
  );
}

/** Drops each point that leaves the stroke within `tolerance` of where it was. */
export function simplify(stroke: Stroke, tolerance: number): Stroke {
  const points = stroke.map(([x, y]) => ({ x, y }));
  return ramerDouglasPeucker(points, tolerance, true).map(({ x, y }) => [x, y]);
}
