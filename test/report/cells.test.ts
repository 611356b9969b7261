import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { asText, formatCsv } from '../../src/main/report/csv/save.ts';

test.each([
  ...['=1+1', '+1', '-2+3', '@SUM(A1)', '- a list', ' =1', '\n=1', '\u00a0\u200b=1', '\tx', '\rx'],
  ...['\u3000＝1', '＋1', '－1', '＠a', '１２', ' 12', '123456789012345678', '2026-01-05'],
  ...['007', '1-2', '3/4', '12:30', '1e5', '1.10', '5%', '(5)', '$5'],
  ...['mar1', '2-Sept', 'May 5', '3 pm', 'TRUE', 'false'],
])('%j is kept as text', (text) => {
  expect(asText(text)).toBe(`'${text}`);
});

test.each(['', '12', '0', 'v2', 'M3', 'May', 'march on', 'a=b', '2 legs slide', '歩き', "it's", 'x\n- y'])(
  '%j is left alone',
  (text) => {
    expect(asText(text)).toBe(text);
  },
);

test('numbers, times and flags are written as a spreadsheet reads them', () => {
  const rows = [{ a: -1.5, b: new Date('2031-04-09T14:05:06.789Z'), c: false, d: null, e: 'x;y' }];
  const columns = ['a', 'b', 'c', 'd', 'e'];
  expect(formatCsv(columns, rows, false)).toBe('\ufeffa,b,c,d,e\r\n-1.5,2031-04-09 14:05:06,no,,"x;y"\r\n');
  expect(formatCsv(columns, rows, true)).toBe('\ufeffa;b;c;d;e\r\n-1,5;2031-04-09 14:05:06;no;;"x;y"\r\n');
});

test('any text comes back whole, in its own cell, and never as a formula', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@＝ \t\r\n",;\'1aé') });
  await fc.assert(
    fc.property(text, text, fc.boolean(), (a, b, semicolons) => {
      const csv = formatCsv(['a', 'b'], [{ a, b }], semicolons);
      const [, cells, ...rest] = parse(csv, { bom: true, delimiter: semicolons ? ';' : ',' });
      expect(rest).toEqual([]);
      for (const [index, given] of [a, b].entries()) {
        expect([given, `'${given}`]).toContain(cells[index]);
        expect(cells[index]).not.toMatch(/^\s*[=+\-@＝]/);
      }
    }),
  );
});
