// Raw pictures in yuv420p: a plane of brightness, then two planes of colour at half the size.
import type { Size } from '../clip.ts';

const WHITE = 235;
const NO_COLOUR = 128;

export function byteLength({ width, height }: Size): number {
  return width * height + 2 * Math.ceil(width / 2) * Math.ceil(height / 2);
}

export function whitePicture(size: Size): Buffer {
  return Buffer.alloc(byteLength(size), NO_COLOUR).fill(WHITE, 0, size.width * size.height);
}

/** Copies a picture to the top of a larger one, at an even `x`. */
export function paste(picture: Buffer, size: Size, canvas: Buffer, canvasSize: Size, x: number): void {
  let [from, plane] = [0, 0];
  for (const shrink of [1, 2, 2]) {
    const [width, height] = [Math.ceil(size.width / shrink), Math.ceil(size.height / shrink)];
    const stride = canvasSize.width / shrink;
    for (let row = 0; row < height; row++, from += width) {
      picture.copy(canvas, plane + row * stride + x / shrink, from, from + width);
    }
    plane += (stride * canvasSize.height) / shrink;
  }
}
