import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createBag } from '../../src/main/archive/create/create.ts';
import { restoreBag } from '../../src/main/archive/restore/restore.ts';
import { verifyBag } from '../../src/main/archive/verify/verify.ts';
import { listLots } from '../../src/main/catalog/catalog.ts';
import { requireEvidence } from '../../src/main/catalog/evidence.ts';
import { lotsAt } from '../../src/main/catalog/find-lots.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';
import { extendHistory } from '../../src/main/lots/history.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { input } from '../ledger/fixtures.ts';
import { viewOf } from '../support/lots.ts';
import { BATCH, publicCheckout } from '../support/public-lots.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { bagOf, copyOf, faultsOf, newPath, plainLot, put, treeOf } from './fixtures.ts';

const citing = (lot, refs) => {
  const entry = input('v1', {
    observation_refs: refs,
    evidence_refs: refs,
    before_refs: refs,
    after_refs: refs,
  });
  return extendHistory(lot, (ledger) => recordEntry(ledger, entry));
};

describe('names', () => {
  test('any name and any bytes survive a folder and a zip', async () => {
    const pieces = [
      '%',
      '%25',
      '%0A',
      '\n',
      '\r',
      ' ',
      '#',
      '*',
      '~',
      '.x',
      'é',
      'o\u0301',
      '歩',
      'ينسلّ',
      '🐫',
      '\u2028',
    ];
    const name = fc
      .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 })
      .map((parts) => parts.join(''));
    const files = fc.dictionary(name, fc.uint8Array(), { minKeys: 25, maxKeys: 40 });
    const survives = async (content, folder) => {
      const lot = await plainLot(content, newPath(`50% ${folder}`));
      for (const form of ['bag', 'bag.zip']) {
        const { path } = await restoreBag(await bagOf(lot, form), newPath('restored'));
        expect(treeOf(path)).toEqual(treeOf(lot.path));
      }
    };
    await fc.assert(fc.asyncProperty(files, name, survives), { numRuns: 1 });
  });

  test('a manifest spells "%" as the standard says, with a warning', async () => {
    const { path, warnings } = await createBag([await plainLot({ '100%.txt': '' })], newPath());
    expect(readFileSync(join(path, 'manifest-sha256.txt'), 'utf8')).toContain('  data/walk/100%25.txt\n');
    expect(warnings).toEqual([expect.stringContaining('walk/100%.txt')]);
  });

  test('names that a Mac decomposed on the way still verify, and are restored as they were', async () => {
    const lot = await plainLot({ 'é.txt': '1' }, newPath('café'));
    await citing(lot, [`é.txt#sha256=${sha256('1')}`]);
    const bag = await bagOf(lot);
    for (const name of ['data/café/é.txt', 'data/café', 'sweatbox/anchors/café.json'])
      renameSync(
        join(bag, name),
        join(
          bag,
          name.replace(/[^/]+$/, (last) => last.normalize('NFD')),
        ),
      );
    expect(treeOf((await restoreBag(bag, newPath())).path)).toEqual(treeOf(lot.path));
  });

  test.runIf(process.platform === 'linux')('two that differ only in their accents are refused', async () => {
    await expect(bagOf(await plainLot({ é: '1', 'e\u0301': '2' }))).rejects.toThrow('two files named');
  });
});

describe('what a lot cites', () => {
  test('files beside it come along and resolve in the bag; lost, hidden and distant ones are listed', async () => {
    const root = put(scratch(), {
      'far.txt': '',
      'shots/refs/a.png': 'a',
      'shots/boards/1.txt': '',
      'shots/.env': '',
      'shots/other.txt': '',
      'shots/sweatbox.json': '{}',
    });
    const lot = await plainLot({}, join(root, 'shots/walk'));
    const lost = ['../../far.txt', '../.env', '../refs/lost.png', 'lost.txt'];
    await citing(lot, [
      `../refs/a.png#sha256=${sha256('a')}`,
      '../boards/',
      '..',
      'none:first-take',
      ...lost,
    ]);
    const made = await createBag([lot], newPath());
    expect(made).toMatchObject({
      carried: ['boards/1.txt', 'refs/a.png', 'sweatbox.json'],
      lots: [{ not_found: lost }],
    });
    expect(readFileSync(join(made.path, 'index.html'), 'utf8')).toContain('../refs/lost.png');
    const bagged = await openLot(join(made.path, 'data/walk'));
    expect(await requireEvidence(bagged, '../refs/a.png')).toBe(join(made.path, 'data/refs/a.png'));
    await expect(requireEvidence(bagged, '../../bag-info.txt')).rejects.toThrow('not in the open folder');

    const alone = await restoreBag(made.path, newPath());
    expect(treeOf(alone.path)).toEqual(treeOf(lot.path));
    expect(alone.warnings).toEqual([expect.stringMatching(/3 files from outside.*sweatbox\.json/)]);
    const all = await restoreBag(made.path, newPath(), { all: true });
    expect(treeOf(all.path)).toEqual(treeOf(join(made.path, 'data')));
  });

  test('a public lot whose pictures and decisions are in a batch reads the same from its bag @long', async () => {
    const lot = await openLot(join(await publicCheckout(), 'shots/hare'));
    const { path, carried } = await createBag([lot], newPath());
    expect(carried).toEqual(
      expect.arrayContaining([`${BATCH}/data/repair-ledger.jsonl`, `${BATCH}/reviews/hare-v1.json`]),
    );
    const [was, is] = [
      await viewOf(lot),
      await viewOf({ path: join(path, 'data/shots/hare') }, { within: path }),
    ];
    expect(was.takes).toHaveLength(2);
    expect(is).toEqual({ ...was, key: is.key, path: is.path, bag: path });
  });

  test('a whole checkout is archived, with its lone records @long', async () => {
    const root = await publicCheckout();
    const { path } = await createBag(await lotsAt([root]), newPath());
    const titles = async (folder) =>
      (await listLots(folder)).map(({ title, takes, problems }) => [title, takes, problems]);
    expect(await titles(path)).toEqual(await titles(root));
    expect(treeOf(root)).toMatchObject(treeOf((await restoreBag(path, newPath())).path));
  });

  test.skipIf(!hasSamples)(
    'real public lots list what their checkout lacks, and bring what it has',
    async () => {
      const root = put(copyOf(sample('public-lots')), { 'pages/cow-gwp.html': '' });
      const { lots, carried } = await createBag(await lotsAt([root]), newPath('public.zip'));
      expect(carried).toEqual(['pages/cow-gwp.html']);
      expect(lots.map(({ path }) => path)).toEqual(['shots/cow', 'shots/fan']);
      expect(lots[0].not_found).toEqual(
        expect.arrayContaining(['integrated/mask-fit.json', 'shots/moving-drawings.html']),
      );
      expect(lots[0].not_found).not.toContain('integrated/review-v2.json');
    },
  );
});

test('lots of one name keep their places, and are restored together or one by one', async () => {
  const root = scratch();
  for (const name of ['a/walk', 'b/walk', 'run']) await plainLot({ 'own.txt': name }, join(root, name));
  const { path } = await createBag(await lotsAt([root, join(root, 'run')]), newPath());
  expect(treeOf((await restoreBag(path, newPath())).path)).toEqual(treeOf(root));
  expect(treeOf((await restoreBag(path, newPath(), { lot: 'b/walk' })).path)).toEqual(
    treeOf(join(root, 'b/walk')),
  );
  await expect(restoreBag(path, newPath(), { lot: 'walk' })).rejects.toThrow('"a/walk", "b/walk" and "run"');

  put(path, { 'data/a/walk/own.txt': 'decayed', 'index.html': '' });
  const spared = await restoreBag(path, newPath(), { lot: 'run' });
  expect(treeOf(spared.path)).toEqual(treeOf(join(root, 'run')));
  expect(spared.warnings).toHaveLength(2);
  for (const choice of [{}, { lot: 'a/walk' }, { lot: 'run', all: true }])
    await expect(restoreBag(path, newPath(), choice)).rejects.toThrow(/damaged.*alone.*"b\/walk" and "run"/);
  put(path, { 'sweatbox/signed-manifest.sig': '' });
  await expect(restoreBag(path, newPath(), { lot: 'run' })).rejects.toThrow(/damaged.*by hand\.$/);
});

describe('refusals', () => {
  test.each(['bag', 'bag.zip'])(
    'a %s is never overwritten, though asking again does no harm',
    async (form) => {
      const lot = await plainLot({ 'a.txt': '1' });
      const path = await bagOf(lot, form);
      const before = treeOf(dirname(path));
      expect(await createBag([lot], path)).toMatchObject({ created: false });
      const again = newPath();
      expect(await restoreBag(path, again)).toMatchObject({ created: true });
      expect(await restoreBag(path, again)).toMatchObject({ created: false, lots: [again] });
      await expect(restoreBag(path, put(again, { 'b.txt': '' }))).rejects.toThrow('there already');
      put(lot.path, { 'a.txt': '2' });
      await expect(createBag([lot], path)).rejects.toThrow('there already');
      await expect(restoreBag(path, lot.path)).rejects.toThrow('there already');
      await expect(createBag([lot], join(lot.path, form))).rejects.toThrow('inside the lot');
      expect(treeOf(dirname(path))).toEqual(before);
      expect(readFileSync(join(lot.path, 'a.txt'), 'utf8')).toBe('2');
    },
  );

  test('a link within the lot is copied, and one that leaves it or circles is refused', async () => {
    const lot = await plainLot({ 'a/b.txt': '1' });
    symlinkSync('a', join(lot.path, 'alias'));
    expect(readFileSync(join(await bagOf(lot), 'data/walk/alias/b.txt'), 'utf8')).toBe('1');
    for (const [target, cause] of [
      [scratch(), 'outside'],
      ['..', 'in a circle'],
      ['lost', 'nowhere'],
    ]) {
      symlinkSync(target, join(put(lot.path, { 'a/link': null }), 'a/link'));
      await expect(bagOf(lot)).rejects.toThrow(`link that leads ${cause}`);
    }
  });

  test('a lot that fails its checks is signed only as it is, and its bag says so', async () => {
    const lot = await plainLot({ 'review.txt': 'changed' });
    await citing(lot, [`review.txt#sha256=${sha256('sent')}`]);
    const folder = scratch();
    await expect(createBag([lot], join(folder, 'bag'))).rejects.toThrow('review.txt has changed');
    expect(readdirSync(folder)).toEqual([]);
    const check = await verifyBag(await bagOf(lot, 'bag', { asIs: true }));
    expect(check).toMatchObject({
      ok: true,
      warnings: [expect.stringMatching(/review.txt.*archived that way/)],
    });
    put(lot.path, { 'ledger.jsonl': '' });
    await expect(bagOf(lot)).rejects.toThrow('shortened');
  });

  test('a ledger in another format is kept as bytes', async () => {
    const path = put(newPath('walk'), {
      'item.json': '{"title":"Walk"}',
      'ledger.jsonl': '{"event":"drawn"}\n',
    });
    expect(faultsOf(await verifyBag(await bagOf(await openLot(path))))).toEqual({});
  });

  test.each(['Copying', 'Zipping', 'Reading it back'])('cancelling at "%s" leaves nothing', async (step) => {
    const [folder, controller] = [scratch(), new AbortController()];
    const work = { signal: controller.signal, report: ({ label }) => label === step && controller.abort() };
    await expect(createBag([await plainLot()], join(folder, 'bag.zip'), {}, work)).rejects.toThrow(/abort/);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a copy that the disk spoils is found when it is read back', async () => {
    const lot = await plainLot({ 'a.txt': '1' });
    const spoiling = (folder, name) => ({
      report: ({ label }) =>
        label === 'Reading it back' && put(join(folder, readdirSync(folder)[0], 'whole'), { [name]: '2' }),
    });
    const folder = scratch();
    mkdirSync(join(folder, 'out'));
    await expect(
      createBag([lot], join(folder, 'out'), {}, spoiling(folder, 'data/walk/a.txt')),
    ).rejects.toThrow('did not read back');
    await expect(
      restoreBag(await bagOf(lot), join(folder, 'out'), {}, spoiling(folder, 'a.txt')),
    ).rejects.toThrow('did not read back');
    expect(treeOf(folder)).toEqual({ out: null });
  });
});
