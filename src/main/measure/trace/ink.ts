// Tells ink from paper.
import type { Grey } from '../../media/grey.ts';
import type { Paper } from './paper.ts';
import { blankSheet, type Pixel, pixelAt, type Sheet } from './sheet.ts';

/** On light paper, ink is darker than this. */
const INK = 170;
/** It is also darker than this share of its paper. A photograph leaves more room for grain. */
const INK_SHARE = { even: 0.88, uneven: 0.8 };

export function inkOf(grey: Grey, { isEven, levelAt }: Paper): Sheet {
  const { data, width } = grey;
  const share = isEven ? INK_SHARE.even : INK_SHARE.uneven;
  const sheet = blankSheet(grey);
  const pixels: Pixel[] = [];
  for (let at = nextDark(data, 0); at < data.length; at = nextDark(data, at + 1)) {
    const y = Math.floor(at / width);
    const x = at - y * width;
    if ((data[at] as number) < share * levelAt(x, y)) pixels.push(pixelAt(sheet, x, y));
  }
  for (const pixel of pixels) sheet.bits[pixel] = 1;
  return { ...sheet, pixels: new Int32Array(pixels) };
}

function nextDark(data: Uint8Array, from: number): number {
  let at = from;
  while (at < data.length && (data[at] as number) >= INK) at++;
  return at;
}
