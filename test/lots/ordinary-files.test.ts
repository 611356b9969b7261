// Ordinary exports on their way into a lot, and takes that were stored before they could be read.
import { chmodSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { createLot } from '../../src/main/lots/create-lot.ts';
import {
  addTake,
  followExports,
  keepDraft,
  openLot,
  openWithKeys,
  readExports,
  saveMatrix,
} from '../../src/main/lots/index.ts';
import { decodeFrame, openClip } from '../../src/main/media/index.ts';
import { fixLineup } from '../../src/main/review/fix-lineup.ts';
import { readPictures } from '../../src/main/rounds/lineup.ts';
import { addressOf, importShots, readHandIn } from '../../src/main/screening/index.ts';
import { colourAt, distance, newFile } from '../media/strips.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { numberedImage, numberedSequence } from '../support/numbered.ts';
import { combedMovie, GREEN, greenHd, webpOf, withThumbnailFirst } from '../support/odd-movies.ts';
import { scratch } from '../support/scratch.ts';
import { filesIn, zipOf } from '../support/zips.ts';

const newLot = async () => (await createLot(newFile('walk'), {})).lot;
const add = (lot, name, media, parent) =>
  addTake(lot, { name, media, parent, author: 'Inker', action: parent && 'redraw_key' });
const clipOf = async ({ path }, name) => (await openWithKeys(await openLot(path), name)).clip;
const tintOf = async (clip) => distance(colourAt(await decodeFrame(clip, 0), 9, 9), GREEN);

test('stored takes keep their frames and hashes', async () => {
  const lot = await newLot();
  const sequence = (names) =>
    numberedSequence(scratch(), { frames: names.length, name: (n) => `A${names[n]}.png` });
  // What was once kept of 1, 2, 2a, 3, 3a, 5a: the keys alone or, if an inbetween was given, those alone.
  const keys = await sequence([1, 2, 3]);
  await add(lot, 'keys', keys);
  await numberedImage(join(keys, 'A2a.png'), 9);
  await add(lot, 'inbetweens', await sequence(['2a', '3a', '5a']));
  await add(lot, 'combed', await combedMovie(newFile('a.ts'), 'tff', ['-c:v', 'mpeg2video']));
  const { take } = await add(lot, 'thumbnail', await withThumbnailFirst(newFile('a.mov')));
  expect((await clipOf(lot, 'thumbnail')).frames).toBe(6);
  const record = join(lot.path, 'takes/thumbnail/take.json');
  chmodSync(record, 0o644);
  writeFileSync(
    record,
    JSON.stringify({ ...take, media: { ...take.media, fps: '25/1', frames: 1, width: 320, height: 320 } }),
  );
  for (const [name, frames] of Object.entries({ keys: 3, inbetweens: 4, combed: 4, thumbnail: 1 })) {
    const { media } = JSON.parse(readFileSync(join(lot.path, 'takes', name, 'take.json'), 'utf8'));
    expect(await clipOf(lot, name), name).toMatchObject({
      frames,
      width: media.width,
      hashes: media.files.map((file) => file.sha256),
    });
  }
});

test('an untagged HD take says what was assumed, and can be switched for itself and its revisions', async () => {
  const lot = await newLot();
  const { warnings } = await add(lot, 'old', await greenHd(newFile('a.mp4')));
  expect(warnings).toEqual([expect.stringContaining('BT.601 is assumed')]);
  expect(await tintOf(await clipOf(lot, 'old'))).toBeGreaterThan(10);
  expect(await sweatboxJson(['take', 'matrix', lot.path, 'old', 'bt709'])).toEqual({
    take: 'old',
    matrix: 'bt709',
  });
  expect((await add(lot, 'new', await greenHd(newFile('b.mp4'), { frames: 3 }), 'old')).warnings).toEqual([]);
  const lineup = await fixLineup(lot, 'ab', { after: 'new' });
  const switched = await clipOf(lot, 'new');
  expect(await tintOf(switched)).toBeLessThan(4);

  // A round keeps what it opened with.
  await saveMatrix(lot, 'new', 'bt601');
  expect(await tintOf(await clipOf(lot, 'new'))).toBeGreaterThan(10);
  expect((await clipOf(lot, 'new')).digest).not.toBe(switched.digest);
  const { before, after } = await readPictures(lot, lineup);
  for (const { clip } of [before, after]) expect(await tintOf(clip)).toBeLessThan(4);

  expect((await add(lot, 'tagged', await greenHd(newFile('c.mp4'), { isTagged: true }))).warnings).toEqual(
    [],
  );
  expect(await sweatbox(['take', 'matrix', lot.path, 'tagged', 'bt601'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not in doubt'),
  });
});

test.each([
  [
    'walk.zip',
    async (to) => zipOf(join(to, 'walk.zip'), filesIn(await numberedSequence(scratch(), { frames: 3 }))),
  ],
  ['walk v1.webp', (to) => webpOf(join(to, 'walk v1.webp'), [40, 40, 40])],
  [
    'walk',
    (to) =>
      numberedSequence(join(to, 'walk', 'PNG'), { frames: 3, name: (n) => `${['1', '1a', '2'][n]}.png` }),
  ],
])('%s is a draft, though the working file is saved later', async (name, write) => {
  const [lot, folder] = [await newLot(), scratch()];
  await followExports(lot, folder);
  await write(folder);
  writeFileSync(join(folder, 'walk v2.psd'), 'x');
  await vi.waitFor(async () => expect((await readExports(lot)).draft?.name).toBe(name), 10_000);
  const { stamp } = (await readExports(lot)).draft;
  await keepDraft(lot, stamp, { name: 'kept', author: 'Inker' });
  rmSync(folder, { recursive: true });
  expect((await clipOf(lot, 'kept')).frames).toBe(3);
});

test('a zipped hand-in is imported with the zips in it, and a bad one is left out', async () => {
  const frames = await numberedSequence(scratch(), { frames: 3 });
  const [{ old, new: fresh }, zipped] = [
    await movies(),
    async (files) => readFileSync(await zipOf(newFile('a.zip'), files)),
  ];
  const path = await zipOf(newFile('week 1.zip'), {
    'week 1/inker_walk.zip': await zipped(filesIn(frames, 'inker_walk/')),
    'week 1/Painter.zip': await zipped({
      'hop_v1.mp4': readFileSync(old),
      'hop_v2.mp4': readFileSync(fresh),
    }),
    'week 1/tweener_run.webp': readFileSync(await webpOf(newFile('a.webp'), [40, 40])),
    'week 1/late_sit.zip': 'cut short',
  });
  const { folder, shots, left_out } = await readHandIn(path);
  expect(shots.map(({ author, shot, old }) => [author, shot, old]).sort()).toEqual([
    ['Painter', 'hop', 'week 1/Painter.zip/hop_v1.mp4'],
    ['inker', 'walk', undefined],
    ['tweener', 'run', undefined],
  ]);
  expect(left_out).toEqual([{ path: 'week 1/late_sit.zip', why: expect.stringMatching(/^It is cut short/) }]);
  const lots = scratch();
  expect(
    (await importShots(addressOf(join(lots, 'week-1')), { from: folder, shots })).record.shots,
  ).toHaveLength(3);
  expect((await clipOf({ path: join(lots, 'inker_walk') }, 'inker_walk')).digest).toBe(
    (await openClip(frames)).digest,
  );

  const stated = await zipOf(newFile('a.zip'), {
    'shots.csv': 'author,shot,take\nInker,hop,a.mp4\n',
    'a.mp4': readFileSync(old),
  });
  expect(await readHandIn(stated)).toMatchObject({
    folder: stated,
    is_stated: true,
    shots: [{ take: 'a.mp4' }],
  });
});
