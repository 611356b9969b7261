// Sheets and cels as drawing programs export them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { decodedPictures } from '../../src/main/media/pictures/decode.ts';
import { pictureOnFrame } from '../../src/main/media/strips/schedule.ts';
import { upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

export const EMPTY = 'SYMBOL_NULL_CELL';

const trackOf = (entries, trackNo) => ({
  trackNo,
  frames: entries.map(([frame, value, option]) => ({
    frame,
    data: [{ id: 0, values: [value], ...(option && { options: [option] }) }],
  })),
});

/** `layers` gives each layer's `[frame, value, option]`s, from the bottom up. */
export function sheetText(duration, layers, { fields = [], ...root } = {}) {
  const table = {
    name: 'Timeline 1',
    duration,
    timeTableHeaders: [{ fieldId: 0, names: Object.keys(layers) }],
    fields: [
      { fieldId: 0, tracks: Object.values(layers).map(trackOf).reverse() },
      ...fields.map((fieldId) => ({ fieldId, tracks: [trackOf([[0, 'Words']], 0)] })),
    ],
  };
  return `exchangeDigitalTimeSheet Save Data\n${JSON.stringify({ version: 5, timeTables: [table], ...root })}`;
}

/** A new folder with these files, by their paths in it. */
export function folderOf(files) {
  const folder = join(scratch(), 'cut');
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

/** A cel of one row of RGBA pixels. */
export const png = (...pixels) =>
  sharp(Buffer.from(pixels.flat()), { raw: { width: pixels.length, height: 1, channels: 4 } })
    .png()
    .toBuffer();

/** The same with no alpha channel, as paint programs write them. */
export function tga(...pixels) {
  const header = Buffer.alloc(18);
  header.writeUInt8(2, 2);
  header.writeUInt16LE(pixels.length, 12);
  header.writeUInt16LE(1, 14);
  header.writeUInt8(24, 16);
  return Buffer.concat([header, Buffer.from(pixels.flatMap(([red, green, blue]) => [blue, green, red]))]);
}

/** The RGB bytes of each frame, as a strip would have them. */
export async function framesOf(clip) {
  const { width, height, starts } = clip;
  const cut = { clip, look: { width, height }, pictures: { start: 0, end: starts.length } };
  const pictures = await Array.fromAsync(decodedPictures(cut, 'rgb24', width * height * 3), (picture) =>
    Buffer.from(picture),
  );
  return upTo(clip.frames).map((frame) => pictures[pictureOnFrame(starts, frame)]);
}
