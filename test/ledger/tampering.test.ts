import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { decide } from '../../src/common/decision.ts';
import { anchorLedger, checkRememberedAnchor, rememberAnchor } from '../../src/main/ledger/anchor.ts';
import { readLedger, verifyLedger } from '../../src/main/ledger/read.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';
import { recoverLedger } from '../../src/main/ledger/recover.ts';
import { scratch } from '../support/scratch.ts';
import {
  changedAt,
  fileOf,
  fullInput,
  input,
  ledgerOf,
  linesIn,
  pathsIn,
  rehashed,
  textOf,
} from './fixtures.ts';

const doubted = fullInput('b', { parent: 'a', source_event_preserved: 'unknown' });
const [a, b, c] = linesIn(await ledgerOf('a', doubted, 'c'));

const withInput = (line, change) => {
  const entry = JSON.parse(line);
  const changed = { ...entry.input, ...change };
  return rehashed({ ...entry, input: changed, decision: decide(changed) });
};
const forged = (line, path, value) => rehashed(changedAt(JSON.parse(line), path, () => value));

test('L13 a change to any value is reported at its line', async () => {
  const entry = JSON.parse(b);
  const other = (value) =>
    typeof value === 'boolean' ? !value : typeof value === 'object' ? undefined : value + 1;
  const paths = pathsIn(entry);
  expect(paths.length).toBeGreaterThan(70);
  for (const path of paths) {
    const edited = fileOf(`${a}${JSON.stringify(changedAt(entry, path, other))}\n${c}`);
    expect(await verifyLedger(edited), path.join('.')).toMatchObject({
      kind: 'tampered',
      line: 2,
      reason: expect.stringContaining('The entry was changed'),
    });
  }
});

test.each([
  ['an integer turned float', [a, b.replace('"end":24', '"end":24.0'), c], 2, 'not the hash'],
  ['a dropped first line', [b, c], 1, 'dropped or moved'],
  ['a dropped line', [a, c], 2, 'Entry 3 stands where entry 2 belongs'],
  ['swapped lines', [a, c, b], 2, 'dropped or moved'],
  ['a repeated line', [a, b, b, c], 3, 'repeats entry 2'],
  ['a repeated last line', [a, b, c, c], 4, 'repeats entry 3'],
  ['a forged status', [a, forged(b, ['decision', 'status'], 'accepted')], 2, 'decision is not the one'],
  ['forged reasons', [a, forged(b, ['decision', 'reasons'], [])], 2, 'decision is not the one'],
  ['a forged input', [a, withInput(b, { source_event_preserved: true }), c], 3, 'previous_hash'],
  ['a default left out', [forged(a, ['input', 'claims'], undefined)], 1, 'lacks a default'],
  ['an invalid input', [withInput(a, { after_refs: [] })], 1, 'after_refs'],
  ['a repeated revision', [a, withInput(b, { revision: 'a' })], 2, 'duplicate revision'],
  ['a parent that comes later', [a, withInput(b, { parent: 'c' })], 2, 'missing parent'],
  ['a sequence as text', [forged(a, ['sequence'], '1')], 1, 'not a whole number'],
  ['a line cut in the middle', [a, `${b.slice(0, 99)}\n`, c], 2, 'is damaged'],
  ["another tool's line", [a, '{"step":2}\n'], 2, 'not an entry'],
  ['a line past the limit', [a, `"${'x'.repeat(2 ** 20)}"\n`], 2, 'limit of 1 MB'],
  ['nesting past the limit', [a, `${'['.repeat(9999)}${']'.repeat(9999)}\n`], 2, 'limit of 32'],
])('L13 L15 %s is reported, and neither extended nor mended', async (_name, lines, line, reason) => {
  const path = fileOf(lines.join(''));
  const { entries, fault } = await readLedger(path);
  expect(fault).toEqual({ kind: 'tampered', line, reason: expect.stringContaining(reason) });
  expect(entries).toHaveLength(line - 1);
  await expect(recordEntry(path, input('d'))).rejects.toThrow(`line ${line}: `);
  await expect(recoverLedger(path)).rejects.toThrow('Restore the file');
  expect(textOf(path)).toBe(lines.join(''));
});

test('a line too long to hold in memory is refused without being read', async () => {
  const path = fileOf(a);
  truncateSync(path, process.platform === 'win32' ? 2 ** 24 : 2 ** 36);
  expect(await verifyLedger(path)).toMatchObject({
    line: 2,
    reason: expect.stringContaining('limit of 1 MB'),
  });
});

describe('L16 an anchor', () => {
  const rewritten = async () => textOf(await ledgerOf('a', 'b', 'c', 'd'));

  test('lets a chain grow, and shows one that was shortened or replaced', async () => {
    const anchor = await anchorLedger(fileOf(a + b));
    const against = (text) => verifyLedger(fileOf(text), anchor);
    expect(await against(a + b + c)).toMatchObject({ ok: true, entries: 3, anchor_signature: 'trusted' });
    expect(await against(a)).toMatchObject({
      ok: false,
      line: 2,
      reason: expect.stringContaining('shortened'),
    });
    expect(await against(await rewritten())).toMatchObject({
      line: 2,
      reason: expect.stringContaining('rewritten'),
    });
  });

  test('vouches for nothing once it is edited', async () => {
    const anchor = { ...(await anchorLedger(fileOf(a + b))), entries: 1, head: JSON.parse(a).id };
    expect(await verifyLedger(fileOf(a), anchor)).toMatchObject({ ok: false, kind: 'anchor' });
  });

  test("raises no alarm on another machine's Windows checkout, and says who signed", async ({
    onTestFinished,
  }) => {
    const anchor = await anchorLedger(fileOf(a + b));
    vi.stubEnv('SWEATBOX_HOME', scratch());
    onTestFinished(() => vi.unstubAllEnvs());
    const checkout = fileOf((a + b).replaceAll('\n', '\r\n'));
    expect(await verifyLedger(checkout, anchor)).toMatchObject({
      ok: true,
      anchor_signature: 'unknown_signer',
    });
  });

  test.each([
    ['shortened', (path) => writeFileSync(path, a + b)],
    ['replaced', async (path) => writeFileSync(path, await rewritten())],
    ['deleted', (path) => rmSync(path)],
  ])('that the studio remembers warns of a %s chain until the user accepts it', async (_name, change) => {
    const path = fileOf(a + b);
    expect(await checkRememberedAnchor(path)).toBeNull();
    writeFileSync(path, a + b + c);
    expect(await checkRememberedAnchor(path)).toBeNull();
    await change(path);
    expect(await checkRememberedAnchor(path)).toMatchObject({ kind: 'anchor' });
    expect(await checkRememberedAnchor(path)).toMatchObject({ kind: 'anchor' });
    await rememberAnchor(path);
    expect(await checkRememberedAnchor(path)).toBeNull();
  });

  test('is never taken of a broken chain', async () => {
    await expect(anchorLedger(fileOf(a + c))).rejects.toThrow('line 2');
    await expect(rememberAnchor(fileOf(a + c))).rejects.toThrow('line 2');
  });
});
