// A figure's pose as a row of numbers. It reads only the outermost point in each row and column, so that an open
// outline, a stick figure and a mask of one pose come out alike.
import { type Drawing, type Point, samplesOf } from '../../../common/geometry.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Size } from '../../media/index.ts';
import type { Performance } from '../masks/line-up.ts';
import { eachRun, type Silhouette } from '../masks/silhouette.ts';
import type { TakeFacts } from '../scale.ts';
import { celOn, changes, type Scene } from '../scene/scene.ts';

export interface Posture {
  centre: Point;
  /** The root mean square of the distances from the centre. */
  radius: number;
  /** How full each cell of a grid is, which is laid on the centre and sized by the radius. */
  shape: Float32Array;
}

export interface HeldPosture extends Posture {
  /** The moment of the footage with which it comes on screen, and for how many frames it stays. */
  due: number;
  hold: number;
}

/** The grid has this many cells a side, and reaches this many radii each way. */
const [CELLS, REACH] = [24, 2.4];
/** A large figure is looked at in no more than about this many rows and columns. */
const DETAIL = 160;

/** A figure is thickened by this share of its size, so that a leg which is one line counts much as a broad one does. */
const THICKENING = 0.04;

/** Null where there is no figure. */
export function postureOfMask(silhouette: Silhouette, size: Size): Posture | null {
  return postureOf(size, (add) => eachRun(silhouette, add));
}

/** Each drawing of the character, in order. */
export function heldPostures(scene: Scene, take: TakeFacts, { start, takeSize }: Performance): HeldPosture[] {
  const onsets = changes(scene.exposure);
  return onsets.flatMap((frame, index) => {
    const posture = postureOfLines(celOn(scene, frame).character, take.scale, takeSize);
    const hold = (onsets[index + 1] ?? take.frames) - frame;
    return posture ? [{ ...posture, due: start + frame, hold }] : [];
  });
}

/** `scale` is the drawing's pixels to each of the size's. */
function postureOfLines(drawing: Drawing, scale: number, size: Size): Posture | null {
  const samples = drawing.flatMap((stroke) => samplesOf(stroke, scale / 4));
  const within = (place: number, length: number): number => clamp(Math.round(place / scale), 0, length - 1);
  // What runs out of the picture ends at its edge, as a mask does.
  return postureOf(size, (add) => {
    for (const [x, y] of samples)
      add(within(y, size.height), within(x, size.width), within(x, size.width) + 1);
  });
}

function postureOf(
  { width, height }: Size,
  eachOwnRun: (add: (y: number, left: number, right: number) => void) => void,
): Posture | null {
  const [tops, bottoms] = [new Int32Array(width).fill(2 * height), new Int32Array(width).fill(-height)];
  const [lefts, rights] = [new Int32Array(height).fill(width), new Int32Array(height)];
  eachOwnRun((y, left, right) => {
    lefts[y] = Math.min(lefts[y] as number, left);
    rights[y] = Math.max(rights[y] as number, right);
    for (let x = left; x < right; x++) {
      if (y < (tops[x] as number)) tops[x] = y;
      if (y > (bottoms[x] as number)) bottoms[x] = y;
    }
  });
  const side = Math.sqrt(rights.filter(Boolean).length * bottoms.filter((y) => y >= 0).length);
  for (const edge of [tops, lefts]) widen(edge, Math.round(THICKENING * side), -1);
  for (const edge of [bottoms, rights]) widen(edge, Math.round(THICKENING * side), 1);
  const step = Math.ceil(side / DETAIL) || 1;
  const eachInside = (visit: (x: number, y: number) => void): void => {
    for (let y = 0; y < height; y += step)
      for (let x = lefts[y] as number; x < (rights[y] as number); x += step)
        if (y >= (tops[x] as number) && y <= (bottoms[x] as number)) visit(x, y);
  };

  let [count, across, down, squares] = [0, 0, 0, 0];
  eachInside((x, y) => {
    count++;
    across += x;
    down += y;
    squares += x * x + y * y;
  });
  const centre: Point = [across / count, down / count];
  const radius = Math.sqrt(squares / count - centre[0] ** 2 - centre[1] ** 2);
  if (!(radius >= 1)) return null;

  const shape = new Float32Array(CELLS * CELLS);
  const zoom = CELLS / (2 * REACH * radius);
  const area = (zoom * step) ** 2;
  const add = (cell: number, share: number): void => {
    shape[cell] = (shape[cell] as number) + share * area;
  };
  // Each pixel is shared among four cells, so that a move of less than a cell still shows.
  eachInside((x, y) => {
    const u = (x - centre[0]) * zoom + (CELLS - 1) / 2;
    const v = (y - centre[1]) * zoom + (CELLS - 1) / 2;
    if (u < 0 || v < 0 || u >= CELLS - 1 || v >= CELLS - 1) return;
    const cell = Math.floor(v) * CELLS + Math.floor(u);
    const right = u - Math.floor(u);
    const below = v - Math.floor(v);
    add(cell, (1 - right) * (1 - below));
    add(cell + 1, right * (1 - below));
    add(cell + CELLS, (1 - right) * below);
    add(cell + CELLS + 1, right * below);
  });
  return { centre, radius, shape };
}

/** Moves an edge out by `reach`, to the farthest that it goes within `reach` either side. Works in place. */
function widen(edge: Int32Array, reach: number, outwards: 1 | -1): void {
  const own = edge.slice();
  for (let at = 0; at < edge.length; at++) {
    let farthest = -Infinity;
    for (let near = Math.max(0, at - reach); near <= Math.min(edge.length - 1, at + reach); near++)
      farthest = Math.max(farthest, outwards * (own[near] as number));
    edge[at] = outwards * (farthest + reach);
  }
}
