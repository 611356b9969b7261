// The quick way to the greys of an ordinary PNG. A general decoder cannot skip the blank paper, and on line
// art it takes longer than the tracing does.
import { readFile } from 'node:fs/promises';
import type { Grey } from './grey.ts';
import { blankRow, nextChange, type Row, unfiltering } from './png-filters.ts';
import { type PngRows, pngRows } from './png-rows.ts';

/** Null for a rarer kind of PNG or a damaged one. ffmpeg reads the first, and says what ails the second. */
export async function greyOfPng(path: string): Promise<Grey | null> {
  const png = await pngRows(await readFile(path));
  return png && greyOf(png);
}

function greyOf(png: PngRows): Grey {
  const { width, height, channels, rows } = png;
  const length = width * channels;
  const unfilter = unfiltering(length, channels);
  const table = channels === 1 ? shadeTable(png) : null;
  let [above, row] = [blankRow(length), blankRow(length)];
  const greys = new Uint8Array(width).fill(shadeAt(above.bytes, 0, channels, table));
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    unfilter(rows.subarray(y * (length + 1), (y + 1) * (length + 1)), above, row);
    update(greys, row, above, channels, table);
    data.set(greys, y * width);
    [above, row] = [row, above];
  }
  return { width, height, data };
}

/** Turns the greys of the row above into those of this one. */
function update(greys: Uint8Array, row: Row, above: Row, channels: number, table: Uint8Array | null): void {
  for (
    let word = nextChange(row.words, above.words, 0);
    word < row.bytes.length;
    word = nextChange(row.words, above.words, word + 4)
  ) {
    for (let x = (word / channels) | 0; x * channels < word + 4 && x < greys.length; x++)
      greys[x] = shadeAt(row.bytes, x * channels, channels, table);
  }
}

function shadeAt(bytes: Uint8Array, at: number, channels: number, table: Uint8Array | null): number {
  if (table) return table[bytes[at] as number] as number;
  const alpha = channels === 4 ? (bytes[at + 3] as number) : 255;
  return shadeOf(bytes[at] as number, bytes[at + 1] as number, bytes[at + 2] as number, alpha);
}

function shadeTable({ palette, alphas }: PngRows): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, entry) => {
    const [red = entry, green = entry, blue = entry] = palette?.subarray(3 * entry) ?? [];
    return shadeOf(red, green, blue, alphas?.[entry] ?? 255);
  });
}

/** BT.601 luma over white, in 16-bit fixed point. */
function shadeOf(red: number, green: number, blue: number, alpha: number): number {
  const darkness = 255 - ((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16);
  return 255 - (((darkness * alpha + 128) * 257) >> 16);
}
