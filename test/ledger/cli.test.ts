import { expect, test } from 'vitest';
import { sweatbox } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { fileOf, input, ledgerOf, linesIn, newPath, textOf } from './fixtures.ts';

async function ledger(...args) {
  const { code, stdout, stderr } = await sweatbox(['ledger', ...args]);
  return { code, stdout, json: JSON.parse(stdout || stderr) };
}

test('a script for loop.py can init, record from text or a file, and select', async () => {
  const path = newPath();
  expect(await ledger('init', '--ledger', path)).toMatchObject({
    code: 0,
    json: { ledger: path, initialized: true },
  });

  const costly = input('é', { runtime_cost: { value: JSON.rawJSON('5.00'), unit: 's' } });
  const first = await ledger('record', '--ledger', path, '--input', ` ${JSON.stringify(costly)}`);
  expect(first.json).toEqual(JSON.parse(textOf(path)));
  expect(first.stdout).toMatch(/"revision": "\\u00e9".*"value": 5\.0\n/s);

  const doubted = input('b', { parent: 'é', critic: { independent: false } });
  const saved = `\ufeff${JSON.stringify(doubted, null, 2).replaceAll('\n', '\r\n')}`;
  const second = await ledger('record', `--ledger=${path}`, '--input', fileOf(saved));

  const selection = await ledger('select', '--ledger', path);
  expect(selection.stdout).toContain('"value": 5.0\n');
  expect(selection.json).toEqual({
    selection_rule: expect.any(String),
    selected_revision: 'é',
    selected_id: first.json.id,
    candidates: [
      { revision: 'é', parent: null, ...first.json.decision },
      { revision: 'b', parent: 'é', ...second.json.decision },
    ],
  });
});

test.each([
  ['init over a file', () => ['init', '--ledger', fileOf('')], 'in the way'],
  [
    'a missing ledger',
    () => ['record', '--ledger', newPath(), '--input', JSON.stringify(input('a'))],
    'no such file',
  ],
  ['a folder for a ledger', () => ['verify', '--ledger', scratch()], 'not a file'],
  ['broken JSON', () => ['record', '--ledger', fileOf(''), '--input', '{"revision":'], 'not valid JSON'],
  ['select on a broken chain', () => ['select', '--ledger', fileOf('{')], 'line 1'],
  ['an anchor that is none', () => ['verify', '--ledger', fileOf(''), '--anchor', fileOf('{}')], 'lacks'],
])('%s is refused in JSON on stderr, with exit 2', async (_name, args, message) => {
  expect(await ledger(...args())).toEqual({
    code: 2,
    stdout: '',
    json: { error: expect.stringContaining(message) },
  });
});

test('audit needs no ledger, and saves what it prints', async () => {
  const output = newPath();
  const { code, stdout, json } = await ledger('audit', '--output', output);
  expect([code, json.all_checks_passed, textOf(output)]).toEqual([0, true, stdout]);
  expect(
    Object.fromEntries(json.counterfactuals.map(({ name, decision }) => [name, decision.status])),
  ).toEqual({
    frozen: 'rejected',
    'reversed-event': 'rejected',
    'copied-photo': 'rejected',
    'tiny-no-motion': 'rejected',
    'identity-only': 'rejected',
    'missing-playback': 'milestone_needs_review',
    'unknown-preservation': 'milestone_needs_review',
    'plausible-reference-action': 'accepted',
  });
  expect(json.integrity_checks).toHaveLength(6);
});

test('L15 L16 verify exits with 1 on a fault, and only an anchor shows what recover had to cut', async () => {
  const whole = await ledgerOf('a', 'b');
  const anchor = fileOf((await ledger('anchor', '--ledger', whole)).stdout);
  const path = fileOf(textOf(whole).slice(0, -9));
  const verify = (...args) => ledger('verify', '--ledger', path, ...args);

  expect(await verify()).toMatchObject({
    code: 1,
    json: { ok: false, line: 2, reason: expect.stringContaining('torn') },
  });
  expect(await ledger('recover', '--ledger', path)).toMatchObject({
    code: 0,
    json: { set_aside: [{ line: 2 }] },
  });
  expect((await verify()).json).toEqual({ ok: true, entries: 1, head: JSON.parse(linesIn(whole)[0]).id });
  expect(await verify('--anchor', anchor)).toMatchObject({ code: 1, json: { kind: 'anchor', line: 2 } });
});
