// Tells ink from paper.
import type { Grey } from '../../media/pictures/grey.ts';
import type { Paper } from './paper.ts';
import { type Sheet, sheetOf } from './sheet.ts';

/** On light paper, ink is darker than this. */
const INK = 170;
/** It is also darker than this share of its paper. A photograph leaves more room for grain. */
const INK_SHARE = { even: 0.88, uneven: 0.8 };
/** The top two bits of four bytes. With all of them set, four pixels are 192 or lighter. */
const ALL_LIGHT = 0xc0c0c0c0 | 0;

export function inkOf(grey: Grey, { isEven, levelAt }: Paper): Sheet {
  const { data, width } = grey;
  const share = isEven ? INK_SHARE.even : INK_SHARE.uneven;
  const isInk = (at: number): boolean => (data[at] as number) < share * levelAt(at % width, (at / width) | 0);
  return sheetOf(grey, darkPlaces(data, isInk));
}

function darkPlaces(data: Uint8Array, isInk: (at: number) => boolean): number[] {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const places: number[] = [];
  for (let at = 0; at < data.length; ) {
    at = pastLight(view, at);
    for (const end = Math.min(at + 4, data.length); at < end; at++)
      if ((data[at] as number) < INK && isInk(at)) places.push(at);
  }
  return places;
}

function pastLight(view: DataView, from: number): number {
  const last = view.byteLength - 4;
  let at = from;
  while (at <= last && (view.getInt32(at, true) & ALL_LIGHT) === ALL_LIGHT) at += 4;
  return at;
}
