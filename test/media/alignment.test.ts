import { beforeAll, describe, expect, test } from 'vitest';
import { numberedMovie, numberedSequence, readNumber, upTo } from '../support/numbered.ts';
import { exposuresOf, framesOf, newFile, numbersIn, repeated, stripOf } from './strips.ts';

// A sequence can be given any rate, and is decoded once for all of them.
let [twos, four, twelve, footage] = [];
beforeAll(async () => {
  twos = await numberedSequence(newFile('twos'), { numbers: repeated(upTo(6), 2) });
  four = await numberedSequence(newFile('four'), { frames: 4 });
  twelve = await numberedSequence(newFile('twelve'), { frames: 12 });
  footage = await numberedMovie(newFile('footage.mp4'), { frames: 15, fps: '30' });
});

describe('rates', () => {
  test('30 fps footage follows the takes, whose twos stay even, as does 12 fps against 24', async () => {
    const strip = await stripOf([twos, { path: four, fps: '12/1' }, footage]);
    expect(strip).toMatchObject({ fps: '24/1', frames: 12 });
    expect(await numbersIn(strip)).toEqual([
      repeated(upTo(6), 2),
      repeated(upTo(4), [2, 2, 2, 6]),
      [0, 1, 3, 4, 5, 6, 8, 9, 10, 11, 13, 14],
    ]);
    expect((await exposuresOf(twos)).before.changes).toEqual([0, 2, 4, 6, 8, 10]);
    expect(strip.warnings).toEqual([
      "after: It ends after 8 frames of the timeline's 12, and holds its last frame.",
      'source: It runs at 30 fps and the timeline at 24, so some of its frames are skipped.',
    ]);
  });

  test('the faster take sets the rate, up to 60', async () => {
    const strip = await stripOf([
      { path: four, fps: '24/1' },
      { path: twelve, fps: '120/1', keys: [3] },
    ]);
    expect(strip).toMatchObject({ fps: '60/1', frames: 10, exposures: { after: { keys: [2] } } });
    expect(await numbersIn(strip)).toEqual([
      repeated(upTo(4), [3, 2, 3, 2]),
      [0, 2, 4, 6, 8, 10, 11, 11, 11, 11],
    ]);
    expect(strip.warnings).toContainEqual(expect.stringMatching(/^before: .* held longer than others/));
  });
});

describe('slides and cycles', () => {
  test('a late take waits on its first frame, and an early one loses its start', async () => {
    const strip = await stripOf([
      { path: four, offset: 3, keys: [0, 2] },
      { path: twelve, offset: -4, keys: [0, 6] },
    ]);
    expect(await numbersIn(strip)).toEqual([[0, 0, 0, 0, 1, 2, 3, 3], upTo(12).slice(4)]);
    expect(strip.exposures).toMatchObject({ before: { keys: [3, 5] }, after: { keys: [2] } });
    expect(strip.warnings).toContain("after: Its slide leaves 4 frames before the timeline's start.");
  });

  test('a cycle fills the strip, and sliding turns it', async () => {
    const strip = await stripOf([
      { path: four, cycle: true, offset: 1, keys: [0] },
      { path: four, cycle: true, offset: -5, fps: '12/1' },
      twelve,
    ]);
    expect(await numbersIn(strip)).toEqual([
      [3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2],
      repeated([1, 2, 3, 0, 1, 2], 2),
      upTo(12),
    ]);
    expect(strip).toMatchObject({ warnings: [], exposures: { before: { keys: [1, 5, 9] } } });
  });
});

test.each([
  ['square', 1],
  ['wide', 2],
])('a source in %s pixels is trimmed, cropped and then mirrored', async (_, stretch) => {
  const path = newFile('loose.mp4');
  const args = ['-vf', `hflip,pad=240:120:50:20:gray,setsar=${stretch}`, '-pix_fmt', 'yuv420p'];
  await numberedMovie(path, { frames: 9, args });
  const crop = { x: 50 * stretch, y: 20, width: 160 * stretch, height: 90 };
  const strip = await stripOf({ path, crop, flip: true, trim: { start: 5, end: 8 } });
  expect(strip.panels[0]).toMatchObject({ width: crop.width, height: 90 });
  expect(await numbersIn(strip)).toEqual([[5, 6, 7]]);
});

test('blind takes get panels of one size, and neither is stretched', async () => {
  const square = await numberedSequence(newFile('square'), { frames: 4, width: 90, height: 90 });
  const strip = await stripOf([square, four, square], { blind: true });
  expect(strip.panels.map(({ width, height }) => `${width}×${height}`)).toEqual([
    '160×90',
    '160×90',
    '90×90',
  ]);
  const centre = { x: 34, y: 0, width: 90, height: 90 };
  expect((await framesOf(strip)).map((frame) => readNumber(frame, centre)?.number)).toEqual(upTo(4));
});

test.each([
  [
    { trim: { start: 2, end: 5 } },
    'before cannot be trimmed to 2:5. Give a start before the end, within 0:4.',
  ],
  [{ trim: { start: 2, end: 2 } }, 'before cannot be trimmed to 2:2'],
  [{ offset: -4 }, 'leaves nothing of before to show'],
  [{ offset: 100_000 }, 'limit of 100,000 frames'],
  [{ crop: { x: 1, y: 0, width: 160, height: 90 } }, 'Keep the crop within its 160×90'],
  [{ crop: { x: 0, y: 0, width: 0, height: 90 } }, 'at least 2 pixels'],
])('%j is refused', async (placing, cause) => {
  await expect(stripOf({ path: four, ...placing })).rejects.toThrow(cause);
});
