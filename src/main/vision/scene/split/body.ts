// The pixels of a cast's body: what its masks cover, and what its lines enclose.

import { type Canvas, createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { boxOf, type Drawing, distance, type Point } from '../../../../common/geometry.ts';
import { clamp, lowest, sum } from '../../../../common/statistics.ts';
import type { Size } from '../../../media/index.ts';
import type { TakeFacts } from '../../scale.ts';

export interface Body {
  /** Round it, at the standard scale. */
  window: Window;
  covers: (place: Point) => boolean;
}

/** The body begins half this far in from its lines. */
const WALL = 5;
/** An outline is taken to go on across a gap of this much between two ends. */
const WIDEST_GAP = 24;
/** Where masks are sound, a region that they cover less of than this is a gap, as between crossed legs. */
const GAP_COVER = 0.1;
/** The body is worked out on pixels this much larger than those that are counted. */
const COARSENESS = 2;
const [RED, GREEN] = [0, 1];

const MARGIN = 4;

/** Null where nothing is drawn, or nothing is enclosed or masked. */
export function bodyOf(cast: Drawing, masks: Drawing, take: TakeFacts): Body | null {
  if (cast.length === 0) return null;
  const points = [...cast, ...masks].flat();
  const window = new Window(points, take, COARSENESS * take.scale);
  const picture = window.paint((pen) => {
    Object.assign(pen, {
      fillStyle: '#0f0',
      lineWidth: WALL * take.scale,
      lineCap: 'round',
      lineJoin: 'round',
    });
    for (const polygon of masks) outline(pen, polygon).fill();
    pen.strokeStyle = '#f00';
    for (const stroke of [...cast, ...bridges(cast, WIDEST_GAP * take.scale)]) outline(pen, stroke).stroke();
  });
  const open = new Uint8Array(window.width * window.height);
  const body = new Uint8Array(open.length);
  for (let pixel = 0; pixel < open.length; pixel++) {
    open[pixel] = Number(picture[4 * pixel + RED] === 0);
    body[pixel] = Number(picture[4 * pixel + GREEN] === 255);
  }
  const enclosed = enclosedRegions(open, window.width).map((pixels) => ({
    pixels,
    masked: pixels.reduce((count, pixel) => count + (body[pixel] as number), 0),
  }));
  const areSound = sum(enclosed.map(({ pixels, masked }) => 2 * masked - pixels.length)) > 0;
  for (const { pixels, masked } of enclosed)
    if (!areSound || masked >= GAP_COVER * pixels.length) for (const pixel of pixels) body[pixel] = 1;
  if (!body.includes(1)) return null;
  return {
    window: new Window(points, take, take.scale),
    covers: (place) => body[window.pixelAt(place)] === 1,
  };
}

function outline(pen: SKRSContext2D, stroke: Point[]): SKRSContext2D {
  pen.beginPath();
  for (const [x, y] of stroke) pen.lineTo(x, y);
  return pen;
}

/** From each end of a stroke to the nearest other end. */
function bridges(cast: Drawing, widest: number): Drawing {
  const ends = cast.flatMap((stroke) => [stroke[0], stroke.at(-1)] as Point[]);
  return ends.flatMap((end, index) => {
    const nearest = lowest(ends.toSpliced(index, 1), (other) => distance(end, other)) as Point;
    return distance(end, nearest) <= widest ? [[end, nearest]] : [];
  });
}

/** Each region of open pixels but the one round the edge. It uses `open` up. */
function enclosedRegions(open: Uint8Array, width: number): Int32Array[] {
  const queue = new Int32Array(open.length);
  const regions: Int32Array[] = [];
  let end = 0;
  const visit = (pixel: number): void => {
    if (pixel < 0 || pixel >= open.length || !open[pixel]) return;
    open[pixel] = 0;
    queue[end++] = pixel;
  };
  for (let seed = open.indexOf(1); seed >= 0; seed = open.indexOf(1, seed)) {
    const start = end;
    let isAtEdge = false;
    visit(seed);
    for (let next = start; next < end; next++) {
      const pixel = queue[next] as number;
      isAtEdge ||= pixel < width || pixel >= open.length - width || pixel % width === 0;
      visit(pixel - 1);
      visit(pixel + 1);
      visit(pixel - width);
      visit(pixel + width);
    }
    if (!isAtEdge) regions.push(queue.subarray(start, end));
  }
  return regions;
}

/** Paints a part of a shot's frame. */
class Window {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly #left: number;
  readonly #top: number;
  readonly #canvas: Canvas;

  /** Round the points, going no more than a margin outside the frame. A pixel is `scale` of the shot's. */
  constructor(points: Point[], { width, height }: Size, scale: number) {
    const box = boxOf(points);
    const within = (value: number, limit: number): number => Math.round(clamp(value, 0, limit) / scale);
    this.scale = scale;
    this.#left = within(box.left, width) - MARGIN;
    this.#top = within(box.top, height) - MARGIN;
    this.width = within(box.right, width) + MARGIN - this.#left;
    this.height = within(box.bottom, height) + MARGIN - this.#top;
    this.#canvas = createCanvas(this.width, this.height);
  }

  /** Four bytes a pixel, from a pen that works in the shot's own pixels. The next painting overwrites them. */
  paint(draw: (pen: SKRSContext2D) => void): Uint8Array {
    const pen = this.#canvas.getContext('2d');
    pen.reset();
    pen.translate(-this.#left, -this.#top);
    pen.scale(1 / this.scale, 1 / this.scale);
    draw(pen);
    return this.#canvas.data();
  }

  pixelAt([x, y]: Point): number {
    return (Math.floor(y / this.scale) - this.#top) * this.width + Math.floor(x / this.scale) - this.#left;
  }

  /** The middle of a pixel, in the shot. */
  placeOf(pixel: number): Point {
    const [x, y] = [pixel % this.width, Math.floor(pixel / this.width)];
    return [(this.#left + x + 0.5) * this.scale, (this.#top + y + 0.5) * this.scale];
  }
}
