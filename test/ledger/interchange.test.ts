import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLedger, verifyLedger } from '../../src/main/ledger/read.ts';
import { recordEntry, recordInput } from '../../src/main/ledger/record.ts';
import { recoverLedger } from '../../src/main/ledger/recover.ts';
import { canonicalJson, parseExact } from '../../src/main/system/python-json.ts';
import { sample } from '../support/samples.ts';
import { fileOf, hasPeer, input, ledgerOf, linesIn, newPath, peer, textOf, withPeer } from './fixtures.ts';

const copyOf = (name) => fileOf(readFileSync(sample('public-lots', name)));
const python = (script, lines) =>
  execFileSync('python3', withPeer(script), {
    input: lines.join('\n'),
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });

const awkwardUnit = fc.constantFrom(...'"\\/\0\b\n\x1f\x7f\x85é\u2028\ufeff\uffff🦒', '\ud800', '\udfff');
const awkwardText = fc.string({ unit: fc.oneof(awkwardUnit, fc.string({ unit: 'binary', maxLength: 2 })) });
const awkwardNumber = fc
  .oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential()),
    fc.bigInt(-(10n ** 60n), 10n ** 60n).map(String),
    fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,20})?([eE][+-]?[012]?\d)?$/),
    fc.constantFrom(
      '-0',
      '-0.0',
      '5.00',
      '1e16',
      '9999999999999998.0',
      '0.0001',
      '0.00009999',
      '5e-324',
      '1e23',
    ),
  )
  .map((spelling) => JSON.rawJSON(spelling));

describe.skipIf(!hasPeer)('beside the Python peer', () => {
  test.each([
    ['shots/cow/ledger.jsonl', 3],
    ['shots/fan/ledger.jsonl', 2],
    ['shots/crab/ledger.jsonl', 1],
    ['batches/2026-10-20-selected-drawings/data/repair-ledger.jsonl', 3],
  ])('L13 the real %s verifies and takes a new entry', async (name, count) => {
    const path = copyOf(name);
    const before = textOf(path);
    expect(await verifyLedger(path)).toMatchObject({ ok: true, entries: count });
    const parent = (await readLedger(path)).entries.at(-1).input.revision;
    const { id } = await recordEntry(path, input('next', { parent }));
    expect(JSON.parse((await peer('verify', path)).stdout)).toEqual({ entries: count + 1, head: id });
    expect(textOf(path).startsWith(before)).toBe(true);
  });

  test('L15 a ledger in another format is named as such, and left alone', async () => {
    const path = copyOf('other-format-ledger.jsonl');
    expect(await verifyLedger(path)).toMatchObject({ ok: false, kind: 'other_format', line: 1 });
    await expect(recordEntry(path, input('a'))).rejects.toThrow('another format');
    await expect(recoverLedger(path)).rejects.toThrow('another format');
  });

  test('L13 a ledger that the peer wrote verifies to the same head', async () => {
    const path = newPath();
    await peer('generate', path, '1000');
    expect(await verifyLedger(path)).toEqual({
      ok: true,
      ...JSON.parse((await peer('verify', path)).stdout),
    });
  });

  test('L3 L4 any JSON has the same canonical bytes', async () => {
    const value = fc.dictionary(awkwardText, fc.oneof(awkwardText, awkwardNumber, fc.array(awkwardNumber)));
    const texts = (await fc.sample(value, { numRuns: 1000 })).map((each) => JSON.stringify(each));
    const theirs = python('for line in sys.stdin.buffer: print(peer.dump(json.loads(line)))', texts);
    expect(texts.map((text) => canonicalJson(parseExact(text, 'It')))).toEqual(theirs.trimEnd().split('\n'));
  });

  test('L1 to L4 awkward inputs make the same ledger, byte for byte', async () => {
    const status = fc.constantFrom('pass', 'fail', 'unknown');
    const texts = (await fc.sample(fc.tuple(awkwardText, awkwardNumber, status), { numRuns: 200 })).map(
      ([text, value, status], n) =>
        JSON.stringify(
          input(`${text}${n}`, {
            measured_tests: [{ name: `${text}!`, status, constraint: true, value, unit: 'px' }],
            runtime_cost: { value: JSON.rawJSON(value.rawJSON.replace(/^-/, '')), unit: `s${text}` },
            critic: { gap: text, scope: ['playback', `.${text}`] },
          }),
        ),
    );
    const path = await ledgerOf();
    for (const text of texts) await recordInput(path, parseExact(text, 'It'), 'It');
    const script = `head = peer.GENESIS
for n, line in enumerate(sys.stdin.buffer, 1):
    entry = peer.seal(peer.with_defaults(json.loads(line)), n, head)
    head = entry["id"]
    print(peer.dump(entry))`;
    expect(linesIn(path)).toEqual(python(script, texts).match(/.*\n/g));
    expect(await verifyLedger(path)).toMatchObject({ ok: true, entries: 200 });
  });
});
