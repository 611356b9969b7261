// Strokes cut into short dashes, each of which knows which way it runs. Dashes are in standard pixels: the
// take's own, divided by its scale.
import {
  distance,
  neighbours,
  type Point,
  type Stroke,
  scaled,
  simplify,
} from '../../../../common/geometry.ts';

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
export type DashedLine = Dash[];

const DASH_LENGTH = 4;
const SLOPES = 8;
const ANY_SLOPE = 0xff;

const NONE: Dash[] = [];
const ROW = 1 << 15;

export function lineOf(stroke: Stroke, scale: number): DashedLine {
  const points = stroke.map((point) => scaled(point, 1 / scale));
  const line: DashedLine = [];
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

export function strokeOf(line: DashedLine, scale: number): Stroke {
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

function distanceTo({ x, y, dx, dy }: Dash, fromX: number, fromY: number): number {
  const along = ((fromX - x) * dx + (fromY - y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.sqrt((x + dx * share - fromX) ** 2 + (y + dy * share - fromY) ** 2);
}

export interface Stretch {
  line: DashedLine;
  passes: boolean;
}

/** Cuts a line where the answer changes. A stretch of under `shortest` dashes goes with the one before it. */
export function stretchesOf(line: DashedLine, test: (dash: Dash) => boolean, shortest: number): Stretch[] {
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

export function passedAndFailed(stretches: Stretch[]): [passed: DashedLine[], failed: DashedLine[]] {
  const linesThat = (answer: boolean): DashedLine[] =>
    stretches.filter(({ passes }) => passes === answer).map(({ line }) => line);
  return [linesThat(true), linesThat(false)];
}

export function dashCount(lines: DashedLine[]): number {
  return lines.reduce((count, line) => count + line.length, 0);
}

/** Finds the ink that is near a place, exactly. */
export class Nearby {
  readonly #cells = new Map<number, Dash[]>();
  readonly #reach: number;
  readonly #side: number;

  constructor(lines: DashedLine[], reach: number) {
    this.#reach = reach;
    this.#side = 2 * reach + DASH_LENGTH;
    const half = this.#side / 2;
    // A dash is filed in all four cells that it can be reached from, so that a search opens only one.
    for (const line of lines)
      for (const dash of line) {
        const first = this.#cellAt(dash.x + dash.dx / 2 - half, dash.y + dash.dy / 2 - half);
        for (const cell of [first, first + 1, first + ROW, first + ROW + 1]) {
          if (!this.#cells.get(cell)?.push(dash)) this.#cells.set(cell, [dash]);
        }
      }
  }

  within(x: number, y: number): Dash[] {
    return this.#candidates(x, y).filter((dash) => distanceTo(dash, x, y) <= this.#reach);
  }

  /** How far off the nearest ink of much this slope is, or Infinity if none is within reach. */
  gap(x: number, y: number, slope: number = ~0): number {
    const slopes = likeSlopes(slope);
    let least = Infinity;
    for (const dash of this.#candidates(x, y))
      if (dash.slope & slopes) least = Math.min(least, distanceTo(dash, x, y));
    return least <= this.#reach ? least : Infinity;
  }

  #candidates(x: number, y: number): Dash[] {
    return this.#cells.get(this.#cellAt(x, y)) ?? NONE;
  }

  #cellAt(x: number, y: number): number {
    return Math.floor(y / this.#side) * ROW + Math.floor(x / this.#side);
  }
}

/** Gathers lines into pieces, each more than `gap` from any other. */
export function segmentsOf(lines: DashedLine[], gap: number): DashedLine[][] {
  const nearby = new Nearby(lines, gap);
  const owners = new Map(lines.flatMap((line) => line.map((dash) => [dash, line])));
  const pieces = new Map(lines.map((line) => [line, [line]]));
  const unite = (a: DashedLine[], b: DashedLine[]): void => {
    if (a === b) return;
    const [larger, smaller] = a.length < b.length ? [b, a] : [a, b];
    for (const line of smaller) pieces.set(line, larger);
    larger.push(...smaller);
  };
  for (const line of lines)
    for (const { x, y } of line)
      for (const dash of nearby.within(x, y))
        unite(pieces.get(line) as DashedLine[], pieces.get(owners.get(dash) as DashedLine) as DashedLine[]);
  return [...new Set(pieces.values())];
}
