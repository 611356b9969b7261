import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { stageName } from '../../src/common/measure/registry.ts';
import { Catalog, LiveCatalog, listLots } from '../../src/main/catalog/catalog.ts';
import { IndexFile } from '../../src/main/catalog/index-file.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { answer, smallLot } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';

afterEach(() => vi.useRealTimers());

function folderOf(...titles) {
  const folder = scratch();
  for (const [index, title] of titles.entries()) put(folder, `sc${index + 1}/item.json`, { title });
  return folder;
}

function put(folder, file, value) {
  mkdirSync(join(folder, file, '..'), { recursive: true });
  writeFileSync(join(folder, file), JSON.stringify(value));
}

/** Sweeps as if every file were old, and says how many lots had to be read. */
async function sweep(catalog) {
  vi.setSystemTime(vi.getRealSystemTime() + 60_000);
  let read = 0;
  await catalog.sweep({ report: ({ total }) => (read = total) });
  return read;
}

test('a lot is read again only when a file that it was read from is written, made or removed', async () => {
  const folder = folderOf('Walk', 'Run', 'Jump');
  const catalog = new Catalog(folder);
  expect([await sweep(catalog), await sweep(catalog), await sweep(new Catalog(folder))]).toEqual([3, 0, 0]);

  put(folder, 'sc2/reviews/blind-v1.json', { biggest_gap: 'Stiff' });
  expect([await sweep(catalog), catalog.lots()[1].gap]).toEqual([1, 'Stiff']);
  put(folder, 'sc2/reviews/blind-v1.json', { biggest_gap: 'Floaty' });
  expect([await sweep(catalog), catalog.lots()[1].gap]).toEqual([1, 'Floaty']);

  rmSync(join(folder, 'sc1'), { recursive: true });
  put(folder, 'sc10/item.json', { title: 'Fall' });
  expect([await sweep(catalog), catalog.lots().map(({ title }) => title)]).toEqual([
    1,
    ['Run', 'Jump', 'Fall'],
  ]);
});

test.each([
  ['deleted', (path) => rmSync(join(path, '..'), { recursive: true })],
  ['not a database', (path) => writeFileSync(path, 'x'.repeat(9000))],
  ['cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 5000))],
  ['overwritten in the middle', (path) => writeFileSync(path, readFileSync(path).fill(255, 4096))],
  [
    'garbled within a row',
    (path) => writeFileSync(path, readFileSync(path, 'latin1').replace('{"key"', '}"key"'), 'latin1'),
  ],
])('an index that is %s rebuilds itself', async (_, damage) => {
  const folder = folderOf('Walk', 'Run');
  await sweep(new Catalog(folder));
  const before = await listLots(folder);
  damage(new IndexFile(folder).path);
  expect(await listLots(folder)).toEqual(before);
});

test('a page is sent the lots only when they differ from the version that it has', async () => {
  const folder = folderOf('Walk');
  vi.setSystemTime(Date.now() + 60_000);
  const rack = new LiveCatalog(folder);
  const { version } = await rack.view();
  expect((await rack.view(version)).lots).toBe(null);
  put(folder, 'sc1/item.json', { title: 'Amble' });
  expect((await rack.view(version)).lots).toMatchObject([{ title: 'Amble' }]);
});

test.each([
  ['CAFE walk', ['Café walk']],
  ['原', ['原画 12']],
  ['50%', ['50% "done" \'']],
  ['" \'', ['50% "done" \'']],
  ['_', []],
  ['οδος', ['ΟΔΟΣ']],
])('a search for %s is for that text, in any case and with any accents', async (query, titles) => {
  const catalog = new Catalog(folderOf('Café walk', '原画 12', '50% "done" \'', 'ΟΔΟΣ'));
  await catalog.sweep();
  const keys = catalog.search(query).map(({ key }) => key);
  expect(
    catalog
      .lots()
      .filter(({ key }) => keys.includes(key))
      .map(({ title }) => title),
  ).toEqual(titles);
});

test("a critic's words can be found once the round has closed, and not before", async () => {
  const lot = await smallLot();
  const catalog = new Catalog(join(lot.path, '..'));
  const state = async () => {
    await catalog.sweep();
    const [{ stage, gap, cover }] = catalog.lots();
    return [stage && stageName(stage), gap, cover.take, catalog.search('walk hock').map(({ line }) => line)];
  };
  expect(await state()).toEqual([null, null, 'new', []]);
  const round = await openRound(lot, { after: 'new' });
  await answer(lot, round, 0, { prefers: 'before', gap: 'It limps.', repair: 'Bend the\nhock.' });
  expect(await state()).toEqual(['Critic', null, null, []]);
  await closeRound(lot, round.round);
  expect(await state()).toEqual(['Ledger', 'It limps.', 'new', ['Bend the hock.']]);

  rmSync(join(lot.path, 'takes/new'), { recursive: true });
  await catalog.sweep();
  expect(catalog.lots()[0].problems).toEqual([expect.stringContaining('takes/new/take.json')]);
});
