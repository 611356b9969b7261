import type { Result } from '../../common/formats/measurements.ts';
import type { Drawing, Point } from '../../common/geometry.ts';
import type { TestEntry } from '../../common/measure/registry.ts';
import { type Finding, isLack } from './finding.ts';
import type { Inputs } from './inputs.ts';

/** A finding as it is stored. What is only drawn is rounded, which makes the file a third of the size. */
export function toResult({ id, unit, bar }: TestEntry, finding: Finding, inputs: Inputs): Result {
  const { status, summary, details = {} } = finding;
  const result: Result = { id, status, value: null, unit, summary, worst_frame: null, details, inputs };
  if (isLack(finding)) return { ...result, ...(finding.needs && { needs: finding.needs }) };
  const { value, worst_frame = null, warnings, plot, overlay, doodles } = finding;
  return {
    ...result,
    value,
    bar: finding.bar ?? bar,
    worst_frame,
    ...(warnings?.length && { warnings }),
    ...(plot && { plot: { ...plot, points: plot.points.map((point) => rounded(point, 4)) } }),
    ...(overlay && { overlay: overlay.map(withRoundedStrokes) }),
    ...(doodles && { doodles: doodles.map(withRoundedStrokes) }),
  };
}

function withRoundedStrokes<T extends { strokes: Drawing }>(shape: T): T {
  return { ...shape, strokes: shape.strokes.map((stroke) => stroke.map((point) => rounded(point, 1))) };
}

function rounded([x, y]: Point, places: number): Point {
  return [Number(x.toFixed(places)), Number(y.toFixed(places))];
}
