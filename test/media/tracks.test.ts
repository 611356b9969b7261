// Which of a movie's tracks and fields are shown, and animations that are not GIFs.
import { readFileSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { decodeFrame, openClip } from '../../src/main/media/index.ts';
import { ffmpeg, numberedMovie, upTo } from '../support/numbered.ts';
import { combedMovie, webpOf, withThumbnailFirst } from '../support/odd-movies.ts';
import { colourAt, framesOf, newFile, numbersOf, repeated, stripOf } from './strips.ts';

test.each(['a.mov', 'a.mkv'])('a thumbnail as the first track of %s is passed over', async (name) => {
  const path = await withThumbnailFirst(newFile(name));
  expect(await openClip(path)).toMatchObject({
    width: 160,
    frames: 6,
    warnings: ['It has 2 picture tracks. Track 2 is shown.'],
  });
  expect(await numbersOf(path)).toEqual(upTo(6));
});

describe('sound that cannot be decoded', () => {
  /** The first track is silence in a codec that nothing knows. Any second one is a tone. */
  async function withSounds(...sounds) {
    const inputs = ['anullsrc', 'sine'].flatMap((source) => ['-f', 'lavfi', '-t', '0.5', '-i', source]);
    const args = [...inputs, '-map', '0', ...sounds, '-c:a', 'aac', '-c:a:0', 'alac', '-pix_fmt', 'yuv420p'];
    const path = await numberedMovie(newFile('a.mov'), { frames: 12, args });
    writeFileSync(path, readFileSync(path, 'latin1').replaceAll('alac', 'apac'), 'latin1');
    return stripOf(path, { soundFrom: 'before' });
  }

  test('gives way to the next track', async () => {
    const strip = await withSounds('-map', '1', '-map', '2');
    const bytes = await ffmpeg(['-i', strip.path, '-map', '0:a', '-ac', '1', '-f', 'u8', '-']);
    expect(Math.max(...bytes)).toBeGreaterThan(135);
    expect(strip.warnings).toEqual([]);
  });

  test('is silence, with a warning', async () => {
    expect(await withSounds('-map', '1')).toMatchObject({
      hasSound: false,
      warnings: [expect.stringContaining('so it is silent')],
    });
  });
});

test.each([
  ['a.ts', 'tff', ['-c:v', 'mpeg2video', '-q:v', '2']],
  ['a.mp4', 'tff', ['-crf', '10']],
  ['a.dv', 'bff', []],
])('interlaced %s shows the first field of each frame, with no comb', async (name, order, codec) => {
  const path = await combedMovie(newFile(name), order, codec);
  const clip = await openClip(path);
  expect(clip).toMatchObject({ frames: 4, fps: '25/1', warnings: [expect.stringContaining('interlaced')] });
  const inStrip = await framesOf(await stripOf(path, { height: 144 }));
  for (const [frame, picture] of [
    [0, inStrip[0]],
    [3, inStrip[3]],
    [2, await decodeFrame(clip, 2)],
  ]) {
    const isDark = (field, y) => colourAt(picture, ((field + 0.5) * picture.width) / 8, y)[1] < 60;
    const isLight = (field, y) => colourAt(picture, ((field + 0.5) * picture.width) / 8, y)[1] > 200;
    for (const y of [0, 1, 70, 71, picture.height - 2, picture.height - 1])
      expect([isDark(2 * frame, y), isLight(2 * frame + 1, y)], `${frame}, ${y}`).toEqual([true, true]);
  }
});

describe('an animated WebP', () => {
  test.each([
    [[40, 520, 80, 120], '25/1', [1, 13, 2, 3]],
    [[42, 83, 42, 500], '24/1', [1, 2, 1, 12]],
    [[83, 83, 83, 83], '12/1', [1, 1, 1, 1]],
    [[0, 200, 100, 100], '10/1', [1, 2, 1, 1]],
  ])('keeps the delays %j', async (delays, fps, holds) => {
    const path = await webpOf(newFile('a1.webp'), delays);
    expect((await openClip(path)).fps).toBe(fps);
    expect(await numbersOf(path)).toEqual(repeated(upTo(4), holds));
  });

  test('gives exactly a late frame, and is refused when cut short', async () => {
    const path = await webpOf(newFile('a.webp'), [40, 40, 40]);
    expect((await decodeFrame(await openClip(path), 2)).data).toEqual(
      await sharp(path, { page: 2 }).ensureAlpha().raw().toBuffer(),
    );
    const cut = newFile('cut.webp');
    writeFileSync(cut, readFileSync(path).subarray(0, -20));
    await expect(openClip(cut)).rejects.toThrow('cut short or damaged');
  });
});
