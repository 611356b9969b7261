// What people type into flags and forms.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFolderName, suggestFolderName } from '../../src/common/names.ts';
import { parseAmount, parseInterval, parseRect, parseWhole, parseWholes } from '../../src/common/numbers.ts';
import { parseRate } from '../../src/common/rate.ts';
import { Refusal } from '../../src/common/refusal.ts';
import { parseRepair } from '../../src/common/repairs.ts';

test.each([
  [parseRate, ' 24 FPS', '24/1'],
  [parseRate, '12,5', '25/2'],
  [parseRate, '23.976', '24000/1001'],
  [parseRate, '29.97', '30000/1001'],
  [parseRate, '48 / 2', '24/1'],
  [parseWhole, '-0', 0],
  [parseWholes, '0, 8 16,', [0, 8, 16]],
  [parseAmount, '1.50', 1.5],
  [parseInterval, '24 : 72', { start: 24, end: 72 }],
  [parseRect, '0, 120,640,360', { x: 0, y: 120, width: 640, height: 360 }],
  [parseRepair, 'Redraw key', 'redraw_key'],
  [parseFolderName, ' 原画 v2 ', '原画 v2'],
])('%o reads "%s"', (parse, text, value) => expect(parse(text)).toEqual(value));

test.each([
  [parseRate, ['', '0', '24/0', '-24', '1e2', '5000']],
  [parseWhole, ['', '1.5', '0x10', '1e3', 'three']],
  [parseWholes, ['0-8', '1.5,2']],
  [parseAmount, ['1,500', '-1', '', 'Infinity']],
  [parseInterval, ['24', '-1:5']],
  [parseRepair, ['constructor', 'fix']],
  [parseFolderName, ['', '..', 'a/b', 'a\\b', 'v1@2', '.hidden', 'dot.', 'CON', 'nul.txt', 'x'.repeat(81)]],
])('%o refuses what it could only guess at', (parse, texts) => {
  for (const text of texts) expect(() => parse(text), text).toThrow(Refusal);
});

test('a suggested name is always one that is accepted', async () => {
  const awkward = fc.array(
    fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('con', '.', ' ', '/', 'x'.repeat(76))),
  );
  await fc.assert(
    fc.property(awkward, (parts) => {
      const name = suggestFolderName(parts.join(''));
      if (name !== '') expect(parseFolderName(name)).toBe(name);
    }),
    { numRuns: 3000 },
  );
});
