// Finds the part of the footage that a picture is an enlargement of.
import { clamp, highest } from '../../../common/statistics.ts';
import type { Grey, Size } from '../../media/index.ts';
import { halved, softened } from '../greys.ts';
import { scatter } from '../sampling.ts';
import { compareShades } from './tiles.ts';

/** A part of the footage that has the picture's shape. All three are shares of the whole. */
interface Zoom {
  left: number;
  top: number;
  side: number;
}

/** The smallest part that is looked for, and the step from one size to the next. */
const SIDES = { least: 0.45, step: 0.04 };
/** How well the two must correlate at a quarter of their size for a closer look, and then at their own. */
const LIKE = { roughly: 0.7, closely: 0.9 };
/** The search ends at steps of this many pixels. */
const FINEST = 0.04;
const PROBES = { rough: 150, close: 2500 };

/** Both are of one size. Null where the picture is no part of the footage, or is all of it. */
export function findZoom(picture: Grey, filmed: Grey): Zoom | null {
  const [small, smallFilmed] = [picture, filmed].map((each) => softened(halved(halved(each)))) as [
    Grey,
    Grey,
  ];
  const roughly = likenessAt(small, smallFilmed, PROBES.rough);
  const start = highest(zoomsOver(small), roughly) as Zoom;
  if (roughly(start) < LIKE.roughly) return null;

  const closely = likenessAt(softened(softened(picture)), softened(filmed), PROBES.close);
  let best = start;
  for (let step = 2 / picture.width; step * picture.width > FINEST; ) {
    const better = highest([best, ...zoomsNear(best, step)], closely) as Zoom;
    if (better === best) step /= 2;
    best = better;
  }
  return closely(best) >= LIKE.closely && (1 - best.side) * picture.width >= 1 ? best : null;
}

/** The enlargement brought back to the footage's scale, and that part of the footage, on one grid. */
export function unzoomed<T extends Grey>(pictures: T[], footage: T[], { left, top, side }: Zoom): [T[], T[]] {
  const { width, height } = pictures[0] as T;
  const [x0, y0] = [Math.ceil(left * width), Math.ceil(top * height)];
  const size = {
    width: Math.floor((left + side) * width) - x0,
    height: Math.floor((top + side) * height) - y0,
  };
  const redrawn = (picture: T, shade: (x: number, y: number) => number): T => {
    const data = new Uint8Array(size.width * size.height);
    for (let at = 0; at < data.length; at++)
      data[at] = Math.round(shade(x0 + (at % size.width) + 0.5, y0 + Math.floor(at / size.width) + 0.5));
    return { ...picture, ...size, data };
  };
  return [
    pictures.map((each) =>
      redrawn(each, (x, y) => shadeAt(each, (x - left * width) / side, (y - top * height) / side)),
    ),
    footage.map((each) => redrawn(each, (x, y) => shadeAt(each, x, y))),
  ];
}

function* zoomsOver({ width, height }: Size): Generator<Zoom> {
  for (let side = 1; side >= SIDES.least; side -= SIDES.step)
    for (let top = 0; top <= 1 - side; top += 1 / height)
      for (let left = 0; left <= 1 - side; left += 1 / width) yield { left, top, side };
}

/** A step each way, and a step larger and smaller about the middle. */
function zoomsNear({ left, top, side }: Zoom, step: number): Zoom[] {
  return [step, -step].flatMap((by) => [
    { left: left + by, top, side },
    { left, top: top + by, side },
    { left: left - by, top: top - by, side: side + 2 * by },
  ]);
}

/** How well the picture correlates with a part of the footage, at so many of its pixels. */
function likenessAt(picture: Grey, filmed: Grey, count: number): (zoom: Zoom) => number {
  const { width, height } = picture;
  const probes = scatter([...picture.data.keys()], count);
  const part = { width, height, data: new Uint8Array(width * height) };
  return ({ left, top, side }) => {
    for (const at of probes) {
      const [x, y] = [(at % width) + 0.5, Math.floor(at / width) + 0.5];
      part.data[at] = Math.round(shadeAt(filmed, left * width + side * x, top * height + side * y));
    }
    return compareShades(picture, part, probes).correlation;
  };
}

/** Between pixels, whose middles are at the halves. */
function shadeAt({ width, height, data }: Grey, x: number, y: number): number {
  const u = clamp(x - 0.5, 0, width - 1.001);
  const v = clamp(y - 0.5, 0, height - 1.001);
  const right = u - Math.floor(u);
  const below = v - Math.floor(v);
  const along = (at: number): number => (data[at] as number) * (1 - right) + (data[at + 1] as number) * right;
  const corner = Math.floor(v) * width + Math.floor(u);
  return along(corner) * (1 - below) + along(corner + width) * below;
}
