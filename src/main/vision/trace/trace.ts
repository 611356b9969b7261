// From a picture of line art to strokes.
import {
  centroidOf,
  type Drawing,
  distance,
  neighbours,
  type Point,
  type Stroke,
  samplesOf,
} from '../../../common/geometry.ts';
import type { Grey } from '../../media/index.ts';
import { type Bitmap, LARGE_PIECE, type Pixel, pixelAt, pointAt } from './bitmap.ts';
import { lineArtIn } from './line-art.ts';
import { linesOf, tidyStroke } from './lines.ts';

/** Broad ink is shaded until no more than this share of all the ink is missed. */
const SHADED_TO = 0.01;
const MAX_MISSED_POINTS = 200;

interface Coverage {
  isUnderLine: (pixel: Pixel) => boolean;
  /** The ink that is out of reach, in reading order. */
  missed: Pixel[];
}

const [UNDER_LINE, IN_REACH] = [1, 2];

/** Pixels side by side in a band of rows, from left to right. */
type Run = Point[];

interface Shading {
  stroke: Stroke;
  /** How many pixels it is there to cover. */
  area: number;
  lastRun: Run;
}

/** One picture as strokes, and how much of its ink they keep. Blank paper has no strokes and a recall of 0. */
export interface Trace {
  strokes: Drawing;
  /** The share of ink that is near a stroke. */
  recall: number;
  /** The share of the larger pieces of ink that a stroke touches. */
  piecesKept: number;
  halfWidth: number;
  /** Some of the ink that no stroke is near. */
  missed: Point[];
}

/** Refuses what is not line art, calling it `name`. */
export function traceGrey(grey: Grey, name: string = 'The picture'): Trace {
  const { ink, pieces } = lineArtIn(grey, name);
  if (pieces.length === 0) return { strokes: [], recall: 0, piecesKept: 0, halfWidth: 0, missed: [] };
  const { lines, halfWidth } = linesOf(ink, pieces);
  const { strokes, cover } = shadedIn(ink, lines, Math.ceil(halfWidth) + 2);
  const large = pieces.filter((piece) => piece.length >= LARGE_PIECE);
  const lost = large.filter((piece) => !piece.some(cover.isUnderLine));
  const every = Math.ceil(cover.missed.length / MAX_MISSED_POINTS);
  return {
    strokes,
    recall: 1 - cover.missed.length / ink.pixels.length,
    piecesKept: 1 - lost.length / Math.max(1, large.length),
    halfWidth,
    missed: cover.missed.filter((_, index) => index % every === 0).map((pixel) => pointAt(ink, pixel)),
  };
}

function shadedIn(ink: Bitmap, lines: Drawing, reach: number): { strokes: Drawing; cover: Coverage } {
  const cover = coverageOf(ink, lines, reach);
  const wanted = cover.missed.length - SHADED_TO * ink.pixels.length;
  if (wanted <= 0) return { strokes: lines, cover };
  const strokes = [...lines, ...shade(ink, cover.missed, reach, wanted).map(tidyStroke)];
  return { strokes, cover: coverageOf(ink, strokes, reach) };
}

/**
 * Which of the ink a drawing covers. `reach` is counted in steps along rows and columns, which is never less
 * than the straight distance.
 */
function coverageOf(ink: Bitmap, strokes: Drawing, reach: number): Coverage {
  const { bits, pixels, stride } = ink;
  const marks = new Uint8Array(bits.length);
  // The margin is a wall, or the reach would run off one side and on at the other.
  for (let pixel = 0; pixel < marks.length; pixel += stride) marks[pixel] = IN_REACH;
  marks.fill(IN_REACH, 0, stride).fill(IN_REACH, -stride);
  const queue = new Int32Array(marks.length);
  let end = 0;
  for (const pixel of pixelsUnder(ink, strokes)) {
    if (!marks[pixel]) queue[end++] = pixel;
    marks[pixel] = UNDER_LINE;
  }
  for (let step = 0, start = 0; step < reach; step++)
    [start, end] = [end, spread(queue, start, end, marks, stride)];
  return { missed: unmarked(pixels, marks), isUnderLine: (pixel) => marks[pixel] === UNDER_LINE };
}

/** Queues what is one step beyond this part of the queue, and gives the queue's new length. */
function spread(queue: Int32Array, start: number, end: number, marks: Uint8Array, stride: number): number {
  const steps = Int32Array.of(-stride, -1, 1, stride);
  let length = end;
  for (let index = start; index < end; index++) {
    for (let way = 0; way < 4; way++) {
      const pixel = (queue[index] as Pixel) + (steps[way] as number);
      if (marks[pixel]) continue;
      marks[pixel] = IN_REACH;
      queue[length++] = pixel;
    }
  }
  return length;
}

function unmarked(pixels: Int32Array, marks: Uint8Array): Pixel[] {
  const found: Pixel[] = [];
  for (let index = 0; index < pixels.length; index++)
    if (!marks[pixels[index] as Pixel]) found.push(pixels[index] as Pixel);
  return found;
}

function pixelsUnder(sheet: Bitmap, strokes: Drawing): Pixel[] {
  const line = strokes.map(([first]) => pixelAt(sheet, ...(first as Point)));
  for (const [[x, y], [toX, toY]] of strokes.flatMap(neighbours)) {
    const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y));
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      line.push(pixelAt(sheet, Math.round(x + (toX - x) * share), Math.round(y + (toY - y) * share)));
    }
  }
  return line;
}

/**
 * Ink that is too broad for one line to cover is shaded in, from side to side, as a pen would. The fewest
 * strokes that cover `wanted` of the `missed` pixels. Mere crumbs are left.
 */
function shade(ink: Bitmap, missed: Pixel[], reach: number, wanted: number): Drawing {
  const strokes: Drawing = [];
  let covered = 0;
  for (const { stroke, area } of shadingsOf(ink, missed, reach).sort((a, b) => b.area - a.area)) {
    if (covered >= wanted || area < reach) break;
    strokes.push(stroke);
    covered += area;
  }
  return strokes;
}

function shadingsOf(ink: Bitmap, missed: Pixel[], reach: number): Shading[] {
  const bare = missed.map((pixel) => pointAt(ink, pixel));
  const spacing = 2 * reach - 1;
  const all: Shading[] = [];
  let above: Shading[] = [];
  for (const band of Map.groupBy(bare, ([, y]) => Math.floor(y / spacing)).values()) {
    const open = new Set(above);
    above = runsIn(band).map((run) => {
      const pass = passOver(ink, run, reach);
      for (const shading of open) {
        if (!overlap(run, shading.lastRun)) continue;
        const pen = shading.stroke.at(-1) as Point;
        const onwards = pass.toSorted((a, b) => distance(a, pen) - distance(b, pen));
        if (!samplesOf([pen, onwards[0] as Point]).every((point) => isInk(ink, point))) continue;
        open.delete(shading);
        shading.stroke.push(...onwards);
        return Object.assign(shading, { area: shading.area + run.length, lastRun: run });
      }
      const shading = { stroke: pass, area: run.length, lastRun: run };
      all.push(shading);
      return shading;
    });
  }
  return all;
}

function runsIn(band: Point[]): Run[] {
  const runs: Run[] = [];
  for (const point of band.sort((a, b) => a[0] - b[0])) {
    const run = runs.at(-1);
    if (run && point[0] - rightOf(run) <= 2) run.push(point);
    else runs.push([point]);
  }
  return runs;
}

/** Level where the ink allows, and otherwise along the run's own slope. */
function passOver(ink: Bitmap, run: Run, reach: number): Stroke {
  const [, y] = centroidOf(run);
  const places = rightOf(run) - leftOf(run) <= reach ? [run.length >> 1] : [0, run.length - 1];
  return places.map((place) => {
    const own = run[place] as Point;
    const level: Point = [own[0], Math.round(y)];
    return isInk(ink, level) ? level : own;
  });
}

function isInk(ink: Bitmap, [x, y]: Point): boolean {
  return ink.bits[pixelAt(ink, Math.round(x), Math.round(y))] === 1;
}

const leftOf = (run: Run): number => (run[0] as Point)[0];
const rightOf = (run: Run): number => (run.at(-1) as Point)[0];
const overlap = (a: Run, b: Run): boolean => leftOf(a) <= rightOf(b) + 2 && leftOf(b) <= rightOf(a) + 2;
