// Tells ink from paper.
import type { Grey } from '../../media/grey.ts';
import type { Paper } from './paper.ts';
import { blankSheet, type Pixel, pixelAt, type Sheet } from './sheet.ts';

/** On light paper, ink is darker than this. */
const INK = 170;
/** On dim paper, it is darker than this share of the paper. */
const INK_SHARE = 0.82;

export function inkOf(grey: Grey, paper: Paper): Sheet {
  const { data, width, height } = grey;
  const sheet = blankSheet(grey);
  const pixels: Pixel[] = [];
  for (let y = 0; y < height; y++) {
    const row = pixelAt(sheet, 0, y);
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const shade = data[at] as number;
      if (shade >= INK || shade >= INK_SHARE * levelAt(paper, x, y)) continue;
      sheet.bits[row + x] = 1;
      pixels.push(row + x);
    }
  }
  return { ...sheet, pixels: Int32Array.from(pixels) };
}

function levelAt({ side, levels }: Paper, x: number, y: number): number {
  return levels[Math.floor(y / side)]?.[Math.floor(x / side)] as number;
}
