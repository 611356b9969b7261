// Finds the ink that is near a place, exactly.
import { DASH_LENGTH, type Dash, distanceTo, type Line, likeSlopes } from './dashes.ts';

const NONE: Dash[] = [];
const ROW = 1 << 15;

export class Nearby {
  readonly #cells = new Map<number, Dash[]>();
  readonly #reach: number;
  readonly #side: number;

  constructor(lines: Line[], reach: number) {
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
export function piecesOf(lines: Line[], gap: number): Line[][] {
  const nearby = new Nearby(lines, gap);
  const owners = new Map(lines.flatMap((line) => line.map((dash) => [dash, line])));
  const pieces = new Map(lines.map((line) => [line, [line]]));
  const unite = (a: Line[], b: Line[]): void => {
    if (a === b) return;
    const [larger, smaller] = a.length < b.length ? [b, a] : [a, b];
    for (const line of smaller) pieces.set(line, larger);
    larger.push(...smaller);
  };
  for (const line of lines)
    for (const { x, y } of line)
      for (const dash of nearby.within(x, y))
        unite(pieces.get(line) as Line[], pieces.get(owners.get(dash) as Line) as Line[]);
  return [...new Set(pieces.values())];
}
