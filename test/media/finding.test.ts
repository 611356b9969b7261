// From what a user gives to the frames that it means: inbetweens, subfolders and zips.
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { groupSequences } from '../../src/common/sequences.ts';
import { openClip, throughZips } from '../../src/main/media/index.ts';
import { cachePath } from '../../src/main/system/places.ts';
import { movies } from '../support/movies.ts';
import { numberedImage, numberedSequence, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { filesIn, zipOf } from '../support/zips.ts';
import { newFile, numbersOf } from './strips.ts';

const named = (names, folder = scratch()) =>
  numberedSequence(folder, { frames: names.length, name: (n) => names[n] });
const grouped = (text) =>
  groupSequences(text.split(' ').map((stem) => `${stem}.png`))
    .map((group) => group.map(({ name }) => name.slice(0, -4)).join(' '))
    .sort();

describe('lettered inbetweens', () => {
  test('take one frame each, from the folder or from any file, and a gap stays a hold', async () => {
    const folder = await named(['A1.png', 'A2.png', 'A2a.png', 'A2B.png', 'A3.png', 'A5.png']);
    const clip = await openClip(folder);
    expect(clip).toMatchObject({ frames: 7, firstNumber: 1 });
    expect(clip.warnings[0]).toContain('(2a and 2b) takes one frame');
    for (const name of ['A1.png', 'A2a.png']) expect(await openClip(join(folder, name))).toEqual(clip);
    expect(await numbersOf(folder)).toEqual([0, 1, 2, 3, 4, 4, 5]);
  });

  test('fall in order after any keys, however they are padded and listed', async () => {
    const counts = fc.array(fc.nat(3), { minLength: 2, maxLength: 14 });
    await fc.assert(
      fc.property(
        counts,
        fc.constantFrom('', 'sh010a_v2.'),
        fc.constantFrom('', '_v3'),
        fc.nat(4),
        (all, before, after, pad) => {
          const names = all.flatMap((count, key) =>
            ['', 'a', 'b', 'c']
              .slice(0, count + 1)
              .map((letter) => `${before}${String(key).padStart(pad, '0')}${letter}${after}`),
          );
          expect(grouped(names.toReversed().join(' '))).toEqual([names.join(' ')]);
        },
      ),
    );
  });

  test.each([
    ['1 1m 2 2m', ['1 2', '1m 2m']],
    ['1L 1R 2L 2R', ['1L 2L', '1R 2R']],
    ['sh1_1 sh1_2 sh1a_1 sh1a_2', ['sh1_1 sh1_2', 'sh1a_1 sh1a_2']],
    ['1 2 2b 3', ['1 2 2b 3']],
  ])('%s are told from other passes', (names, groups) => expect(grouped(names)).toEqual(groups));
});

test('frames are found in a single subfolder, past a preview', async () => {
  const folder = scratch();
  await numberedSequence(join(folder, 'walk', 'PNG'), { frames: 3 });
  expect(await openClip(folder)).toMatchObject({ frames: 3, warnings: [] });
  await numberedImage(join(folder, 'preview.png'), 9);
  expect(await openClip(folder)).toMatchObject({
    frames: 3,
    warnings: [expect.stringContaining('preview.png')],
  });
});

test('working files give way to the frames that were exported from them', async () => {
  const folder = await named(['1.png', '2.png']);
  for (const name of ['walk v1.psd', 'walk v2.psd']) writeFileSync(join(folder, name), 'x');
  expect(await openClip(folder)).toMatchObject({ frames: 2, warnings: [] });
});

describe('a zip', async () => {
  const frames = await numberedSequence(scratch(), { frames: 3 });
  const plain = () => zipOf(newFile('walk.zip'), filesIn(frames), { compress: false });
  const changed = async (change) => {
    const path = await plain();
    writeFileSync(path, change(readFileSync(path)));
    return path;
  };
  const renamed = (from, to) =>
    changed((bytes) => Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1'));
  /** Changes a word in the first entry of the zip's directory. */
  const withWord = (at, value) =>
    changed((bytes) => {
      bytes.writeUInt32LE(value, bytes.indexOf('PK\x01\x02') + at);
      return bytes;
    });

  test("is its frames, under a folder and with a Mac's litter", async () => {
    const path = await zipOf(newFile('Walk.ZIP'), {
      ...filesIn(frames, '原画/'),
      ...filesIn(frames, '__MACOSX/原画/'),
    });
    const [clip, again] = await Promise.all([openClip(path), openClip(path)]);
    expect([clip.digest, again.digest]).toEqual(Array(2).fill((await openClip(frames)).digest));
    expect(await numbersOf(path)).toEqual(upTo(3));
  });

  test('is its one movie', async () => {
    const path = await zipOf(newFile('a.zip'), { 'walk/a.mp4': readFileSync((await movies()).old) });
    expect(await openClip(path)).toMatchObject({ frames: 12, media: { kind: 'movie' } });
  });

  test('with two sequences is refused by its own name, and a path through it picks one', async () => {
    const path = await zipOf(newFile('a.zip'), { ...filesIn(frames, 'ink.'), ...filesIn(frames, 'rough.') });
    await expect(openClip(path)).rejects.toThrow('To choose in the studio, unzip it first.');
    await expect(openClip(path)).rejects.toThrow(`${path} holds 2 sequences`);
    expect(basename((await openClip(join(path, 'rough.frame.0002.png'))).media.files[0])).toBe(
      'rough.frame.0001.png',
    );
  });

  test.each([
    ['is cut short, damaged or no zip', () => changed((bytes) => bytes.subarray(0, -30))],
    ['is cut short, damaged or no zip', () => changed((bytes) => bytes.with(200, bytes[200] ^ 1))],
    ['is encrypted', () => withWord(8, 8 * 2 ** 16 + 1)],
    ['holds "../me.0001.png", which leads outside it', () => renamed('frame.0001', '../me.0001')],
    ['holds "frame.0001.png", which leads outside it', () => withWord(38, 0o120777 * 2 ** 16)],
    ['holds two files of one name', () => renamed('frame.0001', 'frame.0002')],
  ])('that %s is refused, and leaves nothing behind', async (cause, make) => {
    const [path, before] = [await make(), readdirSync(cachePath('unzipped'))];
    await expect(openClip(path)).rejects.toThrow(`${path} ${cause}`);
    expect(readdirSync(cachePath('unzipped'))).toEqual(before);
  });

  test('is held to the limits, by what it declares', async () => {
    const bytes = readFileSync(
      await zipOf(newFile('a.zip'), Object.fromEntries(upTo(5).map((n) => [`${n}.png`, 'x']))),
    );
    for (let at = 0; at < bytes.length - 4; at++)
      if (bytes.readUInt32LE(at) === 0x02014b50) bytes.writeUInt32LE(4e9, at + 24);
    const large = newFile('large.zip');
    writeFileSync(large, bytes);
    await expect(openClip(large)).rejects.toThrow('limit of 16 GB unpacked');
    const many = await zipOf(newFile('many.zip'), { a: '1', b: '2' });
    await expect(throughZips(many, {}, { bytes: 9, files: 1 })).rejects.toThrow('limit of 200,000 files');
    let nested = await plain();
    for (const name of ['c.zip', 'b.zip'])
      nested = await zipOf(newFile('a.zip'), { [name]: readFileSync(nested) });
    await expect(openClip(join(nested, 'b.zip', 'c.zip'))).rejects.toThrow('limit of one zip within another');
  });

  test('is cleared from the cache once unused and in the way, and unpacked again when wanted', async () => {
    const path = await plain();
    const folder = dirname((await openClip(path)).media.files[0]);
    utimesSync(folder, 0, 0);
    vi.stubEnv('SWEATBOX_CACHE_MB', '0');
    onTestFinished(() => vi.unstubAllEnvs());
    await throughZips(await zipOf(newFile('other.zip'), { other: 'x' }));
    expect(readdirSync(dirname(folder))).not.toContain(basename(folder));
    expect((await openClip(path)).frames).toBe(3);
  });
});
