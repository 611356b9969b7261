// How far held lines move in one change of drawing.

import { distance, lengthOf, type Point, plus, type Stroke } from '../../../../common/geometry.ts';
import { lowest, mean, sum } from '../../../../common/statistics.ts';
import { lineOf } from './dashes.ts';
import { type Change, REACH } from './held-lines.ts';
import { Nearby } from './nearby.ts';

export interface Shiver {
  frame: number;
  /** The mean, in the take's pixels. */
  movement: number;
  strokes: StrokeShiver[];
}

interface StrokeShiver {
  stroke: Stroke;
  movement: number;
  /** How much of it was measured. */
  weight: number;
}

/** Null where no held line is to be seen in both drawings. */
export function shiverOf(change: Change, isTraced: boolean, scale: number): Shiver | null {
  const strokes = (isTraced ? null : pointForPoint(change, scale)) ?? acrossLines(change, scale);
  const weight = sum(strokes.map((each) => each.weight));
  if (weight === 0) return null;
  return {
    frame: change.frame,
    movement: sum(strokes.map((each) => each.movement * each.weight)) / weight,
    strokes,
  };
}

/** Where a vector drawing keeps its strokes and their points, it is known where each point went. */
function pointForPoint({ before, after, held, carries }: Change, scale: number): StrokeShiver[] | null {
  const earlier = new Map(after.map((stroke, index) => [stroke, before[index]]));
  const strokes: StrokeShiver[] = [];
  for (const stroke of held) {
    const was = earlier.get(stroke);
    if (was?.length !== stroke.length) return null;
    const movement = mean(
      stroke.map((point, index) => distance(point, plus(was[index] as Point, carries[0] as Point))),
    );
    if (movement > REACH * scale) return null;
    strokes.push({ stroke, movement, weight: Math.max(scale, lengthOf(stroke)) });
  }
  return strokes;
}

/** From ink to the nearest like ink, so that it does not matter how either is cut into strokes. */
function acrossLines({ before, held, carries, isHidden }: Change, scale: number): StrokeShiver[] {
  const ink = new Nearby(
    before.map((stroke) => lineOf(stroke, scale)),
    REACH,
  );
  return held.flatMap((stroke) => {
    const dashes = lineOf(stroke, scale).filter(({ x, y }) => !isHidden(x, y));
    const tries = carries.map(([dx, dy]) =>
      dashes.map(({ x, y, slope }) => ink.gap(x - dx / scale, y - dy / scale, slope)),
    );
    const best = lowest(tries, (gaps) => sum(gaps.map((gap) => Math.min(gap, REACH)))) ?? [];
    const gaps = best.filter(Number.isFinite);
    return gaps.length > 0 ? { stroke, movement: mean(gaps) * scale, weight: gaps.length } : [];
  });
}
