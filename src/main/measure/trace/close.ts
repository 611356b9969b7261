import type { Pixel, Sheet } from './sheet.ts';

/** Fills the pinholes and hairline cracks that grain leaves in a line: a closing by a cross. Works in place. */
export function close(ink: Sheet): Sheet {
  const { bits, pixels, stride } = ink;
  const isNearInk = (pixel: Pixel): boolean =>
    !!(bits[pixel] || bits[pixel - 1] || bits[pixel + 1] || bits[pixel - stride] || bits[pixel + stride]);
  const isCrack = (pixel: Pixel): boolean =>
    !bits[pixel] &&
    isNearInk(pixel - stride) &&
    isNearInk(pixel + stride) &&
    isNearInk(pixel - 1) &&
    isNearInk(pixel + 1);
  const cracks = new Set<Pixel>();
  for (const step of [-stride, -1, 1, stride])
    for (const pixel of pixels) if (isCrack(pixel + step)) cracks.add(pixel + step);
  for (const pixel of cracks) bits[pixel] = 1;
  const all = new Int32Array(pixels.length + cracks.size);
  all.set(pixels);
  all.set([...cracks], pixels.length);
  return { ...ink, pixels: all.sort() };
}
