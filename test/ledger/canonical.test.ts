import { expect, test } from 'vitest';
import { readLedger, verifyLedger } from '../../src/main/ledger/read.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { canonicalJson, MAX_NESTING, parseExact } from '../../src/main/system/python-json.ts';
import { fileOf, input, ledgerOf, linesIn, textOf } from './fixtures.ts';

const respell = (text) => canonicalJson(parseExact(text, 'It'));

test('L1 each line is one entry that names the one before, from 64 zeros on', async () => {
  const lines = linesIn(await ledgerOf('a', 'b'));
  const [first, second] = lines.map((line) => JSON.parse(line));
  expect(lines.map((line) => line.slice(-2))).toEqual(['}\n', '}\n']);
  expect(Object.keys(first)).toEqual(['decision', 'id', 'input', 'previous_hash', 'sequence']);
  expect(first).toMatchObject({ sequence: 1, previous_hash: '0'.repeat(64) });
  expect(second).toMatchObject({ sequence: 2, previous_hash: first.id });
});

test('L2 the id is the hash of the line without it', async () => {
  const line = textOf(await ledgerOf('a')).trimEnd();
  const { id } = JSON.parse(line);
  expect(sha256(line.replace(`"id":"${id}",`, ''))).toBe(id);
});

test('L3 keys sort by code point, not by UTF-16 unit or as numbers', () => {
  expect(canonicalJson({ '🦒': 1, '\uffff': 2, b: 3, B: 4, 10: 5, 9: 6, '': 7 })).toBe(
    String.raw`{"":7,"10":5,"9":6,"B":4,"b":3,"\uffff":2,"\ud83e\udd92":1}`,
  );
});

test('L3 everything outside space to ~ is escaped', () => {
  expect(canonicalJson('\n\r\t\b\f\0\x1f\x7f/"\\ ~\xe9\ud800')).toBe(
    String.raw`"\n\r\t\b\f\u0000\u001f\u007f/\"\\ ~\u00e9\ud800"`,
  );
});

test.each([
  ['5', '5'],
  ['5.0', '5.0'],
  ['5.00', '5.0'],
  ['5e0', '5.0'],
  ['5E+2', '500.0'],
  ['0.0000001', '1e-07'],
  ['0.00001234', '1.234e-05'],
  ['1e-4', '0.0001'],
  ['9999999999999998.0', '9999999999999998.0'],
  ['1e16', '1e+16'],
  ['10000000000000000', '10000000000000000'],
  ['1.5e300', '1.5e+300'],
  ['-0.0', '-0.0'],
  ['-0', '0'],
  ['1e-999', '0.0'],
  ['123456789012345678901234567890', '123456789012345678901234567890'],
])('L4 %s is stored as %s', (given, stored) => {
  expect(respell(given)).toBe(stored);
});

test.each(['NaN', 'Infinity', '-Infinity', '1e999'])('L4 %s is refused', (given) => {
  expect(() => respell(`[${given}]`)).toThrow(/^It (is damaged|holds a number past the limit)/);
});

test.each([
  ['spaces', (line) => ` ${line.replaceAll('":', '" : ')}`],
  ['another key order', (line) => line.replace(/^\{(.*),("sequence":\d+)\}/, '{$2,$1}')],
  ['raw UTF-8', (line) => `${JSON.stringify(JSON.parse(line))}\n`],
  ['upper-case escapes', (line) => line.replaceAll('\\u00e9', '\\u00E9')],
  ['another spelling of a float', (line) => line.replace('0.5', '5e-1')],
  ['CRLF', (line) => line.replace('\n', '\r\n')],
  ['a byte-order mark', (line, index) => (index === 0 ? `\ufeff${line}` : line)],
])('L5 the same entries with %s are read alike', async (_name, rewrite) => {
  const path = await ledgerOf(input('é🦒', { runtime_cost: { value: 0.5, unit: 's' } }), 'b');
  const other = fileOf(linesIn(path).map(rewrite).join(''));
  expect(textOf(other)).not.toBe(textOf(path));
  expect(await readLedger(other)).toEqual(await readLedger(path));
});

test('L5 a blank line and an unterminated one are faults', async () => {
  const [a, b] = linesIn(await ledgerOf('a', 'b'));
  expect(await verifyLedger(fileOf(`${a}\n${b}`))).toMatchObject({ line: 2, reason: 'The line is blank.' });
  expect(await verifyLedger(fileOf(a + b.trimEnd()))).toMatchObject({ line: 2, kind: 'torn' });
});

test('nesting past the limit is refused, however deep', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(respell(nested(MAX_NESTING))).toBe(nested(MAX_NESTING));
  for (const depth of [MAX_NESTING + 1, 400_000])
    expect(() => respell(nested(depth))).toThrow('limit of 32 levels');
});
