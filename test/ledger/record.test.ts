import { appendFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readLedger, verifyLedger } from '../../src/main/ledger/read.ts';
import { recordEntry, recordInput } from '../../src/main/ledger/record.ts';
import { parseExact } from '../../src/main/system/python-json.ts';
import { fileOf, input, ledgerOf, linesIn, revisionsIn, textOf } from './fixtures.ts';

const interval = (start, end) => ({ source: { identity: 'walk', interval: { start, end, unit: 'frames' } } });
const spelled = (number) => parseExact(number, 'It');
const costing = (revision, number) =>
  input('same', { revision, runtime_cost: { value: spelled(number), unit: 's' } });

test.each([
  ['an unknown field', { score: 9 }, 'it has an unknown field, "score"'],
  ['no parent field', { parent: undefined }, 'it lacks "parent"'],
  ['a blank revision', { revision: ' \t' }, 'revision must not be blank'],
  [
    'a reference that only Python calls blank',
    { after_refs: ['\x1c\x85'] },
    'after_refs.0 must not be blank',
  ],
  ['no references', { evidence_refs: [] }, 'evidence_refs must'],
  ['an unknown action', { action: { type: 'Retime' } }, 'action.type must be one of "redraw_key"'],
  ['a flag as text', { source_event_preserved: 'true' }, 'source_event_preserved must be one of'],
  ['a number as text', interval('0', 1), 'source.interval.start must be a number'],
  ['NaN', interval(0, Number.NaN), 'source.interval.end must be a number'],
  ['an empty interval', interval(5, spelled('5.0')), 'must end after it starts'],
  [
    'a value with no unit',
    { measured_tests: [{ name: 'M', status: 'pass', constraint: true, value: 1 }] },
    'unit',
  ],
  [
    'a take compared with itself',
    { critic: { compared_playback: { before_ref: 'a', after_ref: 'a', source_ref: 's' } } },
    'that differ',
  ],
  ['more than a line can hold', { critic: { gap: 'é'.repeat(200_000) } }, 'limit of 1 MB'],
])('L6 an input with %s is refused', async (_name, change, message) => {
  const path = await ledgerOf();
  await expect(recordEntry(path, input('a', change))).rejects.toThrow(message);
  expect(textOf(path)).toBe('');
});

test('L6 an interval is compared without rounding', async () => {
  const path = await ledgerOf();
  await recordInput(
    path,
    input('a', interval(spelled('9007199254740992'), spelled('9007199254740993'))),
    'It',
  );
  expect(await verifyLedger(path)).toMatchObject({ ok: true, entries: 1 });
});

test('L7 defaults are stored', async () => {
  const { source_event_preserved: _event, drawing_identity_preserved: _identity, ...bare } = input('a');
  delete bare.critic.independent;
  expect((await recordEntry(await ledgerOf(), bare)).input).toEqual({
    ...bare,
    claims: ['motion'],
    source_event_preserved: 'unknown',
    drawing_identity_preserved: 'unknown',
    train_eligible: false,
    measured_tests: [],
    critic: { ...bare.critic, independent: false },
  });
});

test('L8 a repeated revision, a missing parent and a repeated payload are refused', async () => {
  const path = await ledgerOf('a');
  const refusal = (given) => expect(recordEntry(path, given)).rejects;
  await refusal(input('b', { revision: 'a' })).toThrow('duplicate revision');
  await refusal(input('b', { parent: 'b' })).toThrow('missing parent');
  await refusal(input('a', { revision: 'b', parent: 'a', claims: ['motion'] })).toThrow(
    'duplicate candidate payload',
  );
  expect(revisionsIn(path)).toEqual(['a']);
});

test.each([
  ['5', '5.0', true],
  ['0', '-0.0', true],
  ['10000000000000000000000', '1e22', true],
  ['100000000000000000000000', '1e23', false],
  ['9007199254740992', '9007199254740993', false],
  ['5', '5.5', false],
])('L8 payloads that hold %s and %s are equal: %s', async (first, second, areEqual) => {
  const path = await ledgerOf(costing('a', first));
  const outcome = await recordEntry(path, costing('b', second)).catch((error) => error.message);
  expect(/duplicate candidate payload/.test(outcome)).toBe(areEqual);
});

test('L8 text that looks like a field or a number is only text', async () => {
  const saying = (revision, gap) => input('same', { revision, critic: { gap } });
  const gaps = ['"value":5', '"value":5.0', ',"parent":1,"source":', ',"parent":2,"source":'];
  expect(revisionsIn(await ledgerOf(...gaps.map((gap) => saying(gap, gap))))).toEqual(gaps);
});

test('L8 several roots and branches are normal', async () => {
  const path = await ledgerOf('a', 'b', input('c', { parent: 'a' }), input('d', { parent: 'a' }));
  expect(await verifyLedger(path)).toMatchObject({ ok: true, entries: 4 });
});

describe.each([
  ['short', ''],
  ['long', 'x'.repeat(400_000)],
])('a %s ledger that this process already knows', (_name, gap) => {
  const known = () => ledgerOf(input('a', { critic: { gap } }), 'b');

  test("L8 L14 takes in another writer's lines", async () => {
    const path = await known();
    const elsewhere = fileOf(textOf(path));
    await recordEntry(elsewhere, input('c'));
    appendFileSync(path, linesIn(elsewhere)[2]);
    await expect(recordEntry(path, input('c', { revision: 'd' }))).rejects.toThrow('differ from "c"');
    expect(await recordEntry(path, input('d', { parent: 'c' }))).toMatchObject({ sequence: 4 });
    expect((await readLedger(path)).entries).toEqual(linesIn(path).map((line) => JSON.parse(line)));
  });

  test('L15 takes nothing once an early line is edited, even if the file has also grown', async () => {
    const path = await known();
    const elsewhere = fileOf(textOf(path));
    await recordEntry(elsewhere, input('c'));
    const edited = textOf(elsewhere).replace('a.mp4', 'z.mp4');
    writeFileSync(path, edited);
    await expect(recordEntry(path, input('d'))).rejects.toThrow('line 1: The entry was changed');
    expect(textOf(path)).toBe(edited);
  });

  test('L14 is read afresh when another chain takes its place', async () => {
    const path = await known();
    writeFileSync(path, textOf(await ledgerOf('z')));
    expect(await recordEntry(path, input('b'))).toMatchObject({ sequence: 2 });
  });

  test('L14 serves readers and writers at once', async () => {
    const path = await known();
    const names = ['c', 'd', 'e', 'f'];
    const results = await Promise.all(
      names.flatMap((name) => [readLedger(path), recordEntry(path, input(name))]),
    );
    expect(results.filter((result) => result.fault)).toEqual([]);
    expect((await readLedger(path)).entries.map(({ sequence }) => sequence)).toEqual([1, 2, 3, 4, 5, 6]);
  });
});
