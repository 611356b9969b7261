// The quick reader restates the schema as a pattern. Whatever it lets through, the long way must too.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide, withDefaults } from '../../src/common/decision.ts';
import { readEntry, seal } from '../../src/main/ledger/entry.ts';
import { readCanonical } from '../../src/main/ledger/quick.ts';
import { GENESIS } from '../../src/main/ledger/walk.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { changedAt, fullInput, pathsIn, rehashed } from './fixtures.ts';

const { text } = seal(withDefaults(fullInput('a')), 1, GENESIS);
const entry = JSON.parse(text);

/** Whether the quick reader took `line`. A leading space forces the long way. */
function agreesOn(line) {
  const quick = readCanonical(Buffer.from(line));
  if (quick) expect(readEntry(Buffer.from(` ${line}`)), line).toEqual(quick);
  return quick !== null;
}

/** `line` with the id that its bytes, as they stand, would have. */
function hashedAsWritten(line) {
  const id = sha256(line.replace(/,"id":"\w+"/, ''));
  return `${line.replace(/,"id":"\w+"/, `,"id":"${id}"`)}\n`;
}

test('L13 a line as writers leave it is read the quick way', () => {
  expect([agreesOn(`${text}\n`), agreesOn(`${text}\r\n`)]).toEqual([true, true]);
});

test('L6 L13 both ways agree when any value is replaced, with the decision redone or not', () => {
  const values = [undefined, null, true, false, 0, -1, -0.5, 24, 1e300, '', ' ', '\u3000', 'unknown', 'fail'];
  values.push('new.mp4', 'playback', 'reject_source', [], [''], ['motion'], {}, { extra: 1 });
  const outcomes = pathsIn(entry).flatMap((path) =>
    values.flatMap((value) => {
      const changed = changedAt(entry, path, () => value);
      const forgeries = [changed];
      try {
        forgeries.push({ ...changed, decision: decide(changed.input) });
      } catch {
        // Too malformed to have a decision.
      }
      return forgeries.map((forgery) => agreesOn(rehashed(forgery)));
    }),
  );
  expect(new Set(outcomes)).toEqual(new Set([true, false]));
});

test('L3 L6 both ways agree on every escape at the start of a string', () => {
  const units = [
    ...Array(0x100).keys(),
    0x1680,
    ...Array.from({ length: 0x70 }, (_, n) => 0x2000 + n),
    0x3000,
    0xd800,
  ];
  const spellings = units.flatMap((unit) => {
    const [char, hex] = [String.fromCharCode(unit), unit.toString(16).padStart(4, '0')];
    return [char, `\\${char}`, `\\u${hex}`, `\\u${hex.toUpperCase()}`];
  });
  const taken = spellings.filter(
    (spelling) =>
      ['"notes.txt"', '"the neck"'].map((old) =>
        agreesOn(hashedAsWritten(text.replace(old, () => `"${spelling}"`))),
      )[1],
  );
  expect(taken).toEqual(expect.arrayContaining(['\\n', '\\"', '\\u007f', '\\u00e9', '\\ud800']));
});

test('L4 both ways agree on any spelling of a number', async () => {
  const number = fc.oneof(
    fc.stringMatching(/^-?\d{1,18}(\.\d{0,18})?(e[+-]?\d{1,3})?$/),
    fc.stringMatching(/^-?0\.0{0,6}\d{1,3}$/),
    fc.stringMatching(/^\d[.e][\d.e+-]{1,4}$/),
    fc.double({ noNaN: true }).map(String),
  );
  const field = fc.constantFrom('0.25', '2.5', '24', '0');
  const outcomes = (await fc.sample(fc.tuple(field, number), { numRuns: 4000 })).map(([old, spelling]) =>
    agreesOn(hashedAsWritten(text.replaceAll(new RegExp(`(?<=":)${old}(?=[,}])`, 'g'), spelling))),
  );
  expect(new Set(outcomes)).toEqual(new Set([true, false]));
});
