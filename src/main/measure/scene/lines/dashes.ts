// Strokes cut into short dashes, each of which knows which way it runs. Dashes are in standard pixels: the
// take's own, divided by its scale.
import { distance, neighbours, type Point, type Stroke, scaled } from '../../../../common/geometry.ts';
import { simplify } from '../../../../common/simplify.ts';

export interface Dash {
  x: number;
  y: number;
  /** To the next dash. Both are 0 at a stroke's end. */
  dx: number;
  dy: number;
  /** One bit of eight, for its slope within a half turn. A dot has them all. */
  slope: number;
}

/** A stroke, or a stretch of one. */
export type Line = Dash[];

export const DASH_LENGTH = 4;
const SLOPES = 8;
const ANY_SLOPE = 0xff;

export function lineOf(stroke: Stroke, scale: number): Line {
  const points = stroke.map((point) => scaled(point, 1 / scale));
  const line: Line = [];
  let slope = ANY_SLOPE;
  for (const [a, b] of neighbours(points)) {
    const steps = Math.ceil(distance(a, b) / DASH_LENGTH);
    const [dx, dy] = [(b[0] - a[0]) / steps, (b[1] - a[1]) / steps];
    if (steps > 0) slope = 1 << (Math.round((Math.atan2(dy, dx) / Math.PI + 1) * SLOPES) % SLOPES);
    for (let step = 0; step < steps; step++)
      line.push({ x: a[0] + dx * step, y: a[1] + dy * step, dx, dy, slope });
  }
  const [x, y] = points.at(-1) as Point;
  line.push({ x, y, dx: 0, dy: 0, slope });
  return line;
}

export function strokeOf(line: Line, scale: number): Stroke {
  const { x, y, dx, dy } = line.at(-1) as Dash;
  const points: Stroke = dx || dy ? [...line.map(placeOf), [x + dx, y + dy]] : line.map(placeOf);
  return simplify(points, 0.01).map((point) => scaled(point, scale));
}

export function placeOf({ x, y }: Dash): Point {
  return [x, y];
}

/** The slope, and the one on either side of it. */
export function likeSlopes(slope: number): number {
  return (
    (slope | (slope << 1) | (slope >> 1) | (slope << (SLOPES - 1)) | (slope >> (SLOPES - 1))) & ANY_SLOPE
  );
}

export function distanceTo({ x, y, dx, dy }: Dash, fromX: number, fromY: number): number {
  const along = ((fromX - x) * dx + (fromY - y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.sqrt((x + dx * share - fromX) ** 2 + (y + dy * share - fromY) ** 2);
}

export interface Stretch {
  line: Line;
  passes: boolean;
}

/** Cuts a line where the answer changes. A stretch of under `shortest` dashes goes with the one before it. */
export function stretchesOf(line: Line, test: (dash: Dash) => boolean, shortest: number): Stretch[] {
  const answered = joined(line.map((dash) => ({ line: [dash], passes: test(dash) })));
  const isLong = (stretch: Stretch): boolean => stretch.line.length >= shortest;
  let passes = answered.find(isLong)?.passes ?? line.filter(test).length * 2 >= line.length;
  return joined(
    answered.map((stretch) => {
      if (isLong(stretch)) passes = stretch.passes;
      return { line: stretch.line, passes };
    }),
  );
}

/** Makes one of each run of stretches that agree. */
export function joined(stretches: Stretch[]): Stretch[] {
  const runs: Stretch[] = [];
  for (const { line, passes } of stretches) {
    const last = runs.at(-1);
    if (last?.passes === passes) for (const dash of line) last.line.push(dash);
    else runs.push({ line: [...line], passes });
  }
  return runs;
}

export function passedAndFailed(stretches: Stretch[]): [passed: Line[], failed: Line[]] {
  const linesThat = (answer: boolean): Line[] =>
    stretches.filter(({ passes }) => passes === answer).map(({ line }) => line);
  return [linesThat(true), linesThat(false)];
}

export function dashCount(lines: Line[]): number {
  return lines.reduce((count, line) => count + line.length, 0);
}
