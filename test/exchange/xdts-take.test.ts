import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { exportSheet } from '../../src/main/exchange/xdts.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { openWithKeys } from '../../src/main/lots/takes/annotations.ts';
import { retimeTake } from '../../src/main/lots/takes/retime.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { buildStrip } from '../../src/main/media/strips/build.ts';
import { readSheet } from '../../src/main/media/xdts/read-sheet.ts';
import { numberedMovie, numberedSequence } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { EMPTY, folderOf, framesOf, png, sheetText, tga } from './sheets.ts';

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const solid = (colour) => [...colour, 255];
const CLEAR = [0, 0, 0, 0];
const out = () => join(scratch(), 'walk_v1.xdts');

let lot;
beforeAll(async () => ({ lot } = await createLot(join(scratch(), 'walk'), {})));

describe('a sheet of three layers', () => {
  let files;
  let folder;
  let added;
  beforeAll(async () => {
    const layers = {
      BG: [
        [0, '1'],
        [4, EMPTY],
      ],
      A: [
        [0, '1', 'OPTION_KEYFRAME'],
        [2, '2'],
        [4, EMPTY],
        [5, '1', 'OPTION_KEYFRAME'],
      ],
      B: [
        [1, '1'],
        [3, EMPTY],
      ],
    };
    files = {
      'cut.xdts': Buffer.from(sheetText(6, layers, { fields: [5] })),
      'BG.png': await png(solid(RED), ...Array(4).fill(solid(GREEN)), solid(RED)),
      'A/A0001.png': await png(solid(RED), solid(WHITE), CLEAR, CLEAR),
      'A/A0002.png': await png(CLEAR, CLEAR, solid(RED), [0, 0, 0, 51]),
      'A/A0003.png': await png(CLEAR, CLEAR, CLEAR, CLEAR),
      'B/B.0001.tga': tga(WHITE, WHITE, BLUE, WHITE),
    };
    folder = folderOf(files);
    added = await addTake(lot, { name: 'layers', media: folder });
  });

  test('is laid up from the bottom, with its holds and keys', async () => {
    const { clip } = await openWithKeys(lot, 'layers');
    const rows = [
      [RED, WHITE, GREEN, GREEN],
      [RED, WHITE, BLUE, GREEN],
      [GREEN, GREEN, BLUE, [0, 204, 0]],
      [GREEN, GREEN, RED, [0, 204, 0]],
      [WHITE, WHITE, WHITE, WHITE],
      [RED, WHITE, WHITE, WHITE],
    ];
    expect((await framesOf(clip)).map((frame) => [...frame])).toEqual(rows.map((row) => row.flat()));
    const { exposures } = await buildStrip({ inputs: [{ role: 'after', name: 'layers', clip }], height: 16 });
    expect(exposures.after).toMatchObject({ keys: [0, 5], missing: [], firstNumber: 1 });
  });

  test('says what was assumed and what was not used', () => {
    expect(added.warnings).toEqual([
      'The sheet gives no rate, so 24 fps is assumed.',
      "The sheet's camera work is not used.",
      'Cels of "BG" are not 4×1. They are centred, and not scaled.',
      'The cels of "B" have no transparency, so their pure white is taken as clear.',
      '1 cel is never shown (A/A0003.png).',
    ]);
  });

  test('is kept byte for byte, is added once, and goes back out as it came', async () => {
    expect((await addTake(lot, { name: 'layers', media: join(folder, 'cut.xdts') })).created).toBe(false);
    const exported = scratch();
    await exportSheet(lot, 'layers', join(exported, 'cut.xdts'));
    for (const [name, bytes] of Object.entries(files)) {
      expect(readFileSync(join(lot.path, 'takes/layers/media', name))).toEqual(bytes);
      expect(readFileSync(join(exported, name))).toEqual(bytes);
    }
  });

  test('keeps its layers through a retiming', async () => {
    await retimeTake(lot, { name: 'slower', parent: 'layers', timing: [0, 0, 2, 2, 2, 5] });
    const { layers, fps } = await readSheet((await exportSheet(lot, 'slower', out())).path);
    expect(fps).toBe('24/1');
    expect(layers).toEqual([
      { name: 'BG', cels: ['1', '1', '1', '1', '1', null], keys: [] },
      { name: 'A', cels: ['1', '1', '2', '2', '2', '1'], keys: [0, 5] },
      { name: 'B', cels: [null, null, '1', '1', '1', null], keys: [] },
    ]);
  });

  test('shows a changed cel in the check of its lot', async () => {
    const cel = join(lot.path, 'takes/layers/media/A/A0002.png');
    chmodSync(cel, 0o644);
    writeFileSync(cel, files['A/A0001.png']);
    expect((await checkLot(lot)).problems).toMatchObject([{ file: 'takes/layers/media/A/A0002.png' }]);
    await expect(openWithKeys(lot, 'layers')).rejects.toThrow(/A0002.png is not as it was recorded/);
  });
});

test('a damaged cel is refused by name, and a sheet with no keys says so', async () => {
  const [sheet, cel] = [sheetText(2, { A: [[0, '1']] }), await png(solid(RED))];
  const damaged = folderOf({ 'cut.xdts': sheet, 'A/1.png': cel.subarray(0, 40) });
  await expect(addTake(lot, { name: 'bad', media: damaged })).rejects.toThrow(/A.1.png is cut short/);
  expect(existsSync(join(lot.path, 'takes/bad'))).toBe(false);
  const media = folderOf({ 'cut.xdts': sheet, 'A/1.png': cel });
  const { warnings, take } = await addTake(lot, { name: 'plain', media, fps: '12/1' });
  expect([take.media.fps, ...warnings]).toEqual(['12/1', expect.stringMatching(/marks no keys/)]);
});

describe('out and in again', () => {
  async function expectKept(name) {
    const { clip } = await openWithKeys(lot, name);
    const exported = await exportSheet(lot, name, out());
    const back = await openClip(exported.path);
    expect(back).toMatchObject({ keys: clip.keys, fps: clip.fps, frames: clip.frames, warnings: [] });
    return { exported, back, own: await framesOf(clip), frames: await framesOf(back) };
  }

  const keepsAnyTake = (numRuns) => () => {
    const row = fc.record({ drawing: fc.nat(3), isKey: fc.boolean(), isMissing: fc.boolean() });
    let count = 0;
    const property = fc.asyncProperty(fc.array(row, { minLength: 4, maxLength: 12 }), async (rows) => {
      const files = rows.flatMap((each, frame) =>
        each.isMissing && frame > 0 && frame < rows.length - 1 ? [] : { ...each, frame },
      );
      const media = await numberedSequence(scratch(), {
        numbers: files.map(({ drawing }) => drawing),
        name: (index) => `${files[index].frame}.png`,
        width: 32,
        height: 16,
        transparent: true,
      });
      const keys = rows.flatMap(({ isKey }, frame) => (isKey ? frame : []));
      const { take } = await addTake(lot, {
        name: `any ${numRuns} ${count++}`,
        media,
        keys,
        fps: '24000/1001',
      });
      const { exported, back, own, frames } = await expectKept(take.name);
      const changes = files.filter(({ drawing }, index) => drawing !== files[index - 1]?.drawing);
      expect(back.starts).toEqual(changes.map(({ frame }) => frame));
      expect(exported.cels).toHaveLength(new Set(files.map(({ drawing }) => drawing)).size);
      expect(frames).toEqual(own);
    });
    return fc.assert(property, { seed: numRuns, numRuns });
  };
  test('keeps the holds, keys, rate and pixels of a sequence', keepsAnyTake(2));
  test('keeps them for many more @long', keepsAnyTake(15), 300_000);

  test("finds a compressed movie's holds, and replaces no cel or sheet that differs", async () => {
    const media = await numberedMovie(join(scratch(), 'a.mp4'), { numbers: [1, 1, 2, 2, 2, 3], fps: '12' });
    await addTake(lot, { name: 'movie', media, keys: [0, 3] });
    const { exported, back, own, frames } = await expectKept('movie');
    const folder = join(exported.path, '..');
    expect(back.starts).toEqual([0, 2, 5]);
    for (const frame of back.starts) expect(frames[frame].equals(own[frame])).toBe(true);
    expect(relative(folder, exported.cels[0])).toBe(join('walk-v1', 'walk-v1.0001.png'));

    expect(await exportSheet(lot, 'movie', exported.path)).toEqual(exported);
    const written = readFileSync(exported.path, 'utf8');
    writeFileSync(exported.path, written.replace('12 fps', '8 fps'));
    await expect(exportSheet(lot, 'movie', exported.path)).rejects.toThrow('has been edited');
    writeFileSync(exported.path, written);
    const theirs = join(
      folderOf({ 'cut.xdts': sheetText(2, { A: [[0, '1']] }, { fields: [3] }) }),
      'cut.xdts',
    );
    await expect(exportSheet(lot, 'movie', theirs)).rejects.toThrow('was not exported by this studio');
    expect(readdirSync(join(theirs, '..'))).toEqual(['cut.xdts']);
    writeFileSync(exported.cels[1], 'drawn on');
    await expect(exportSheet(lot, 'movie', exported.path)).rejects.toThrow(/0002.png is already there/);
    expect(readdirSync(folder)).toEqual(['walk-v1', 'walk_v1.xdts']);
    await expect(exportSheet(lot, 'movie', join(lot.path, 'takes/movie/a.xdts'))).rejects.toThrow(
      /own media/,
    );
  });
});
