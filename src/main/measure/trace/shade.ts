// Ink that is too broad for one line to cover is shaded in, from side to side, as a pen would.
import {
  centroidOf,
  type Drawing,
  distance,
  type Point,
  type Stroke,
  samplesOf,
} from '../../../common/geometry.ts';
import { type Pixel, pixelAt, pointAt, type Sheet } from './sheet.ts';

/** Pixels side by side in a band of rows, from left to right. */
type Run = Point[];

interface Shading {
  stroke: Stroke;
  /** How many pixels it is there to cover. */
  area: number;
  lastRun: Run;
}

/** The fewest strokes that cover `wanted` of the `missed` pixels. Mere crumbs are left. */
export function shade(ink: Sheet, missed: Pixel[], reach: number, wanted: number): Drawing {
  const strokes: Drawing = [];
  let covered = 0;
  for (const { stroke, area } of shadingsOf(ink, missed, reach).sort((a, b) => b.area - a.area)) {
    if (covered >= wanted || area < reach) break;
    strokes.push(stroke);
    covered += area;
  }
  return strokes;
}

function shadingsOf(ink: Sheet, missed: Pixel[], reach: number): Shading[] {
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
function passOver(ink: Sheet, run: Run, reach: number): Stroke {
  const [, y] = centroidOf(run);
  const places = rightOf(run) - leftOf(run) <= reach ? [run.length >> 1] : [0, run.length - 1];
  return places.map((place) => {
    const own = run[place] as Point;
    const level: Point = [own[0], Math.round(y)];
    return isInk(ink, level) ? level : own;
  });
}

function isInk(ink: Sheet, [x, y]: Point): boolean {
  return ink.bits[pixelAt(ink, Math.round(x), Math.round(y))] === 1;
}

const leftOf = (run: Run): number => (run[0] as Point)[0];
const rightOf = (run: Run): number => (run.at(-1) as Point)[0];
const overlap = (a: Run, b: Run): boolean => leftOf(a) <= rightOf(b) + 2 && leftOf(b) <= rightOf(a) + 2;
