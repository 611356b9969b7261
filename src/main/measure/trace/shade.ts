// Ink that is too broad for one line to cover is shaded in, from side to side, as a pen would.
import { centroidOf, type Drawing, distance, type Point, type Stroke } from '../../../common/geometry.ts';

/** Pixels side by side in a band of rows, from left to right. */
type Run = Point[];

interface Shading {
  stroke: Stroke;
  /** How many pixels it is there to cover. */
  area: number;
  lastRun: Run;
}

/** The fewest strokes, each of at least `leastArea`, that cover `wanted` of the `bare` pixels. */
export function shade(bare: Point[], reach: number, wanted: number, leastArea: number): Drawing {
  const strokes: Drawing = [];
  let covered = 0;
  for (const { stroke, area } of shadingsOf(bare, reach).sort((a, b) => b.area - a.area)) {
    if (covered >= wanted || area < leastArea) break;
    strokes.push(stroke);
    covered += area;
  }
  return strokes;
}

function shadingsOf(bare: Point[], reach: number): Shading[] {
  const spacing = 2 * reach - 1;
  const all: Shading[] = [];
  let above: Shading[] = [];
  for (const band of Map.groupBy(bare, ([, y]) => Math.floor(y / spacing)).values()) {
    const open = new Set(above);
    above = runsIn(band).map((run) => {
      const pass = passOver(run, reach);
      for (const shading of open) {
        const gap = (point: Point): number => distance(point, shading.stroke.at(-1) as Point);
        if (!overlap(run, shading.lastRun) || Math.min(...pass.map(gap)) > 2 * spacing) continue;
        open.delete(shading);
        shading.stroke.push(...pass.sort((a, b) => gap(a) - gap(b)));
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

function passOver(run: Run, reach: number): Stroke {
  const [x, y] = centroidOf(run).map(Math.round) as Point;
  if (rightOf(run) - leftOf(run) <= reach) return [[x, y]];
  return [leftOf(run), rightOf(run)].map((end) => [end, y]);
}

const leftOf = (run: Run): number => (run[0] as Point)[0];
const rightOf = (run: Run): number => (run.at(-1) as Point)[0];
const overlap = (a: Run, b: Run): boolean => leftOf(a) <= rightOf(b) + 2 && leftOf(b) <= rightOf(a) + 2;
