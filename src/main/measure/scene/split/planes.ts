// Finds the ink that holds: still, or sliding at some share of the camera's speed.
import type { Point } from '../../../../common/geometry.ts';
import { highest, sum } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/clip.ts';
import { extentOf } from '../camera/paths.ts';
import type { Dash, Line } from '../lines/dashes.ts';
import { spread } from '../sampling.ts';
import type { Hull } from './hull.ts';
import type { InkMap } from './ink-map.ts';

/** A traced drawing and where the camera was, in standard pixels. */
export interface View extends Size {
  lines: Line[];
  camera: Point;
}

/** One of the few drawings against which all are compared. */
export interface Witness extends View {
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

/** Whether a dash of one view, if it is on a plane of this speed, lies along the ink of another. */
export function isSeen(dash: Dash, speed: number, own: View, other: View, ink: InkMap): boolean {
  return ink.has(dash, speed * (other.camera[0] - own.camera[0]), speed * (other.camera[1] - own.camera[1]));
}

/** How many other witnesses see the dash, or 0 if that is too few, and one with a clear view of its place does not. */
export function support(dash: Dash, speed: number, own: View, witnesses: Witness[]): number {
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
