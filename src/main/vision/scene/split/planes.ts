// Finds the ink that holds: still, or sliding at some share of the camera's speed.
import { boxOf, type Point } from '../../../../common/geometry.ts';
import { highest, sum } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/index.ts';
import { spread } from '../../sampling.ts';
import { extentOf } from '../camera/pan.ts';
import { type Dash, type DashedLine, likeSlopes, placeOf } from '../lines/dashes.ts';
import type { Hull } from './hull.ts';

/** A traced drawing and where the camera was, in standard pixels. */
export interface InkView extends Size {
  lines: DashedLine[];
  camera: Point;
}

/** One of the few drawings against which all are compared. */
export interface Witness extends InkView {
  ink: InkMap;
  /** Where its character is, once that is known. */
  hides?: Hull;
}

/** Under a half, since the character may be in front of it for most of the take. */
export const HELD_SHARE = 0.4;
const FASTEST = 3;
const SPEED_STEPS = 300;
const MAX_PLANES = 6;
const TRIED_DASHES = 600;
/** A plane must account for this share of all the ink. */
const SMALLEST_PLANE = 0.015;

const CELL = 2;
/** In cells. Wide enough for a line that boils. */
const REACH = 2;

/** Whether a dash of one view, if it is on a plane of this speed, lies along the ink of another. */
export function isSeen(dash: Dash, speed: number, own: InkView, other: InkView, ink: InkMap): boolean {
  return ink.has(dash, speed * (other.camera[0] - own.camera[0]), speed * (other.camera[1] - own.camera[1]));
}

/** How many other witnesses see the dash, or 0 if that is too few, and one with a clear view of its place does not. */
export function support(dash: Dash, speed: number, own: InkView, witnesses: Witness[]): number {
  let inFrame = 0;
  let seen = 0;
  let isDenied = false;
  for (const other of witnesses) {
    const x = dash.x + speed * (other.camera[0] - own.camera[0]);
    const y = dash.y + speed * (other.camera[1] - own.camera[1]);
    if (other === own || x < 0 || y < 0 || x > own.width || y > own.height) continue;
    inFrame++;
    if (other.ink.has(dash, x - dash.x, y - dash.y)) seen++;
    else isDenied ||= !other.hides?.(x, y);
  }
  return seen >= HELD_SHARE * inFrame || !isDenied ? seen : 0;
}

/** Takes the speed that accounts for most ink, then the best for what is left, and so on. */
export function planeSpeeds(witnesses: Witness[]): number[] {
  if (extentOf(witnesses.map(({ camera }) => camera)) < 1) return [0];
  const all = witnesses.flatMap((own) => own.lines.flat().map((dash) => ({ dash, own })));
  const tried = spread(all, TRIED_DASHES);
  const candidates = Array.from({ length: SPEED_STEPS + 1 }, (_, step) => {
    const speed = (step * FASTEST) / SPEED_STEPS;
    return { speed, supports: tried.map(({ dash, own }) => support(dash, speed, own, witnesses)) };
  });
  const speeds: number[] = [];
  let left = [...tried.keys()];
  while (speeds.length < MAX_PLANES) {
    const scores = candidates.map(({ supports }) => sum(left.map((index) => supports[index] as number)));
    const { speed, supports } = candidates[middleOfPeak(scores)] as (typeof candidates)[number];
    const rest = left.filter((index) => supports[index] === 0);
    if (left.length - rest.length <= SMALLEST_PLANE * tried.length) break;
    speeds.push(speed);
    left = rest;
  }
  return speeds;
}

/** A match is loose, so the peak is flat, and the true speed is at its middle. */
function middleOfPeak(scores: number[]): number {
  const top = highest(scores.keys(), (index) => scores[index] as number) as number;
  const isLevel = (index: number): boolean => (scores[index] ?? -1) >= 0.98 * (scores[top] as number);
  let [from, to] = [top, top];
  while (isLevel(from - 1)) from--;
  while (isLevel(to + 1)) to++;
  return Math.round((from + to) / 2);
}

/** Tells in one look-up, roughly, whether a like line passes near a place. */
export class InkMap {
  readonly #slopes: Uint8Array;
  readonly #left: number;
  readonly #top: number;
  readonly #columns: number;

  constructor(dashes: Dash[]) {
    const { left, top, right, bottom } = boxOf(dashes.length > 0 ? dashes.map(placeOf) : [[0, 0]]);
    this.#left = left - (REACH + 0.5) * CELL;
    this.#top = top - (REACH + 0.5) * CELL;
    this.#columns = this.#column(right) + REACH + 1;
    this.#slopes = new Uint8Array(this.#columns * (this.#row(bottom) + REACH + 1));
    for (const dash of dashes) this.#stamp(dash);
  }

  /** Whether the dash, moved by this much, lies along ink. */
  has({ x, y, slope }: Dash, dx: number = 0, dy: number = 0): boolean {
    const column = this.#column(x + dx);
    const cell = this.#row(y + dy) * this.#columns + column;
    if (column < 0 || column >= this.#columns || cell < 0 || cell >= this.#slopes.length) return false;
    return ((this.#slopes[cell] as number) & slope) !== 0;
  }

  #stamp({ x, y, slope }: Dash): void {
    const centre = this.#row(y) * this.#columns + this.#column(x);
    const slopes = likeSlopes(slope);
    for (let down = -REACH; down <= REACH; down++) {
      const across = Math.abs(down) === REACH ? REACH - 1 : REACH;
      const middle = centre + down * this.#columns;
      for (let cell = middle - across; cell <= middle + across; cell++)
        this.#slopes[cell] = (this.#slopes[cell] as number) | slopes;
    }
  }

  #column(x: number): number {
    return Math.floor((x - this.#left) / CELL);
  }

  #row(y: number): number {
    return Math.floor((y - this.#top) / CELL);
  }
}
