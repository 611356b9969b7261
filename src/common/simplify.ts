import ramerDouglasPeucker from 'simplify-js';
import type { Stroke } from './geometry.ts';

/** Drops each point that leaves the stroke within `tolerance` of where it was. */
export function simplify(stroke: Stroke, tolerance: number): Stroke {
  const points = stroke.map(([x, y]) => ({ x, y }));
  return ramerDouglasPeucker(points, tolerance, true).map(({ x, y }) => [x, y]);
}
