// Where a picture has lines, and which way they run. Unlike its greys, this hardly changes with the paper, or
// with the weight of a line that was drawn again.

import { distance, type Point } from '../../../common/geometry.ts';
import type { Grey, Size } from '../../media/index.ts';

/** Strength, and its parts along and across twice the line's angle, which is the same from either side. */
const CHANNELS = 3;
/** Steps in grey of less than this are paper, or compression. */
const FAINTEST = 12;

/** A blurred grid of square cells, each `cell` pixels wide, with `CHANNELS` numbers in each. */
interface GrainLayer extends Size {
  cell: number;
  data: Float32Array;
}

export interface Grain {
  fine: GrainLayer;
  coarse: GrainLayer;
}

export interface Patch {
  values: number[];
  size: number;
}

/** Where a patch is sampled, in its own units, and how much each sample counts. */
export type Pattern = { x: number; y: number; weight: number }[];

/** Keeps two nearly blank patches from seeming unlike. */
const BLANK = 0.3;
const SHARE_OF_FIRST = 0.45;

/** A disc of samples two cells apart, of which the middle counts most. */
export const DISC: Pattern = grid(7, 7)
  .map(([x, y]) => ({ x: 2 * x, y: 2 * y, weight: Math.exp(-(x * x + y * y) / 18) }))
  .filter(({ x, y }) => distance([x, y]) <= 7.5);

export function grainOf(grey: Grey): Grain {
  const fine = blurred(edgesOf(grey));
  return { fine, coarse: blurred(halved(fine)) };
}

function emptyHalf({ width, height }: Size, cell: number): GrainLayer {
  const size = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  return { ...size, cell, data: new Float32Array(size.width * size.height * CHANNELS) };
}

function edgesOf(grey: Grey): GrainLayer {
  const { width, height, data } = grey;
  const layer = emptyHalf(grey, 2);
  const cells = layer.data;
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const across = (data[at + 1] as number) - (data[at - 1] as number);
      const down = (data[at + width] as number) - (data[at - width] as number);
      const squared = across * across + down * down;
      if (squared <= FAINTEST * FAINTEST) continue;
      const strength = (Math.sqrt(squared) - FAINTEST) / 255;
      const to = ((y >> 1) * layer.width + (x >> 1)) * CHANNELS;
      cells[to] = (cells[to] as number) + strength;
      cells[to + 1] = (cells[to + 1] as number) + (strength * (across * across - down * down)) / squared;
      cells[to + 2] = (cells[to + 2] as number) + (strength * 2 * across * down) / squared;
    }
  }
  return layer;
}

function halved(layer: GrainLayer): GrainLayer {
  const half = emptyHalf(layer, layer.cell * 2);
  for (let y = 0, from = 0; y < layer.height; y++) {
    for (let x = 0; x < layer.width; x++) {
      const cell = ((y >> 1) * half.width + (x >> 1)) * CHANNELS;
      for (let to = cell; to < cell + CHANNELS; to++)
        half.data[to] = (half.data[to] as number) + (layer.data[from++] as number) / 2;
    }
  }
  return half;
}

function blurred(layer: GrainLayer): GrainLayer {
  const across = smeared(layer.data, new Float32Array(layer.data.length), CHANNELS);
  return { ...layer, data: smeared(across, layer.data, layer.width * CHANNELS) };
}

/** A binomial blur of five taps, `step` apart. */
function smeared(from: Float32Array, to: Float32Array, step: number): Float32Array {
  for (let at = 2 * step, end = from.length - 2 * step; at < end; at++) {
    const near = (from[at - step] as number) + (from[at + step] as number);
    const far = (from[at - 2 * step] as number) + (from[at + 2 * step] as number);
    to[at] = 0.375 * (from[at] as number) + 0.25 * near + 0.0625 * far;
  }
  return to;
}

/** The look of a small part of a drawing, as a list of numbers that can be compared with another's. */
export function grid(columns: number, rows: number): Point[] {
  return Array.from({ length: columns * rows }, (_, at) => [
    (at % columns) - (columns - 1) / 2,
    Math.floor(at / columns) - (rows - 1) / 2,
  ]);
}

/** What is seen at a place by one who is turned clockwise by `angle`. `stretch` lengthens the pattern's x. */
export function patchAt(
  layer: GrainLayer,
  pattern: Pattern,
  at: Point,
  angle: number,
  stretch: number = 1,
): Patch {
  const { width, height, cell, data } = layer;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [cos2, sin2] = [cos * cos - sin * sin, 2 * cos * sin];
  const [middleX, middleY] = [at[0] / cell - 0.5, at[1] / cell - 0.5];
  const row = width * CHANNELS;
  const patch = new Array<number>(pattern.length * CHANNELS).fill(0);
  for (let sample = 0; sample < pattern.length; sample++) {
    const { x, y, weight } = pattern[sample] as Pattern[0];
    const u = middleX + x * stretch * cos - y * sin;
    const v = middleY + x * stretch * sin + y * cos;
    if (u < 0 || v < 0 || u >= width - 1 || v >= height - 1) continue;
    const corner = (v | 0) * row + (u | 0) * CHANNELS;
    const right = u - (u | 0);
    const down = v - (v | 0);
    const strength = mixed(data, corner, row, right, down);
    if (strength === 0) continue;
    const along = mixed(data, corner + 1, row, right, down);
    const across = mixed(data, corner + 2, row, right, down);
    patch[sample * CHANNELS] = weight * strength;
    patch[sample * CHANNELS + 1] = weight * (along * cos2 + across * sin2);
    patch[sample * CHANNELS + 2] = weight * (across * cos2 - along * sin2);
  }
  return patchOf(patch);
}

function mixed(data: Float32Array, at: number, row: number, right: number, down: number): number {
  const upper = (data[at] as number) * (1 - right) + (data[at + CHANNELS] as number) * right;
  const lower = (data[at + row] as number) * (1 - right) + (data[at + row + CHANNELS] as number) * right;
  return upper * (1 - down) + lower * down;
}

/** What to look for next. The first look stops a point from creeping, and the last lets it change. */
export function remembered(first: Patch, last: Patch): Patch {
  return patchOf(
    last.values.map((value, at) => value + ((first.values[at] as number) - value) * SHARE_OF_FIRST),
  );
}

/** 0 for the same lines, and about 1 for lines that have nothing in common, or for lines and blank paper. */
export function unlikeness(a: Patch, b: Patch): number {
  return 1 - (dot(a.values, b.values) + BLANK) / (a.size * b.size);
}

function patchOf(values: number[]): Patch {
  return { values, size: Math.sqrt(dot(values, values) + BLANK) };
}

function dot(a: number[], b: number[]): number {
  let total = 0;
  for (let at = 0; at < a.length; at += CHANNELS) {
    total +=
      (a[at] as number) * (b[at] as number) +
      (a[at + 1] as number) * (b[at + 1] as number) +
      (a[at + 2] as number) * (b[at + 2] as number);
  }
  return total;
}
