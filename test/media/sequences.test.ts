import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { groupSequences } from '../../src/common/sequences.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { numberedImage, numberedSequence, readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import {
  colourAt,
  distance,
  expectNumbers,
  exposuresOf,
  framesOf,
  moviesIn,
  newFile,
  numbersIn,
  numbersOf,
  stripOf,
  TINY,
} from './strips.ts';

describe('names', () => {
  test.each([
    ['padded', 998, (n) => `a.${String(n).padStart(4, '0')}.png`],
    ['not padded', 998, (n) => `a.${n}.png`],
    ['below zero', -2, (n) => `a_${n}.png`],
    ['a dash that is no sign', 8, (n) => `walk-${n}.png`],
    ['only a number', 0, (n) => `${n}.png`],
    ['a version after the number', 9, (n) => `sh010_${n}_v2.png`],
    ['mixed letter case', 1, (n) => (n % 2 ? `A${n}.PNG` : `a${n}.png`)],
    ['a pattern and quotes', 1, (n) => `50%d it's 原画 (${n}).png`],
  ])('%s', async (_, first, name) => {
    const folder = await numberedSequence(newFile('50%d off'), {
      frames: 5,
      name: (index) => name(first + index),
    });
    const clip = await openClip(folder, { fps: '12/1' });
    expect(clip).toMatchObject({ firstNumber: first, frames: 5, fps: '12/1', warnings: [] });
    expect(await openClip(join(folder, name(first + 3)), { fps: '12/1' })).toEqual(clip);
    expect(await numbersOf(folder)).toEqual(upTo(5));
  });

  test('any numbers sort numerically, however the folder lists them', async () => {
    const numbers = fc.uniqueArray(fc.integer({ min: -2000, max: 2000 }), { minLength: 2 });
    await fc.assert(
      fc.property(numbers, fc.constantFrom('a.', 'sh010_v2_', '原画.'), fc.nat(5), (all, prefix, pad) => {
        const names = all.map(
          (n) => `${prefix}${n < 0 ? '-' : ''}${String(Math.abs(n)).padStart(pad, '0')}.tif`,
        );
        const groups = groupSequences(names).map((group) => group.map(({ number }) => number));
        expect(groups).toEqual([all.toSorted((a, b) => a - b)]);
      }),
    );
  });

  test.each(['a%0A1.png', '100%.png', 'caf\u00e9.png', 'the\u0301.png'])(
    '%j is one still among others',
    async (name) => {
      const folder = scratch();
      await numberedImage(join(folder, name), 3);
      await numberedImage(join(folder, 'other 1.png'), 4);
      expect((await openClip(join(folder, name))).media.files).toEqual([join(folder, name)]);
    },
  );

  test('clutter among the frames is passed over', async () => {
    const folder = await numberedSequence(scratch(), { frames: 3 });
    for (const name of ['Thumbs.db', '.DS_Store', '._frame.0001.png', 'notes 2.txt'])
      writeFileSync(join(folder, name), 'x');
    mkdirSync(join(folder, 'frame.0009.png'));
    expect(await openClip(folder)).toMatchObject({ frames: 3, warnings: [] });
    await numberedImage(join(folder, 'contact.png'), 9);
    expect(await openClip(folder)).toMatchObject({
      frames: 3,
      warnings: [expect.stringContaining('contact.png')],
    });
  });

  test('two sequences are refused by name, and one file picks either', async () => {
    const folder = await numberedSequence(scratch(), { frames: 2, name: (n) => `v1.${n}.png` });
    await numberedSequence(folder, { numbers: [7, 8, 9], name: (n) => `v2.${n}.png` });
    await expect(openClip(folder)).rejects.toThrow(
      '2 sequences: v1.0.png to v1.1.png and v2.0.png to v2.2.png',
    );
    expect(await numbersOf(join(folder, 'v2.1.png'))).toEqual([7, 8, 9]);
  });

  test('a folder of folders is refused with the names of those that hold images', async () => {
    const folder = scratch();
    for (const name of ['masks', 'frames', '.thumbnails'])
      await numberedSequence(join(folder, name), { frames: 1 });
    mkdirSync(join(folder, 'sound'));
    writeFileSync(join(folder, 'notes.txt'), 'x');
    await expect(openClip(folder)).rejects.toThrow(
      `${folder} holds no images itself, but there are some in frames${sep} and masks${sep}. `,
    );
  });

  test.each([
    [['a.1.png', 'a.01.png'], 'a.01.png and a.1.png have the same frame number'],
    [['a.1.png', 'a.20261225.png'], 'limit of 100,000 frames'],
    [['left.png', 'right.png'], '2 images without frame numbers'],
    [[], 'holds no images'],
  ])('%j is refused', async (names, cause) => {
    const folder = await numberedSequence(scratch(), { frames: names.length, name: (n) => names[n] });
    await expect(openClip(folder)).rejects.toThrow(cause);
  });
});

test('a missing frame is a marked hold', async () => {
  const folder = await numberedSequence(scratch(), { frames: 6, name: (n) => `a.${1001 + n}.png` });
  rmSync(join(folder, 'a.1003.png'));
  const strip = await stripOf(folder);
  expect(await numbersIn(strip)).toEqual([[0, 1, 1, 3, 4, 5]]);
  expect((await exposuresOf(folder)).before).toMatchObject({
    changes: [0, 1, 3, 4, 5],
    keys: [],
    missing: [2],
  });
  expect(strip.warnings).toEqual([expect.stringContaining('1 frame is missing (1003)')]);
  expect(await numbersOf({ path: folder, trim: { start: 2, end: 4 } })).toEqual([1, 3]);
});

describe('formats', () => {
  test('PNG, TGA and TIFF with alpha, and JPEG, BMP and WebP', async () => {
    const patterns = [
      ...(await moviesIn(
        { '%d.png': [], '%d.TGA': [], '%d.tif': [] },
        { ...TINY, frames: 3, transparent: true },
      )),
      ...(await moviesIn({ '%d.JPG': [], '%d.bmp': [] }, { ...TINY, frames: 3 })),
    ];
    const webp = await numberedSequence(scratch(), { ...TINY, frames: 3, name: (n) => `${n}.webp` });
    await expectNumbers([...patterns.map((pattern) => pattern.replace('%d', '1')), webp], upTo(3));
  });

  test('a TIFF is read with LZW compression, and with JPEG', async () => {
    const [image, lzw, jpeg] = [
      await numberedImage(newFile('a.png'), 5),
      newFile('a.tiff'),
      newFile('a.tiff'),
    ];
    await sharp(image).tiff({ compression: 'lzw' }).toFile(lzw);
    await sharp(image).tiff({ compression: 'jpeg' }).toFile(jpeg);
    expect(await numbersOf(lzw)).toEqual([5]);
    expect(await numbersOf(jpeg)).toEqual([5]);
  });

  test('frames that an optimiser saved each in its own way', async () => {
    const [folder, plain] = [
      scratch(),
      await numberedSequence(scratch(), { frames: 4, name: (n) => `${n}.png`, transparent: true }),
    ];
    const frame = (n) => sharp(join(plain, `${n}.png`));
    await frame(0).flatten({ background: 'white' }).toColourspace('b-w').toFile(join(folder, '0.png'));
    await frame(1).png({ palette: true }).toFile(join(folder, '1.png'));
    await frame(2).toColourspace('rgb16').toFile(join(folder, '2.png'));
    await frame(3).toColourspace('b-w').toFile(join(folder, '3.png'));
    expect(await numbersOf(folder)).toEqual(upTo(4));
  });

  test('a photograph is turned as its camera says', async () => {
    const [upright, photo] = [await numberedImage(newFile('a.png'), 5), newFile('photo.jpg')];
    await sharp(await sharp(upright).rotate(270).toBuffer())
      .withMetadata({ orientation: 6 })
      .toFile(photo);
    expect(await openClip(photo)).toMatchObject({ width: 160, height: 90, frames: 1 });
    expect(await numbersOf(photo)).toEqual([5]);
  });

  test.each(['png', 'jpg'])('a %s that is cut short is named', async (extension) => {
    const folder = await numberedSequence(scratch(), { frames: 5, name: (n) => `${n}.${extension}` });
    const path = join(folder, `3.${extension}`);
    writeFileSync(path, readFileSync(path).subarray(0, -150));
    await expect(openClip(folder)).rejects.toThrow(`${path} is cut short or damaged`);
  });

  test('a JPEG that calls itself a PNG is named', async () => {
    const folder = await numberedSequence(scratch(), { frames: 2, name: (n) => `${n}.png` });
    copyFileSync(await numberedImage(newFile('a.jpg'), 1), join(folder, '1.png'));
    await expect(openClip(folder)).rejects.toThrow('1.png is in another format than 0.png');
  });
});

describe('sizes', () => {
  test('a frame of another size is fitted, not stretched, and named', async () => {
    const folder = await numberedSequence(scratch(), { frames: 4, name: (n) => `${n}.png` });
    await numberedImage(join(folder, '0.png'), 0, { width: 200, height: 200 });
    const strip = await stripOf(folder);
    const [first, ...rest] = await framesOf(strip);
    expect(strip.warnings).toEqual([expect.stringContaining('(0.png), and fitted to 160×90')]);
    expect(readNumber(first, { x: 35, y: 0, width: 90, height: 90 }).number).toBe(0);
    expect(distance(colourAt(first, 10, 80), [255, 255, 255])).toBeLessThan(4);
    expect(rest.map((frame) => readNumber(frame).number)).toEqual([1, 2, 3]);
  });

  test('an odd size keeps its last row and column', async () => {
    const path = newFile('odd.png');
    await sharp({ create: { width: 160, height: 90, channels: 3, background: 'white' } })
      .extend({ right: 1, bottom: 1, background: 'black' })
      .toFile(path);
    const strip = await stripOf([path, path], { height: 91 });
    expect(strip.panels.map(({ x, width, height }) => [x, width, height])).toEqual([
      [0, 161, 91],
      [162, 161, 91],
    ]);
    const [frame] = await framesOf(strip);
    const isDark = ([x, y]) => colourAt(frame, x, y)[1] < 40;
    expect(
      [
        [159, 40],
        [160, 40],
        [161, 40],
        [322, 40],
        [80, 90],
        [80, 91],
      ].map(isDark),
    ).toEqual([false, true, false, true, true, false]);
  });
});
