// Removing, renaming and replacing: each can be undone, and nothing that the record cites is destroyed.
import { createHash, randomUUID } from 'node:crypto';
import {
  cpSync,
  existsSync,
  globSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { checkLot, listLots, viewEntry } from '../../src/main/catalog/index.ts';
import { listModels, listReferences } from '../../src/main/doodles/index.ts';
import {
  addTake,
  alignLot,
  createLot,
  decideTake,
  findMasks,
  openLot,
  rejectSource,
  saveKeys,
  saveNote,
} from '../../src/main/lots/index.ts';
import {
  emptyBin,
  listBin,
  openToRename,
  removeLot,
  removeTake,
  renameLot,
  replaceClassifier,
  replaceParts,
  replaceReferences,
  restoreFromBin,
} from '../../src/main/mistakes/index.ts';
import { closeRound, openRound } from '../../src/main/review/index.ts';
import { readPictures, readRound } from '../../src/main/rounds/index.ts';
import { readScreening, screenLots } from '../../src/main/screening/index.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { configOf, fenceRecords, linesOf, modelFolder, saved } from '../support/doodles.ts';
import { answer, smallLot, viewOf } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';

let media;
beforeEach(async () => {
  media = await movies();
});

const takesOf = async (lot) => (await viewOf(lot)).takes.map(({ name, parent }) => `${parent ?? ''}>${name}`);
const namesIn = async (folder) => (await listLots(folder)).map(({ name }) => name);
const approve = (lot, take) => decideTake(lot, { take, decision: 'approved', by: 'lead' });
const expectSound = async (lot) => expect((await checkLot(lot)).problems).toEqual([]);

/** The hash of every file but those of the bin itself. */
function contentsOf({ path }) {
  const files = globSync('**', { cwd: path }).filter(
    (file) => !file.startsWith('removed') && statSync(join(path, file)).isFile(),
  );
  return Object.fromEntries(
    files.map((file) => [
      file,
      createHash('sha256')
        .update(readFileSync(join(path, file)))
        .digest('hex'),
    ]),
  );
}

function jsonFile(value) {
  const path = join(scratch(), 'file.json');
  writeFileSync(path, JSON.stringify(value));
  return path;
}

const doodle = (x) =>
  jsonFile({
    word: 'camel',
    drawing: [
      [
        [0, x, 90],
        [0, 50, 10],
      ],
    ],
  });

async function judge(lot) {
  const round = await openRound(lot, { after: 'new' });
  await answer(lot, round, 0, { prefers: 'after' });
  await closeRound(lot, round.round);
  return round.round;
}

test('a wrong take goes to the bin with its notes, marks and slide, frees its name, and comes back whole', async () => {
  const lot = await smallLot();
  await saveKeys(lot, 'new', [0, 4]);
  await alignLot(lot, { slides: [{ take: 'new', frames: 2 }] });
  await saveNote(lot, randomUUID(), { take: 'new', frame: 2, text: 'Foot slides.', sketch: [] }, 'lead');
  const before = contentsOf(lot);
  const { removed } = await sweatboxJson(['take', 'remove', lot.path, 'NEW']);
  expect(removed).toMatchObject({ what: 'take', name: 'new', is_kept: false });
  expect(await removeTake(lot, 'new')).toEqual(removed);

  await addTake(lot, { name: 'new', media: media.source });
  const { takes, notes, alignment } = await viewOf(lot);
  expect([takes[1].sheet, notes, alignment.slides]).toEqual([undefined, [], []]);
  await expect(restoreFromBin(lot.path, removed.id)).rejects.toThrow('another take named "new"');
  await removeTake(lot, 'new');
  await expect(restoreFromBin(lot.path, 'new')).rejects.toThrow('Several things');
  await sweatboxJson(['bin', 'restore', lot.path, removed.id]);
  expect(contentsOf(lot)).toEqual(before);

  expect((await sweatboxJson(['bin', 'empty', lot.path])).deleted).toHaveLength(1);
  expect(globSync('removed/*', { cwd: lot.path })).toEqual([]);
  expect(contentsOf(lot)).toEqual(before);
});

test('a removal that was cut short is finished by doing it again', async () => {
  const lot = await smallLot({ source: false });
  await saveKeys(lot, 'new', [0, 4]);
  const before = contentsOf(lot);
  await removeTake(lot, 'new');
  renameSync(
    join(lot.path, globSync('removed/*/takes/new', { cwd: lot.path })[0]),
    join(lot.path, 'takes/new'),
  );
  const { id } = await removeTake(lot, 'new');
  expect(await listBin(lot.path)).toHaveLength(1);
  await restoreFromBin(lot.path, id);
  expect(contentsOf(lot)).toEqual(before);
});

test.each([
  ['an approval', 'new', (lot) => approve(lot, 'new')],
  ['a round', 'new', judge],
  ['a later take', 'old', () => {}],
  ['a screening', 'new', (lot) => screenLots({ folder: dirname(lot.path), name: 'week-1' }, [lot])],
])('a take that %s cites is hidden, outlasts the bin, and keeps its name', async (_, take, cite) => {
  const lot = await smallLot();
  await cite(lot);
  const before = contentsOf(lot);
  const { id, is_kept } = await removeTake(lot, take);
  expect([is_kept, (await emptyBin(lot.path)).deleted]).toEqual([true, []]);
  expect(contentsOf(lot)).toEqual(before);
  await expectSound(lot);
  const other = take === 'new' ? 'old' : 'new';
  expect([await takesOf(lot), (await viewOf(lot)).cut.take]).toEqual([[`>${other}`], other]);
  await expect(addTake(lot, { name: take, media: media.source })).rejects.toThrow('was removed');
  await expect(approve(lot, take)).rejects.toThrow('was removed');
  await expect(openRound(lot, { after: take })).rejects.toThrow('was removed');
  await restoreFromBin(lot.path, id);
  expect(await takesOf(lot)).toEqual(['>old', 'old>new']);
});

test('emptying keeps a take that a merged copy of the lot has approved since', async () => {
  const lot = await smallLot({ source: false });
  const copy = join(scratch(), 'walk');
  cpSync(lot.path, copy, { recursive: true });
  await approve(await openLot(copy), 'new');
  const { id } = await removeTake(lot, 'new');
  cpSync(join(copy, 'approvals'), join(lot.path, 'approvals'), { recursive: true });
  expect((await emptyBin(lot.path)).deleted).toEqual([]);
  await restoreFromBin(lot.path, id);
  await expectSound(lot);
});

test('nothing that an open round shows can be removed, renamed or replaced', async () => {
  const lot = await smallLot();
  await openRound(lot, { after: 'new' });
  const before = contentsOf(lot);
  for (const change of [
    () => removeTake(lot, 'old'),
    () => removeLot(lot.path),
    () => renameLot(lot, { name: 'run' }),
    () => replaceParts(lot, { source: media.old }),
  ])
    await expect(change()).rejects.toThrow('open round');
  expect([contentsOf(lot), await listBin(lot.path)]).toEqual([before, []]);
});

test("a new take's parent is the newest unless told otherwise, and adding it again changes nothing", async () => {
  const lot = await smallLot({ source: false });
  const add = (name, ...flags) => sweatboxJson(['take', 'add', lot.path, name, media.source, ...flags]);
  await add('v3');
  await add('other', '--no-parent');
  expect((await add('v3')).created).toBe(false);
  await sweatboxJson(['take', 'label', lot.path, 'v3', ' With  overlap ']);
  expect(await takesOf(lot)).toEqual(['>old', 'old>new', 'new>v3', '>other']);
  expect((await viewOf(lot)).takes[2].label).toBe('With overlap');
});

test('wrong footage is replaced with its trim, bad footage changes nothing, and undoing swaps them back', async () => {
  const lot = await smallLot();
  await alignLot(lot, { source: { trim: { start: 2, end: 8 } }, slides: [{ take: 'new', frames: 1 }] });
  const before = contentsOf(lot);
  await expect(replaceParts(lot, { source: jsonFile({}) })).rejects.toThrow('file.json');
  expect((await replaceParts(lot, { source: media.source })).removed).toEqual([]);
  expect(contentsOf(lot)).toEqual(before);

  const { removed } = await sweatboxJson(['lot', 'replace', lot.path, '--source', media.old]);
  const { source, alignment } = await viewOf(lot);
  expect([source.title, alignment.source, alignment.slides.length]).toEqual([
    media.old.split('/').at(-1),
    {},
    1,
  ]);
  const { displaced } = await restoreFromBin(lot.path, removed[0].id);
  expect(contentsOf(lot)).toEqual(before);
  expect(await listBin(lot.path)).toEqual([displaced]);
});

test('footage and a doodle that a round cites are replaced, and its history still verifies, plays and exports', async () => {
  const lot = await smallLot();
  await createLot(lot.path, { design: doodle(10) });
  const round = await judge(lot);
  await rejectSource(lot, 'Wrong clip.');
  const footageShown = async () =>
    (await readPictures(lot, (await readRound(lot, round)).record)).source.clip.digest;
  const [shown, { source }] = [await footageShown(), await viewOf(lot)];

  const { removed } = await replaceParts(lot, { source: media.old, design: doodle(20) });
  expect(removed).toMatchObject([
    { what: 'footage', is_kept: true },
    { what: 'doodle', is_kept: true },
  ]);
  expect((await emptyBin(lot.path)).deleted).toEqual([]);
  await expectSound(lot);
  expect(await footageShown()).toBe(shown);
  const view = await viewOf(lot);
  expect([view.rejection, view.problems, view.stale_refs, view.doodle[0][0][1]]).toEqual([null, [], [], 20]);
  expect((await viewEntry(lot, view.ledger[0].id)).refs.map(({ ref }) => ref)).toContainEqual(
    expect.stringMatching(/^removed\/footage-\d+\/source\/footage\.json$/),
  );
  const output = join(scratch(), 'pairs');
  await sweatboxJson(['pairs', lot.path, '-o', output]);
  const rows = globSync('**/*.jsonl', { cwd: output })
    .map((file) => readFileSync(join(output, file), 'utf8'))
    .join('');
  expect(rows).toContain(source.clip_id);

  const [kept] = globSync('removed/*/source/footage/*', { cwd: lot.path });
  rmSync(join(lot.path, kept));
  expect((await checkLot(lot)).problems.map(({ file }) => file)).toEqual([kept]);
});

test('masks are replaced and put back, whether or not they came with the footage', async () => {
  const { frames } = (await viewOf(await smallLot())).footage;
  const masks = (x) =>
    jsonFile(
      Array(frames).fill([
        [
          [x, 5],
          [40, 5],
          [40, 30],
        ],
      ]),
    );
  const { lot } = await createLot(join(scratch(), 'walk'), { source: media.source, masks: masks(1) });
  const digests = [(await findMasks(lot)).digest];
  const ids = [];
  for (const x of [2, 3]) {
    ids.push((await replaceParts(lot, { masks: masks(x) })).removed[0].id);
    digests.push((await findMasks(lot)).digest);
  }
  expect(new Set(digests).size).toBe(3);
  for (const index of [1, 0]) {
    await restoreFromBin(lot.path, ids[index]);
    expect((await findMasks(lot)).digest).toBe(digests[index]);
    await expectSound(lot);
  }
});

test('a lot with no record goes to the bin, and one with a record is hidden, and archived with its approvals', async () => {
  const folder = scratch();
  const [plain, approved] = [
    await smallLot({ folder, name: 'sh1' }),
    await smallLot({ folder, name: 'sh2' }),
  ];
  await smallLot({ folder, name: 'sh3' });
  await approve(approved, 'new');
  await removeTake(approved, 'new');
  const before = contentsOf(plain);
  const { removed } = await sweatboxJson(['lot', 'remove', plain.path]);
  expect(await removeLot(plain.path)).toEqual(removed);
  const hidden = await removeLot(approved.path);
  expect([await namesIn(folder), existsSync(plain.path), hidden.is_kept]).toEqual([['sh3'], false, true]);
  await expect(createLot(approved.path, {})).rejects.toThrow('was removed');

  await createLot(plain.path, {});
  await expect(restoreFromBin(folder, removed.id)).rejects.toThrow('already has "sh1"');
  await removeLot(plain.path);
  await restoreFromBin(folder, removed.id);
  expect(contentsOf(plain)).toEqual(before);
  expect((await emptyBin(folder)).deleted).toMatchObject([{ name: 'sh1' }]);

  const [bag, restored] = [join(scratch(), 'bag'), join(scratch(), 'restored')];
  await sweatboxJson(['archive', 'create', folder, '-o', bag]);
  await sweatboxJson(['archive', 'restore', bag, '-o', restored]);
  expect(await namesIn(restored)).toEqual(['sh1', 'sh3']);
  await restoreFromBin(restored, hidden.id);
  await restoreFromBin(restored, (await listBin(restored))[0].id);
  const lot = await openLot(join(restored, 'sh2'));
  expect((await viewOf(lot)).cut).toMatchObject({ take: 'new', by: 'lead' });
  await expectSound(lot);
});

test("a renamed lot keeps its place in the film and in a screening, and the studio's memory of it", async () => {
  const folder = scratch();
  const lot = await smallLot({ folder, name: 'sh1' });
  await createLot(join(folder, 'sh2'), {});
  await approve(lot, 'new');
  const address = { folder, name: 'week-1' };
  await screenLots(address, [lot]);
  writeFileSync(
    join(folder, 'film.json'),
    JSON.stringify({ format_version: 1, shots: [{ lot: 'sh1' }, { lot: 'sh2' }] }),
  );
  await expect(renameLot(lot, { name: 'SH2' })).rejects.toThrow('already has "sh2"');
  await expect(renameLot(lot, { name: '../out' })).rejects.toThrow('cannot be a name');

  const { path, title } = await sweatboxJson(['lot', 'rename', lot.path, 'sh9']);
  expect([path, title]).toEqual([join(dirname(lot.path), 'sh9'), 'sh9']);
  expect(JSON.parse(readFileSync(join(folder, 'film.json'))).shots[0].lot).toBe('sh9');
  expect((await readScreening(address)).record.shots[0].lot).toBe('sh9');
  rmSync(join(path, 'approvals'), { recursive: true });
  expect((await checkLot(await openLot(path))).ok).toBe(false);
});

test('a card has the name of its folder, and a stage only where someone set one or the lot shows it', async () => {
  const folder = scratch();
  const lot = await smallLot({ folder });
  await sweatboxJson(['lot', 'rename', lot.path, '--title', 'The walk']);
  cpSync(lot.path, join(folder, 'walk copy'), { recursive: true });
  await sweatboxJson(['lot', 'stage', lot.path, 'inbetween']);
  expect((await sweatbox(['lot', 'list', folder])).stdout).toMatch(
    /^walk \(The walk\): at In-between; 2 takes.*\nwalk copy \(The walk\): 2 takes; new is in the cut \(Work in progress\)/,
  );
  expect((await sweatbox(['lot', 'stage', lot.path, 'finished'])).code).toBe(2);
});

test("in another tool's lot, removing only hides, and nothing is renamed or replaced", async () => {
  const folder = scratch();
  mkdirSync(join(folder, 'theirs'));
  writeFileSync(join(folder, 'theirs/item.json'), '{"title": "Theirs"}');
  const lot = await openLot(join(folder, 'theirs'));
  await addTake(lot, { name: 'v1', media: media.old });
  const before = contentsOf(lot);
  await expect(renameLot(lot, { name: 'ours' })).rejects.toThrow('another tool');
  await expect(replaceParts(lot, { source: media.old })).rejects.toThrow('another tool');
  await removeTake(lot, 'v1');
  await removeLot(lot.path);
  await emptyBin(folder);
  expect([await namesIn(folder), contentsOf(lot)]).toEqual([[], before]);
});

test('a record in the bin that names a path outside its lot is not followed', async () => {
  const lot = await smallLot({ source: false });
  await removeTake(lot, 'new');
  const [file] = globSync('removed/*/removal.json', { cwd: lot.path });
  writeFileSync(
    join(lot.path, file),
    readFileSync(join(lot.path, file), 'utf8').replace('takes/new', '../new'),
  );
  expect(await listBin(lot.path)).toEqual([]);
});

test('real doodles and a classifier that are replaced or removed wait in the bin', async () => {
  const folder = scratch();
  const [first, second] = [60, 70].map((count) => saved('fence.ndjson', linesOf(fenceRecords(count))));
  for (const source of [first, second, second]) await replaceReferences({ source });
  const [old, ...others] = await listBin(folder);
  expect([old.what, others]).toEqual(['references', []]);
  await restoreFromBin(folder, old.id);
  expect(await listReferences()).toMatchObject([{ doodles: 60 }]);
  await sweatboxJson(['reference', 'remove', 'Fence']);
  expect(await listReferences()).toEqual([]);

  const { name } = await replaceClassifier({ source: modelFolder() });
  await replaceClassifier({ source: modelFolder({ config: configOf(['gate', 'post']) }) });
  await restoreFromBin(folder, (await listBin(folder)).find((item) => item.name === name).id);
  expect((await listModels()).find(({ in_use }) => in_use).name).toBe(name);
  await sweatboxJson(['model', 'remove', name]);
  expect((await emptyBin(folder)).deleted).toEqual([]);
  expect((await sweatboxJson(['bin', 'empty', folder, '--shared'])).deleted).toHaveLength(3);
});

test('renaming and putting back can be repeated, but a slip is still refused', async () => {
  const folder = scratch();
  await createLot(join(folder, 'a'), {});
  const rename = async (from) => renameLot(await openToRename(join(folder, from), 'b'), { name: 'b' });
  expect((await rename('a')).path).toBe((await rename('a')).path);
  await expect(rename('typo')).rejects.toThrow('is not a lot');

  await removeLot(join(folder, 'b'));
  expect(await restoreFromBin(folder, 'b')).toEqual(await restoreFromBin(folder, 'b'));
  await removeLot(join(folder, 'b'));
  await emptyBin(folder);
  await expect(restoreFromBin(folder, 'b')).rejects.toThrow('has no "b"');
});
