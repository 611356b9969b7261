// Paints a part of a shot's frame.

import { type Canvas, createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { boxOf, type Point } from '../../../common/geometry.ts';
import { clamp } from '../../../common/statistics.ts';
import type { Size } from '../../media/clip.ts';

const MARGIN = 4;

export class Window {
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
