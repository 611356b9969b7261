// Which way the edges run in each part of a picture. A drawn line and the filmed edge that it follows come out alike.

import { highest } from '../../../common/statistics.ts';
import type { Grey, Size } from '../../media/index.ts';

/** Two numbers for each cell: the edge's strength, along twice its angle, so that light on dark equals dark on light. */
export interface Contours extends Size {
  data: Float32Array;
}

const CELL = 4;
/** Below this slope, in shades over two pixels, an edge fades away. Above it, strong and weak count nearly alike. */
const FAINT = 12;

/** By the square of the slope, for each that two shades across and two down can give. */
let gains: Float64Array | undefined;

function gainAt(energy: number): number {
  return 1 / (Math.sqrt(energy) + FAINT) / Math.sqrt(Math.sqrt(energy) + FAINT);
}

interface Route {
  /** The mean likeness along it. */
  fit: number;
  /** The column that each row is given. */
  columns: number[];
}

export function contoursOf({ width, height, data: shades }: Grey): Contours {
  gains ??= new Float64Array(2 * 255 ** 2 + 1).map((_, energy) => gainAt(energy));
  const size = { width: Math.ceil(width / CELL) + 1, height: Math.ceil(height / CELL) + 1 };
  const data = new Float32Array(2 * size.width * size.height);
  const add = (at: number, weight: number, level: number, slanted: number): void => {
    data[at] = (data[at] as number) + weight * level;
    data[at + 1] = (data[at + 1] as number) + weight * slanted;
  };
  for (let y = 1; y < height - 1; y++) {
    const lower = (y % CELL) / CELL;
    const row = Math.floor(y / CELL) * size.width;
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const across = (shades[at + 1] as number) - (shades[at - 1] as number);
      const down = (shades[at + width] as number) - (shades[at - width] as number);
      const energy = across * across + down * down;
      if (energy < 4) continue;
      const gain = gains[energy] as number;
      const level = gain * (across * across - down * down);
      const slanted = gain * 2 * across * down;
      // Each pixel is shared among the four cells round it, so that a small shift makes a small change.
      const right = (x % CELL) / CELL;
      const cell = 2 * (row + Math.floor(x / CELL));
      add(cell, (1 - right) * (1 - lower), level, slanted);
      add(cell + 2, right * (1 - lower), level, slanted);
      add(cell + 2 * size.width, (1 - right) * lower, level, slanted);
      add(cell + 2 * size.width + 2, right * lower, level, slanted);
    }
  }
  return { ...size, data };
}

/** How alike each of `rows` is to each of `columns`, from -1 to 1, in what sets it apart from the rest of its own clip. */
export function likenesses(rows: Contours[], columns: Contours[]): number[][] {
  const others = distinctive(columns);
  return distinctive(rows).map((row) => others.map((column) => product(row, column)));
}

/** How alike two pictures are, from -1 to 1, where the first is laid on the second as well as it can be. */
export function likenessAnywhere({ width, height, data: a }: Contours, { data: b }: Contours): number {
  let best = 0;
  for (let down = -(height >> 2); down <= height >> 2; down++) {
    for (let across = -Math.floor(0.7 * width); across <= 0.7 * width; across++) {
      const length = 2 * (width - Math.abs(across));
      let total = 0;
      for (let y = Math.max(0, -down); y < Math.min(height, height - down); y++) {
        const from = 2 * (y * width + Math.max(0, -across));
        total += product(a, b, from, from + length, 2 * (down * width + across));
      }
      best = Math.max(best, total);
    }
  }
  return best / (Math.sqrt(product(a, a) * product(b, b)) || 1);
}

/** Each less their mean, which takes out scenery that stays put, and made of length 1. */
function distinctive(all: Contours[]): Float32Array[] {
  const usual = new Float64Array(all[0]?.data.length ?? 0);
  for (const { data } of all)
    for (let at = 0; at < usual.length; at++) usual[at] = (usual[at] as number) + (data[at] as number);
  return all.map(({ data }) => {
    const own = data.slice();
    for (let at = 0; at < own.length; at++)
      own[at] = (own[at] as number) - (usual[at] as number) / all.length;
    const length = Math.sqrt(product(own, own)) || 1;
    for (let at = 0; at < own.length; at++) own[at] = (own[at] as number) / length;
    return own;
  });
}

function product(a: Float32Array, b: Float32Array, from = 0, until = a.length, shift = 0): number {
  let total = 0;
  for (let at = from; at < until; at++) total += (a[at] as number) * (b[at + shift] as number);
  return total;
}

/**
 * The best way through the footage for a take that never turns back in it. It may wait or skip, so holds and
 * retiming cost nothing. It may start anywhere and go once round, since a cycle can be drawn from any of its
 * poses.
 */
export function forwardCourse(likeness: number[][]): Route {
  const starts = (likeness[0] ?? []).map((_, start) => courseFrom(likeness, start));
  return highest(starts, ({ fit }) => fit) as Route;
}

export function backwardCourse(likeness: number[][]): Route {
  const { fit, columns } = forwardCourse(likeness.toReversed());
  return { fit, columns: columns.toReversed() };
}

function courseFrom(likeness: number[][], start: number): Route {
  const count = likeness[0]?.length ?? 0;
  // The best total that ends at each step from the start, or before it.
  const totals = new Float64Array(count);
  const chosen = likeness.map((row) => {
    const steps = new Uint16Array(count);
    for (let step = 0, best = -Infinity, bestStep = 0; step < count; step++) {
      const total = (totals[step] as number) + (row[(start + step) % count] as number);
      if (total > best) [best, bestStep] = [total, step];
      totals[step] = best;
      steps[step] = bestStep;
    }
    return steps;
  });
  let step = count - 1;
  const columns = chosen.toReversed().map((steps) => {
    step = steps[step] as number;
    return (start + step) % count;
  });
  return { fit: (totals[count - 1] as number) / likeness.length, columns: columns.toReversed() };
}
