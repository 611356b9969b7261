import { join, relative } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatSheet } from '../../src/main/exchange/xdts.ts';
import { celDoubts, findCels } from '../../src/main/media/xdts/find-cels.ts';
import { readSheet } from '../../src/main/media/xdts/read-sheet.ts';
import { keysOf } from '../../src/main/media/xdts/sheet.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { EMPTY, folderOf, sheetText } from './sheets.ts';

const read = (text) => readSheet(join(folderOf({ 'cut.xdts': text }), 'cut.xdts'));
const spelt = ({ cels }) => cels.map((cel) => cel ?? '×').join(' ');

describe('reading a sheet', () => {
  test('holds each cel until the next, through ticks and hyphens, whatever the order of the entries', async () => {
    const A = [
      [6, EMPTY],
      [40, '9'],
      [-5, '7'],
      [-2, '1', 'OPTION_KEYFRAME'],
      [1, 'SYMBOL_HYPHEN'],
      [2, '1a', 'OPTION_REFERENCEFRAME'],
      [3, 'SYMBOL_TICK_1'],
      [4, '001', 'OPTION_KEYFRAME'],
      [7, 'SYMBOL_TICK_2'],
    ];
    const sheet = await read(
      sheetText(8, { A, Amask: [[0, EMPTY]], B: [[5, 2]] }, { version: 11, fields: [3, 5] }),
    );
    expect(sheet.layers.map(spelt)).toEqual(['1 1 1a 1a 001 001 × ×', '× × × × × 2 2 2']);
    expect(keysOf(sheet)).toEqual([0, 4]);
    expect(sheet.warnings).toEqual([
      "The sheet's dialogue and camera work are not used.",
      '2 frames are marked for an in-between that has no cel (4 and 8). The cel before is held.',
    ]);
  });

  test('takes a byte-order mark, CRLF and numbers in quotes', async () => {
    const text = sheetText('3', { A: [['1', '1']] }).replace('\n', '\r\n');
    expect((await read(`\ufeff${text}`)).layers.map(spelt)).toEqual(['× 1 1']);
  });

  test.each([
    ['{}', /is not an XDTS sheet/],
    [sheetText(4, { A: [[0, '1']] }).slice(0, -9), /is damaged/],
    [sheetText(1e9, { A: [[0, '1']] }), /limit of 100,000 frames/],
    [sheetText(4, { A: [[4, '1']] }), /shows no cel in its 4 frames/],
    [sheetText(4, { '': [[0, '1']] }), /gives layer 1 no name/],
    [
      sheetText(4, {
        A: [
          [2, '1'],
          [2, '2'],
        ],
      }),
      /both "1" and "2" on frame 3 of layer "A"/,
    ],
  ])('refuses what it cannot play (%#)', (text, message) => expect(read(text)).rejects.toThrow(message));

  test.skipIf(!hasSamples)("reads the samples in Clip Studio's layout", async () => {
    const [{ cels }] = (await readSheet(sample('interchange/csp_v5.xdts'))).layers;
    expect(['1', '2', '3', '4'].map((cel) => cels.lastIndexOf(cel))).toEqual([5, 11, 23, 47]);
    expect((await readSheet(sample('interchange/synthetic_v5.xdts'))).layers).toHaveLength(2);
  });

  test('gives back any layers, holds, keys and rate that were written', async () => {
    const frame = fc.tuple(fc.constantFrom(null, '1', '2', '2a', '001', 'BG12'), fc.boolean());
    const sheets = fc.integer({ min: 1, max: 30 }).chain((frames) => {
      const layer = fc
        .array(frame, { minLength: frames, maxLength: frames })
        .filter((rows) => rows.some(([cel]) => cel))
        .map((rows) => ({
          name: 'セル',
          cels: rows.map(([cel]) => cel),
          keys: rows.flatMap(([, isKey], index) => (isKey ? index : [])),
        }));
      const layers = fc.array(layer, { minLength: 1, maxLength: 3 });
      return fc.record({ frames: fc.constant(frames), fps: fc.constantFrom('12/1', '24000/1001'), layers });
    });
    await fc.assert(
      fc.asyncProperty(sheets, async (sheet) => {
        expect(await read(formatSheet({ name: 'walk', ...sheet }))).toMatchObject(sheet);
      }),
      { seed: 8, numRuns: 60 },
    );
  });
});

describe('finding cels', () => {
  /** The file that each cel is found in, among empty files of these names. */
  async function find(layers, names) {
    const folder = folderOf(Object.fromEntries(['cut.xdts', ...names].map((name) => [name, ''])));
    const given = Object.entries(layers).map(([name, cels]) => ({ name, cels, keys: [] }));
    const found = await findCels(join(folder, 'cut.xdts'), given);
    return found.flatMap(({ paths }) => [...paths.values()].map((path) => relative(folder, path)));
  }

  test.each([
    [{ A: ['1', '1a', '10'] }, ['A/1.png', 'A/1a.png', 'A/10.png']],
    [{ A: ['1', '1A'], B: ['1'] }, ['a/A0001.TGA', 'a/A0001a.tga', 'B/b_001.tif']],
    [{ A: ['1'], Amask: ['1'], A1: ['2'] }, ['A.0001.png', 'Amask.0001.png', 'A1.0002.png']],
    [{ A: ['A1', 'A2'], BG: ['BG12'] }, ['A/0001.png', 'A/0002.png', 'BG/BG12.png']],
    [{ A: ['1', '001'] }, ['A/1.png', 'A/001.png']],
    [{ 1: ['2', '12'] }, ['1/2.png', '1/12.png']],
    [{ Ａ: ['１'], é: ['1'] }, ['cels/A/1.png', 'cels/e\u0301/1.png']],
    [{ Body: ['1', '2'] }, ['Body/c07_0001_line.png', 'Body/c07_0002_line.png']],
    [{ A: ['1', '2'] }, ['1.png', '2.png']],
    [{ BG: ['-2'], Book: ['tree'] }, ['BG.png', 'tree.png']],
  ])('%j is in %j', async (layers, names) => expect(await find(layers, names)).toEqual(names));

  test.each([
    [['A', 'B'], ['A/1.png', 'B0001.png'], []],
    [['A', 'B'], ['A/1.png', 'old/B/1.png'], [expect.stringContaining('"A" in A/ and "B" in old')]],
    [['A', 'a'], ['A/1.png'], [expect.stringContaining('More than one layer is named "a"')]],
  ])('the doubts about layers %j in %j', async (layers, names, doubts) => {
    const sheet = join(folderOf(Object.fromEntries(names.map((name) => [name, '']))), 'cut.xdts');
    const given = layers.map((name) => ({ name, cels: ['1'], keys: [] }));
    expect(celDoubts(sheet, await findCels(sheet, given))).toEqual(doubts);
  });

  test("prefers those nearest the sheet, or in a folder of the sheet's name", async () => {
    expect(await find({ A: ['1'] }, ['A/1.png', 'A/._1.png', 'old/A/1.png', '0001.png'])).toEqual([
      'A/1.png',
    ]);
    expect(await find({ A: ['1'] }, ['cut/A/1.png', 'other/A/1.png'])).toEqual(['cut/A/1.png']);
  });

  test.each([
    [{ A: ['1', '2', '3'] }, ['A/1.png', 'A/3.png', 'old/A/2.png'], /layer "A" has no file for cel "2"/],
    [{ A: ['1', '1a'] }, ['A/0001.png', 'A/0002.png'], /no file for cel "1a"/],
    [{ A: ['1', '2'] }, ['A/A0001.png', 'A/rough0002.png'], /no file for cel "2"/],
    [{ A: ['1', '2'] }, ['A.png'], /no file for cels "1" and "2"/],
    [{ A: ['1'] }, ['B/1.png', 'B0001.png'], /layer "A" has no file for cel "1"/],
    [{ A: ['1'], B: ['1'] }, ['A/1.png', '1.png'], /layer "B" has no file/],
    [{ A: ['1'] }, ['A/1.png', 'A/A0001.png'], /cel "1" of layer "A" has 2 files: A.1.png and A.A0001.png/],
    [{ A: ['1'], B: ['1'] }, ['cut/A/1.png', 'next.xdts', 'next/B/1.png'], /layer "B" has no file/],
    [{ A: ['1'] }, ['next/sheet.xdts', 'next/A/1.png'], /layer "A" has no file/],
    [{ A: ['1'] }, ['A/1.png', 'A/1.tga'], /has 2 files/],
    [{ A: ['1'] }, ['rough/A/1.png', 'clean/A/1.png'], /has 2 files/],
    [{ A: ['tree'], B: ['tree'] }, ['tree.png'], /tree.png could be a cel of layer "A" or of "B"/],
  ])('%j is refused with %j', (layers, names, message) =>
    expect(find(layers, names)).rejects.toThrow(message),
  );
});
