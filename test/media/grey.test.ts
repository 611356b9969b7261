import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { greyOfImage, greyPictures } from '../../src/main/media/pictures/grey.ts';
import { greyOfPng } from '../../src/main/media/pictures/png-grey.ts';
import { ffmpeg } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const ART = `<svg xmlns="http://www.w3.org/2000/svg" width="61" height="40" fill="none" stroke-width="3">
  <circle cx="20" cy="20" r="14" stroke="#d22" fill="#fff"/><path d="M0 3L61 30M60 0V40" stroke="#15c"/>
  <rect x="30" y="22" width="20" height="12" fill="#1a3" opacity="0.5"/></svg>`;
const art = join(scratch(), 'art.png');
await sharp(Buffer.from(ART)).toFile(art);

async function saved(options, path = join(scratch(), 'saved.png')) {
  await ffmpeg(['-i', art, ...options, path]);
  return path;
}

/** How far the greys are from the luma of sharp's own decoding, at worst. */
async function errorOf({ data }, path) {
  const rgb = await sharp(path).toColourspace('srgb').flatten({ background: 'white' }).raw().toBuffer();
  const luma = (at) => 0.299 * rgb[at] + 0.587 * rgb[at + 1] + 0.114 * rgb[at + 2];
  expect(data).toHaveLength(rgb.length / 3);
  return Math.max(...Array.from(data, (shade, pixel) => Math.abs(shade - luma(3 * pixel))));
}

test.each(['rgba', 'rgb24', 'gray'])('a PNG in %s is read under every filter', async (format) => {
  for (const filter of ['none', 'sub', 'up', 'avg', 'paeth', 'mixed']) {
    const path = await saved(['-pix_fmt', format, '-pred', filter]);
    expect(await errorOf(await greyOfPng(path), path), filter).toBeLessThan(2);
  }
});

test('so is one with a palette and transparency', async () => {
  const path = join(scratch(), 'palette.png');
  await sharp(art).png({ palette: true }).toFile(path);
  expect(await errorOf(await greyOfPng(path), path)).toBeLessThan(2);
});

test.each([
  ['16 bits', ['-pix_fmt', 'rgba64be']],
  ['interlacing', ['-flags', '+ildct']],
  ['one bit', ['-pix_fmt', 'monob']],
])('one with %s goes through ffmpeg, to the same greys', async (_, options) => {
  const path = await saved(options);
  expect(await greyOfPng(path)).toBeNull();
  expect(await errorOf(await greyOfImage(path), path)).toBeLessThan(3);
});

test('a sequence may change from one kind to another', async () => {
  const folder = scratch();
  for (const [index, format] of ['rgba', 'rgba64be', 'rgba'].entries())
    await saved(['-pix_fmt', format], join(folder, `${index}.png`));
  const greys = await Array.fromAsync(greyPictures(await openClip(folder)));
  expect(greys).toHaveLength(3);
  for (const grey of greys) expect(await errorOf(grey, art)).toBeLessThan(3);
});

test('a damaged PNG gives nothing, or the picture that was saved', async () => {
  const [bytes, whole, path] = [await readFile(art), await greyOfPng(art), join(scratch(), 'bad.png')];
  for (let at = 8; at < bytes.length; at += at < 60 ? 1 : 13) {
    for (const damaged of [bytes.subarray(0, at), bytes.with(at, bytes[at] ^ 0x44)]) {
      await writeFile(path, damaged);
      expect((await greyOfPng(path)) ?? whole, `${at}`).toEqual(whole);
    }
  }
});
