import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { checkRememberedAnchor } from '../../src/main/ledger/anchor.ts';
import { readLedger, verifyLedger } from '../../src/main/ledger/read.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';
import { recoverLedger } from '../../src/main/ledger/recover.ts';
import { parseExact } from '../../src/main/system/python-json.ts';
import { run } from '../support/cli.ts';
import { fileOf, input, ledgerOf, linesIn, revisionsIn, textOf } from './fixtures.ts';

const IDENTITY = [
  '-c',
  'user.name=Animator',
  '-c',
  'user.email=animator@example.invalid',
  '-c',
  'commit.gpgsign=false',
];
const take = (revision, parent, drawn) => input(drawn, { revision, parent });
const lineage = async (path) =>
  (await readLedger(path)).entries.map(({ input }) => [input.revision, input.parent, input.after_refs[0]]);

async function extended(text, ...inputs) {
  const path = fileOf(text);
  for (const each of inputs) await recordEntry(path, each);
  return textOf(path);
}

/** A ledger as a real `git merge` of two branches leaves it. */
async function merged({ base, ours, theirs, attributes = '* -text', settings = [] }) {
  const path = fileOf(base);
  const cwd = dirname(path);
  const git = (...args) => execFileSync('git', [...IDENTITY, ...args], { cwd, stdio: 'pipe' });
  const commit = (text) => {
    writeFileSync(path, text);
    git('add', '.');
    git('commit', '--allow-empty', '-m', 'Record');
  };
  writeFileSync(join(cwd, '.gitattributes'), attributes);
  git('init', '-b', 'ours');
  commit(base);
  git('checkout', '-b', 'theirs');
  commit(theirs);
  git('checkout', 'ours');
  commit(ours);
  await run('git', [...IDENTITY, ...settings, 'merge', '--no-edit', 'theirs'], { cwd });
  return path;
}

async function twoClones() {
  const base = textOf(await ledgerOf('v1'));
  const ours = await extended(base, take('v2', 'v1', 'ours'));
  const costly = { ...take('v3', 'v2', 'child'), runtime_cost: parseExact('{"value":5.0,"unit":"s"}', 'It') };
  return { base, ours, theirs: await extended(base, take('v2', 'v1', 'theirs'), costly) };
}

const withoutMarkers = (text) => text.replace(/^[<=>]{7}.*\n/gm, '');

test('L15 a sound ledger is left alone', async () => {
  const path = await ledgerOf('a');
  expect(await recoverLedger(path)).toMatchObject({ recovered: false, backup: null, entries: 1 });
  expect(readdirSync(dirname(path))).toEqual(['ledger.jsonl']);
});

test('L15 a last line torn anywhere is cut, and the old bytes are saved', async () => {
  const [a, b] = linesIn(await ledgerOf('a', 'b'));
  for (const tail of [b.slice(0, 1), b.slice(0, 400), b.slice(0, -2), '\0'.repeat(512)]) {
    const path = fileOf(a + tail);
    await expect(recordEntry(path, input('c'))).rejects.toThrow('Mend the ledger');
    const { backup, set_aside } = await recoverLedger(path);
    expect(set_aside).toMatchObject([{ line: 2, bytes: tail.length }]);
    expect([textOf(path), textOf(backup)]).toEqual([a, a + tail]);
    expect(await recordEntry(path, input('c'))).toMatchObject({ sequence: 2 });
  }
});

test.each([
  ['dropped the last line end', (text) => text.trimEnd()],
  ['added blank lines', (text) => text.replaceAll('\n', '\n\n')],
])('L15 no entry is lost where an editor %s', async (_name, save) => {
  const text = textOf(await ledgerOf('a', 'b'));
  const path = fileOf(save(text));
  await recoverLedger(path);
  expect(textOf(path)).toBe(text);
});

test.each([
  ['conflict markers', {}, (text) => text, 2],
  ['diff3 markers', { settings: ['-c', 'merge.conflictStyle=diff3'] }, (text) => text, 2],
  ['autocrlf', { attributes: '', settings: ['-c', 'core.autocrlf=true'] }, (text) => text, 2],
  ['its markers removed', {}, withoutMarkers, 3],
  ['merge=union', { attributes: '*.jsonl merge=union' }, (text) => text, 3],
])(
  'L15 a git merge with %s is called a fork, and mended with nothing lost',
  async (_name, how, edit, line) => {
    const clones = await twoClones();
    const path = await merged({ ...clones, ...how });
    const forked = edit(textOf(path));
    writeFileSync(path, forked);
    expect(await verifyLedger(path)).toMatchObject({
      kind: 'fork',
      line,
      reason: expect.stringContaining('fork'),
    });

    const { backup, moved } = await recoverLedger(path);
    const renamed = moved[0].new_revision;
    expect(renamed).toMatch(/^v2~[0-9a-f]{8}$/);
    expect(await lineage(path)).toEqual([
      ['v1', null, 'v1.mp4'],
      ['v2', 'v1', 'ours.mp4'],
      [renamed, 'v1', 'theirs.mp4'],
      ['v3', renamed, 'child.mp4'],
    ]);
    expect(await verifyLedger(path)).toMatchObject({ ok: true, head: moved[1].new_id });
    expect(textOf(path).replaceAll('\r', '').startsWith(clones.ours)).toBe(true);
    expect(textOf(path)).toContain('"value":5.0');
    expect(textOf(backup)).toBe(forked);
  },
);

test('L15 branches that share no entry, or a payload, both survive', async () => {
  const ours = await extended('', take('a', null, 'same'));
  const path = await merged({ base: '', ours, theirs: await extended('', take('b', null, 'same')) });
  await recoverLedger(path);
  expect(revisionsIn(path)).toEqual(['a', 'b']);
});

test.each(['merge', 'diff3'])(
  'L15 clones that each mended one fork can merge again, in %s style',
  async (style) => {
    const { base, ours, theirs } = await twoClones();
    const mended = async (first, second) => {
      const path = await merged({ base, ours: first, theirs: second });
      await recoverLedger(path);
      return textOf(path);
    };
    const path = await merged({
      base: theirs,
      ours: await mended(ours, theirs),
      theirs: await extended(await mended(theirs, ours), take('v4', 'v2', 'later')),
      settings: ['-c', `merge.conflictStyle=${style}`],
    });
    await recoverLedger(path);
    const found = await lineage(path);
    expect(found.map(([, , drawn]) => drawn)).toEqual([
      'v1.mp4',
      'ours.mp4',
      'theirs.mp4',
      'child.mp4',
      'later.mp4',
    ]);
    expect(found[4][1]).toBe(found[2][0]);
  },
);

test.each([
  ['edited', (text) => text.replace('theirs.mp4', 'forged.mp4')],
  ['dropped', (text) => text.replace(/.*theirs\.mp4.*\n/, '')],
])('L15 a fork is not mended when an entry in its second branch was %s', async (_name, tamper) => {
  const path = await merged(await twoClones());
  const text = tamper(textOf(path));
  writeFileSync(path, text);
  await expect(recoverLedger(path)).rejects.toThrow('line 5: ');
  expect(textOf(path)).toBe(text);
});

test('L15 L16 the remembered anchor follows a moved entry, but not a lost one', async () => {
  const { base, ours, theirs } = await twoClones();
  const path = fileOf(theirs);
  await checkRememberedAnchor(path);
  writeFileSync(path, ours + theirs.slice(base.length));
  await recoverLedger(path);
  expect(await checkRememberedAnchor(path)).toBeNull();

  writeFileSync(path, textOf(path).slice(0, -50));
  await recoverLedger(path);
  expect(await checkRememberedAnchor(path)).toMatchObject({ kind: 'anchor', line: 4 });
});
