import type { Pixel, Sheet } from './sheet.ts';

/** Fills the pinholes and hairline cracks that grain leaves in a line: a closing by a cross. Works in place. */
export function close(ink: Sheet): Sheet {
  const cracks = fillCracks(ink, grown(ink));
  if (cracks.length === 0) return ink;
  const pixels = new Int32Array(ink.pixels.length + cracks.length);
  pixels.set(ink.pixels);
  pixels.set(cracks, ink.pixels.length);
  return { ...ink, pixels: pixels.sort() };
}

function grown({ bits, pixels, stride }: Sheet): Uint8Array {
  const near = bits.slice();
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] as Pixel;
    near[pixel - stride] = near[pixel - 1] = near[pixel + 1] = near[pixel + stride] = 1;
  }
  return near;
}

function fillCracks({ bits, pixels, stride }: Sheet, near: Uint8Array): Pixel[] {
  const cracks: Pixel[] = [];
  const steps = [-stride, -1, 1, stride];
  for (let index = 0; index < pixels.length; index++) {
    for (let way = 0; way < 4; way++) {
      const at = (pixels[index] as Pixel) + (steps[way] as number);
      if (bits[at] || !(near[at - stride] && near[at + stride] && near[at - 1] && near[at + 1])) continue;
      bits[at] = 1;
      cracks.push(at);
    }
  }
  return cracks;
}
