// One real lot, with a closed round and an open one.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { createBag } from '../../src/main/archive/create/create.ts';
import { restoreBag } from '../../src/main/archive/restore/restore.ts';
import { verifyBag } from '../../src/main/archive/verify/verify.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { readAnchor } from '../../src/main/ledger/anchor.ts';
import { verifyLedger } from '../../src/main/ledger/read.ts';
import { initLedger, recordEntry } from '../../src/main/ledger/record.ts';
import { recoverLedger } from '../../src/main/ledger/recover.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { saveNote } from '../../src/main/lots/notes/notes.ts';
import { alignLot } from '../../src/main/lots/source/alignment.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { readSeal } from '../../src/main/rounds/private.ts';
import { Workspace } from '../../src/main/server/workspace.ts';
import { input } from '../ledger/fixtures.ts';
import { run, sweatbox, sweatboxJson } from '../support/cli.ts';
import { answer, seatOf, smallLot } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { bagit, bagOf, copyOf, faultsOf, newPath, put, rehash, treeOf } from './fixtures.ts';

const NOTE = '00000000-0000-4000-8000-000000000000';
const LEDGER = 'data/walk/ledger.jsonl';
const hasOpenSsl3 = /^OpenSSL [3-9]/.test(spawnSync('openssl', ['version']).stdout);

let lot;
let before;
let made;
let zip;
let closed;
let open;

beforeAll(async () => {
  lot = await smallLot({ source: false });
  closed = await openRound(lot, { after: 'new' });
  await answer(lot, closed, 0, { gap: 'The hoof slides' });
  await closeRound(lot, closed.round);
  open = await openRound(lot, { after: 'new', critics: 2 });
  await answer(lot, open, 0, { name: 'Sealed critic', gap: 'A sealed remark' });
  await saveNote(lot, NOTE, { take: 'new', frame: 0, text: 'Ease in', sketch: [] });
  mkdirSync(join(lot.path, 'spare/empty'), { recursive: true });
  put(lot.path, { '.hidden': '', 'café 歩き.txt': 'one\r\ntwo\n' });
  before = treeOf(lot.path);
  made = await createBag([lot], newPath());
  zip = await bagOf(lot, 'walk.zip');
});
afterEach(() => vi.unstubAllEnvs());

const onAnotherMachine = () => vi.stubEnv('SWEATBOX_HOME', scratch());
const textOf = (root, name) => readFileSync(join(root, name), 'utf8');

test('a bag holds the lot byte for byte, and the lot is untouched', async () => {
  expect(treeOf(join(made.path, 'data/walk'))).toEqual(before);
  expect(treeOf(lot.path)).toEqual(before);
  expect(made).toMatchObject({ carried: [], lots: [{ path: 'walk', not_found: [], faults: [] }] });
  expect(textOf(made.path, 'bagit.txt')).toBe('BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n');
  expect(await verifyBag(made.path)).toMatchObject({
    ok: true,
    algorithms: ['sha256'],
    warnings: [],
    signer: { trust: 'trusted' },
  });
  const anchor = await readAnchor(join(made.path, 'sweatbox/anchors/walk.json'));
  expect(anchor).toMatchObject({ entries: 1, signature: { public_key: made.public_key } });
  expect(await verifyLedger(join(made.path, LEDGER), anchor)).toMatchObject({ ok: true });
});

test.each(['folder', 'zip'])('a %s restores to an identical lot on another machine', async (form) => {
  onAnotherMachine();
  const path = newPath('restored');
  // Only the bag's own list remembers an empty folder once git or a sync has dropped it.
  const bag = form === 'zip' ? zip : put(copyOf(made.path), { 'data/walk/spare': null });
  expect(await restoreBag(bag, path)).toMatchObject({ lots: [path], warnings: [] });
  expect(treeOf(path)).toEqual(before);
  const [was, is] = [lot.path, path].map((root) => statSync(join(root, 'takes/new/take.json')));
  expect(is.mode).toBe(was.mode);
  expect(Math.abs(is.mtimeMs - was.mtimeMs)).toBeLessThan(1000);
  expect(await checkLot(await openLot(path))).toMatchObject({ ok: true });
});

test("the page shows a closed round's verdict, and nothing sealed is beside the payload or in it", async () => {
  const page = textOf(made.path, 'index.html');
  for (const shown of ['The hoof slides', made.public_key, '<video']) expect(page).toContain(shown);
  for (const [, url] of page.matchAll(/ src="([^":]+)"/g))
    expect(existsSync(join(made.path, url))).toBe(true);
  const secrets = (await readSeal(open.round)).seats.flatMap(({ salt, secret }) => [salt, secret]);
  for (const [name, digest] of Object.entries(treeOf(made.path))) {
    const sealed = [...secrets, 'PRIVATE KEY', '.sweatbox-draft'];
    if (!name.startsWith('data')) sealed.push('Sealed critic', 'A sealed remark');
    if (digest)
      expect(
        sealed.filter((words) => textOf(made.path, name).includes(words)),
        name,
      ).toEqual([]);
  }
  expect(made.warnings).toEqual([expect.stringContaining(`Round ${open.round} of "walk" is still open`)]);
});

test('each missing, changed and extra file is named, and the bag is not restored', async () => {
  const damage = {
    'data/walk/.hidden': null,
    'data/walk/café 歩き.txt': 'one\r\ntwo!',
    'data/walk/new': '',
    'index.html': '',
  };
  const bag = put(copyOf(made.path), { ...damage, '.DS_Store': '' });
  const check = await verifyBag(bag);
  expect(Object.keys(damage).map((name) => faultsOf(check)[name])).toEqual([
    'missing',
    'changed',
    'extra',
    'changed',
  ]);
  expect(check).toMatchObject({
    ok: false,
    problems: { length: 4 },
    warnings: [expect.stringContaining('.DS_Store')],
  });
  const folder = scratch();
  await expect(restoreBag(bag, join(folder, 'walk'))).rejects.toThrow(/damaged.*\.hidden is missing/);
  expect(readdirSync(folder)).toEqual([]);
});

describe('on a machine that has never seen the lot, with the manifests made to agree', () => {
  const SIGNED = 'sweatbox/signed-manifest.txt';
  const ALL = [SIGNED, 'manifest-sha256.txt', 'tagmanifest-sha256.txt'];
  async function forged(change, manifests) {
    const bag = copyOf(made.path);
    await change(bag);
    rehash(bag, manifests);
    onAnotherMachine();
    return verifyBag(bag);
  }
  const rechain = async (bag) => {
    const path = newPath('ledger.jsonl');
    await initLedger(path);
    await recordEntry(path, input('new'));
    put(bag, { [LEDGER]: readFileSync(path) });
  };

  test('a sound bag has an unknown signer, until its key is given', async () => {
    onAnotherMachine();
    expect(await verifyBag(zip)).toMatchObject({ ok: true, signer: { trust: 'unknown_signer' } });
    const key = ` ${made.public_key.toUpperCase()}\n`;
    expect(await verifyBag(zip, { key })).toMatchObject({ ok: true, signer: { trust: 'trusted' } });
    expect(faultsOf(await verifyBag(zip, { key: '1'.repeat(64) }))).toEqual({
      'sweatbox/public-key.pem': 'invalid',
    });
    expect(readdirSync(process.env.SWEATBOX_HOME)).toEqual([]);
  });

  test.each([
    ['edited', (bag) => put(bag, { [LEDGER]: textOf(bag, LEDGER).replace('hoof', 'foot') }), /line 1/],
    ['shortened', (bag) => put(bag, { [LEDGER]: '' }), /shortened/],
    ['hashed anew', rechain, /rewritten/],
    ['deleted', (bag) => put(bag, { [LEDGER]: null }), /gone/],
  ])('a ledger that was %s is caught', async (_, change, cause) => {
    for (const manifests of [undefined, ALL]) {
      const { problems } = await forged(change, manifests);
      expect(problems.find(({ file }) => file === LEDGER).message).toMatch(cause);
    }
  });

  test('so is a file that nothing cites, a forged signature, and one that was stripped', async () => {
    const edit = (bag) => put(bag, { 'data/walk/.hidden': '!' });
    expect(faultsOf(await forged(edit))).toEqual({ 'data/walk/.hidden': 'changed' });
    expect(faultsOf(await forged(edit, ALL))).toEqual({ [SIGNED]: 'invalid' });
    expect(faultsOf(await forged((bag) => put(bag, { sweatbox: null })))).toMatchObject({
      [SIGNED]: 'missing',
    });
  });

  test("even as another tool's bag, its receipts and cited hashes are checked", async () => {
    const verdict = `data/walk/reviews/${closed.round}-s1-v1.json`;
    const movie = `data/walk/takes/old/media/${readdirSync(join(lot.path, 'takes/old/media'))[0]}`;
    const edits = { [verdict]: textOf(made.path, verdict).replace('hoof', 'foot'), [movie]: '' };
    const check = await forged((bag) => put(bag, { ...edits, sweatbox: null, 'bag-info.txt': '' }));
    expect(faultsOf(check)).toEqual({ [verdict]: 'invalid', [movie]: 'invalid' });
  });
});

test('a bag opens in place, and nothing writes in it', async () => {
  const bag = put(copyOf(made.path), { 'data/walk/takes/new/tests.json': null });
  const untouched = treeOf(bag);
  const workspace = await Workspace.open(bag);
  const folder = await workspace.view();
  expect(folder).toMatchObject({ bag, lots: [{ path: join(bag, 'data/walk'), problems: [] }] });
  const { key } = folder.lots[0];
  expect((await workspace.viewLot(key)).rounds.at(-1).seats.map(({ link }) => link)).toEqual([null, null]);

  const bagged = await workspace.current.lot(key);
  await expect(seatOf(bagged, open, 1)).rejects.toThrow('does not have this shot open');
  expect(await measureTake(bagged, 'new', { only: ['S6'] })).toHaveLength(1);
  const ledger = join(bag, LEDGER);
  const { third } = await movies();
  for (const write of [
    () => addTake(bagged, { name: 'third', media: third }),
    () => alignLot(bagged, { slides: [{ take: 'new', frames: 1 }] }),
    () => saveNote(bagged, NOTE, { take: 'new', frame: 0, text: '', sketch: [] }),
    () => openRound(bagged, { after: 'new', critics: 3 }),
    () => cancelRound(bagged, open.round),
    () => createLot(join(bag, 'data/another'), {}),
    () => initLedger(join(bag, 'new.jsonl')),
    () => recordEntry(ledger, input('late')),
    () => recoverLedger(ledger),
    () => restoreBag(zip, join(bag, 'deep/inside')),
    () => createBag([lot], join(bag, 'inner.zip')),
  ])
    await expect(write(), String(write)).rejects.toThrow('is an archive');
  expect(treeOf(bag)).toEqual(untouched);

  await workspace.openFolder(zip);
  const { lots } = await workspace.view();
  expect(await workspace.viewLot(lots[0].key)).toMatchObject({
    bag: zip,
    takes: { length: 2 },
    problems: [],
  });
  workspace.close();
});

test.skipIf(!hasOpenSsl3)('OpenSSL checks the signature', async () => {
  const args =
    'pkeyutl -verify -pubin -inkey public-key.pem -rawin -in signed-manifest.txt -sigfile signed-manifest.sig';
  expect(await run('openssl', args.split(' '), { cwd: join(made.path, 'sweatbox') })).toMatchObject({
    code: 0,
  });
});

test.skipIf(!bagit)("the Library of Congress's bagit.py, if it is on the path, accepts ours", async () => {
  const unzipped = scratch();
  await run('unzip', ['-q', zip, '-d', unzipped]);
  expect(await run(bagit, ['--validate', made.path, join(unzipped, 'walk')])).toMatchObject({ code: 0 });
});

test('the command line archives, verifies and restores, and no command changes a bag @long', async () => {
  const [bag, restored] = [newPath(), newPath('restored')];
  expect(await sweatboxJson(['archive', 'create', lot.path, '-o', bag])).toMatchObject({
    path: bag,
    created: true,
  });
  const inBag = join(bag, 'data/walk');
  for (const [code, ...args] of [
    [0, 'lot', 'check', inBag],
    [0, 'test', bag, '--only', 'S5'],
    [2, 'review', 'close', inBag],
    [2, 'export', 'tests', inBag, '-o', join(inBag, 'tests.json')],
    [
      2,
      'strip',
      '--before',
      (await movies()).old,
      '--after',
      (await movies()).new,
      '-o',
      join(bag, 'a/strip.mp4'),
    ],
    [0, 'archive', 'verify', bag],
    [0, 'archive', 'restore', bag, '-o', restored],
    [0, 'archive', 'restore', bag, '-o', restored],
    [2, 'archive', 'verify', lot.path],
  ])
    expect(await sweatbox(args), args.join(' ')).toMatchObject({ code });
  expect(treeOf(restored)).toEqual(before);
  put(bag, { 'data/walk/.hidden': null });
  const failure = { code: 1, stdout: expect.stringContaining('data/walk/.hidden is missing') };
  expect(await sweatbox(['archive', 'verify', bag])).toMatchObject(failure);
});
