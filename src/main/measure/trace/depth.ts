import type { Pixel, Sheet } from './sheet.ts';

/** How far a pixel is from the nearest paper, or `limit` if that is less. */
export type Depth = (pixel: Pixel, limit?: number) => number;

/** Exact, and worked out only where it is asked for: along the rows first, then up and down the column. */
export function depthIn({ bits, pixels, stride }: Sheet): Depth {
  const across = new Uint16Array(bits.length);
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] as Pixel;
    across[pixel] = (across[pixel - 1] as number) + 1;
  }
  for (let index = pixels.length - 1; index >= 0; index--) {
    const pixel = pixels[index] as Pixel;
    across[pixel] = Math.min(across[pixel] as number, (across[pixel + 1] as number) + 1);
  }
  return (pixel, limit = Infinity) => {
    let least = Math.min(across[pixel] as number, limit) ** 2;
    for (let rows = 1; rows * rows < least; rows++) {
      const aside = Math.min(
        across[pixel - rows * stride] as number,
        across[pixel + rows * stride] as number,
      );
      least = Math.min(least, rows * rows + aside * aside);
    }
    return Math.sqrt(least);
  };
}
