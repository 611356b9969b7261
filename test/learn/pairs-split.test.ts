import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { splitRows } from '../../src/main/learn/pairs/assemble.ts';
import { initLedger, recordEntry } from '../../src/main/ledger/record.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { input } from '../ledger/fixtures.ts';
import { numberedImage, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { lotWith } from './history.ts';
import { exported, leftOut } from './pairs-support.ts';

const some = (max) => fc.option(fc.nat(max), { freq: 3 });
const shares = (a, b) => ['source', 'doodle', 'take'].some((part) => a[part] !== null && a[part] === b[part]);

/** By brute force, as a check on the product's own way. */
function countGroups(rows) {
  let groups = [];
  for (const row of rows) {
    const met = groups.filter((group) => group.some((other) => shares(row, other)));
    groups = [...groups.filter((group) => !met.includes(group)), [row, ...met.flat()]];
  }
  return groups.length;
}

function expectApart(rows, splits) {
  const sides = countGroups(rows) > 1 ? ['held_out', 'train'] : rows.slice(0, 1).map(() => 'unsplit');
  expect([...new Set(splits)].sort()).toEqual(sides);
  const leaks = rows.filter((a, i) => rows.some((b, j) => shares(a, b) && splits[i] !== splits[j]));
  expect(leaks).toEqual([]);
}

test('no identity is on both sides, through any chain, and whatever can be split is, in any order', async () => {
  const rowList = fc.array(fc.record({ source: some(15), doodle: some(15), take: some(40) }), {
    maxLength: 25,
    size: 'max',
  });
  await fc.assert(
    fc.property(rowList, fc.string(), fc.integer({ min: 1, max: 99 }), (rows, seed, heldOutPercent) => {
      const names = rows.map((_, index) => `row${index}`);
      const links = rows.map((row, index) => [
        names[index],
        ...Object.entries(row).flatMap(([part, value]) => (value === null ? [] : part + value)),
      ]);
      const placed = splitRows(names, links, { seed, heldOutPercent });
      expectApart(
        rows,
        placed.map(({ split }) => split),
      );
      expect(
        splitRows(names.toReversed(), links.toReversed(), { seed, heldOutPercent }).toReversed(),
      ).toEqual(placed);
    }),
    { numRuns: 300 },
  );
});

test('the seed chooses what is held out, and the share is met', () => {
  const held = (seed) =>
    splitRows(upTo(50).map(String), [], { seed, heldOutPercent: 20 }).flatMap(({ split }, row) =>
      split === 'held_out' ? row : [],
    );
  expect(held('1')).toHaveLength(10);
  expect(held('1')).not.toEqual(held('2'));
});

/** A lot as a script would write it. Shared things differ in name, case and layout from lot to lot. */
async function writeLot(
  path,
  index,
  { source = null, doodle = null, take = null, state = 'sound', offered = false },
) {
  mkdirSync(path);
  const put = (file, value) => writeFileSync(join(path, file), JSON.stringify(value, null, index));
  put('item.json', { format_version: 1, title: `Lot ${index}`, synthetic: state === 'synthetic' });
  if (doodle !== null)
    put('design.json', {
      word: `${index}`,
      drawing: [
        [
          [0, doodle],
          [0, 9],
        ],
      ],
    });
  put(`v${index}.json`, take ?? `its own, ${index}`);
  const identity = source === null ? 'none:shot' : `${index % 2 ? 'Clip' : 'clip'} ${source}`;
  const ledger = join(path, 'ledger.jsonl');
  await initLedger(ledger);
  const interval = { start: 0, end: 24, unit: 'frames' };
  const cited =
    { altered: `item.json#sha256=${'0'.repeat(64)}`, audit: 'synthetic:review' }[state] ?? 'review.json';
  await recordEntry(
    ledger,
    input(`v${index}`, {
      source: { identity, interval },
      after_refs: [`v${index}.json`],
      evidence_refs: [cited],
      train_eligible: offered,
    }),
  );
  if (state === 'torn') appendFileSync(ledger, '{"decision":');
  if (state === 'unreadable') put('design.json', {});
}

async function folderOf(lots) {
  const folder = scratch();
  for (const [index, lot] of lots.entries()) await writeLot(join(folder, `lot-${index}`), index, lot);
  return folder;
}

const lotShape = { source: some(4), doodle: some(4), take: some(6), offered: fc.boolean() };

test('the same holds of lots on disk, and renaming one moves nothing @long', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.record(lotShape), { minLength: 2, maxLength: 6 }), async (lots) => {
      const folder = await folderOf(lots);
      const { episodes, card } = await exported(folder);
      expectApart(
        lots,
        episodes.map(({ split }) => split),
      );
      expect(card.split.groups).toBe(countGroups(lots));
      renameSync(join(folder, 'lot-0'), join(folder, 'renamed'));
      const sides = (rows) => new Map(rows.map(({ id, split }) => [id, split]));
      expect(sides((await exported(folder)).episodes)).toEqual(sides(episodes));
    }),
    { numRuns: 8 },
  );
});

test('the counts add up, whatever state the lots are in', async () => {
  const state = fc.constantFrom('sound', 'sound', 'synthetic', 'audit', 'torn', 'altered', 'unreadable');
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ ...lotShape, state }), { minLength: 3, maxLength: 6 }),
      async (lots) => {
        const { card, warm } = await exported(await folderOf(lots));
        const count = (...states) => lots.filter((lot) => states.includes(lot.state)).length;
        expect({
          synthetic: 0,
          faulty_ledger: 0,
          altered_evidence: 0,
          unreadable_lot: 0,
          ...leftOut(card.episodes),
        }).toEqual({
          synthetic: count('synthetic', 'audit'),
          faulty_ledger: 2 * count('torn'),
          altered_evidence: count('altered'),
          unreadable_lot: count('unreadable'),
        });
        expect(card.episodes.exported).toBe(count('sound'));
        expect(warm).toHaveLength(lots.filter((lot) => lot.state === 'sound' && lot.offered).length);
      },
    ),
    { numRuns: 5 },
  );
});

test('one shared drawing links two lots, and a shared empty frame does not', async () => {
  const folder = await folderOf([{}, {}, {}]);
  for (const [index, drawings] of [
    [1, 2],
    [3, 2],
    [4, 5],
  ].entries()) {
    const media = scratch();
    await sharp({ create: { width: 160, height: 90, channels: 3, background: 'white' } }).toFile(
      join(media, 'f0.png'),
    );
    for (const [at, number] of drawings.entries()) await numberedImage(join(media, `f${at + 1}.png`), number);
    await addTake(await openLot(join(folder, `lot-${index}`)), { name: 'v1', media, author: 'Author A' });
  }
  const [a, b, c] = (await exported(folder)).episodes.map(({ group }) => group);
  expect([a === b, a === c]).toEqual([true, false]);
});

test("a lot that only states its footage's hash goes with one that has that file", async () => {
  const [folder, hash] = [scratch(), 'ab'.repeat(32)];
  const interval = { start: 0, end: 1, unit: 'frames' };
  await lotWith(folder, 'ours', [{ source: { identity: `sha256:${hash}`, interval } }]);
  await lotWith(folder, 'theirs', [{}]);
  expect((await exported(folder)).card.split.groups).toBe(2);
  writeFileSync(join(folder, 'theirs', 'source.json'), JSON.stringify({ source_sha256: hash }));
  expect((await exported(folder)).card.split.groups).toBe(1);
});
