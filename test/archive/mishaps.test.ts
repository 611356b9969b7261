// What disks, file browsers and slips of the hand do to an archive.
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createBag } from '../../src/main/archive/create/create.ts';
import { restoreBag } from '../../src/main/archive/restore/restore.ts';
import { verifyBag } from '../../src/main/archive/verify/verify.ts';
import { sweatboxJson } from '../support/cli.ts';
import { copyOf, faultsOf, newPath, plainLot, put, theirBag, treeOf, zipOf } from './fixtures.ts';

const [MANIFEST, TAGS] = ['manifest-sha256.txt', 'tagmanifest-sha256.txt'];

let lot;
let made;
beforeAll(async () => {
  lot = await plainLot({ '.DS_Store': 'as it was', 'a.txt': '1', 'why?.txt': '2' });
  const shots = put(dirname(lot.path), { 'notes.txt': '', 'unfinished/ledger.jsonl': '', 'Thumbs.db': '' });
  made = await createBag([lot], join(shots, 'kept'), { from: [shots] });
});

const edited = (name, edit) =>
  put(copyOf(made.path), { [name]: edit(readFileSync(join(made.path, name), 'utf8')) });
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));

test('what else the folder holds is named, as are names that will not travel', () => {
  expect(made.left_out).toEqual(['notes.txt', 'unfinished'].map((name) => join(lot.path, '..', name)));
  expect(made.warnings).toEqual([
    expect.stringContaining('walk/why?.txt'),
    expect.stringMatching(/lacks.*notes/),
  ]);
});

test.each([
  [MANIFEST, 'cut short', 'changed', (text) => text.slice(0, 100)],
  [MANIFEST, 'given a wrong digit', 'changed', (text) => (text[0] === '0' ? '1' : '0') + text.slice(1)],
  [MANIFEST, 'given zeros in a name', 'changed', (text) => text.replace('a.txt', '\0\0\0')],
  [TAGS, 'emptied', 'changed', () => ''],
  [TAGS, 'lost', 'missing', () => null],
])('%s, %s, is the one file at fault', async (name, _, kind, edit) => {
  const check = await verifyBag(edited(name, edit));
  expect(faultsOf(check)).toEqual({ [name]: kind });
  expect(check.warnings).toEqual([]);
});

test("a file browser's own files are named, and do not stand in the way of restoring", async () => {
  const bag = put(copyOf(made.path), { 'data/walk/.DS_Store': 'looked at', 'data/walk/._a.txt': '' });
  const faults = { 'data/walk/.DS_Store': 'changed', 'data/walk/._a.txt': 'extra' };
  expect(faultsOf(await verifyBag(bag))).toEqual(faults);
  const { path, warnings } = await restoreBag(bag, newPath());
  expect(treeOf(path)).toEqual({ ...treeOf(lot.path), '.DS_Store': undefined });
  expect(warnings).toHaveLength(2);
});

test('a write-protected bag gives a lot that can be worked on', async () => {
  const bag = copyOf(made.path);
  for (const [name, isFile] of Object.entries(treeOf(bag))) if (isFile) chmodSync(join(bag, name), 0o444);
  const { path } = await restoreBag(bag, newPath());
  expect(statSync(join(path, 'item.json')).mode & 0o200).toBe(0o200);
});

test('an empty key, as from a variable that was never set, is not taken for no key', () =>
  expect(verifyBag(made.path, { key: '' })).rejects.toThrow('is not a public key'));

test.each(['..', 'data/walk', 'bagit.txt'])('a near miss, %s, is told where the bag is', (name) =>
  expect(verifyBag(join(made.path, name))).rejects.toThrow(`${made.path} is one`),
);

test('a zip may wrap its bag in many folders, but holds only one', async () => {
  const bag = theirBag(theirBag({ 'a.txt': '1' }));
  expect(await verifyBag(await zipOf(under('a/b', bag)))).toMatchObject({ ok: true, files: 3 });
  const two = await zipOf({ ...under('a', bag), ...under('b', bag) });
  await expect(verifyBag(two)).rejects.toThrow('more than one');
});

test('a sound bag with another signer is refused, and is not called damaged', () =>
  expect(restoreBag(made.path, newPath(), { key: 'a'.repeat(64) })).rejects.toThrow(
    `${made.path} is signed with the key ${made.public_key}, and not the one that you expect`,
  ));

test('an archive whose page will not play says so', async () => {
  const filmed = copyOf(join(import.meta.dirname, '../fixtures/0.2.0/shots/hop'));
  const env = { FFMPEG_PATH: 'gone' };
  const { warnings } = await sweatboxJson(['archive', 'create', filmed, '-o', newPath()], { env });
  expect(warnings).toContainEqual(
    expect.stringMatching(/"hop".*page cannot show.*ffmpeg could not be started/),
  );
});

test("a folder's screenings and improvements are archived, verified and restored with it", async () => {
  const only = await plainLot({});
  const records = { 'week-1.screening.json': '{}', 'improvements/a.json': '{}', 'improvements/a.diff': '+' };
  const shots = put(dirname(only.path), records);
  const bag = await createBag([only], newPath(), { from: [shots] });
  expect([bag.carried, bag.left_out]).toEqual([Object.keys(records).sort(), []]);
  expect(treeOf((await restoreBag(bag.path, newPath())).path)).toEqual(treeOf(shots));
  const changed = put(copyOf(bag.path), { 'data/week-1.screening.json': '[]' });
  expect(faultsOf(await verifyBag(changed))).toEqual({ 'data/week-1.screening.json': 'changed' });
  expect((await createBag([only], newPath(), { from: [only.path] })).carried).toEqual([]);
});
