import { cpSync, globSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { listLots } from '../../src/main/catalog/catalog.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { viewEntry, viewEvidence } from '../../src/main/catalog/evidence.ts';
import { coverOf } from '../../src/main/lots/covers.ts';
import { decideTake } from '../../src/main/lots/index.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { buildLotStrip } from '../../src/main/lots/panels.ts';
import { editSourceRecord } from '../../src/main/lots/source/changes.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { removeTake } from '../../src/main/mistakes/index.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { hasPeer, peer } from '../ledger/fixtures.ts';
import { numbersIn } from '../media/strips.ts';
import { answer, viewOf } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { upTo } from '../support/numbered.ts';
import { BATCH, publicCheckout } from '../support/public-lots.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

let root;
beforeAll(async () => {
  root = await publicCheckout();
});

const lotAt = (folder, from = root) => openLot(join(from, folder));
const view = (folder, from = root) => viewOf({ path: join(from, folder) });
const hashesOf = (folder) =>
  globSync(`${folder}/**/*`)
    .filter((path) => statSync(path).isFile())
    .map((path) => `${relative(folder, path)} ${sha256(readFileSync(path))}`);

function copyOf(folder) {
  const copy = scratch();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

test('every family is listed, with its revisions as takes and its siblings under one subject', async () => {
  const lots = await listLots(root);
  expect(lots.map(({ id, subject, takes, latest }) => [id, subject, takes, latest?.revision])).toEqual([
    ['first-wave', null, ['hare-v1', 'hare-selected'], 'hare-v1'],
    ['guide', null, [], undefined],
    ['ceiling-fan', 'ceiling-fan', ['keys-v1', 'keys'], 'fan-v1'],
    ['hare', 'hare', ['hare-v1', 'hare-selected'], 'hare-v1'],
    ['owl', 'owl', ['integrated-v1', 'integrated'], 'owl-v2'],
    ['owl-gwp', 'owl', ['shot'], undefined],
    ['owl-lands', 'owl', ['shot'], undefined],
    ['yak', 'yak', [], undefined],
  ]);
  expect(lots.flatMap(({ problems }) => problems)).toEqual([
    'It cites a file that is not there: integrated/review-v1.json.',
  ]);
  expect(readFileSync(await coverOf(await lotAt('shots/yak'))).toString('latin1', 1, 4)).toBe('PNG');
});

test.each([
  ['shots/owl', { before: 'integrated-v1', after: 'integrated' }, [upTo(12), upTo(12), upTo(12)], [0, 6, 11]],
  [
    'shots/ceiling-fan',
    { before: 'keys-v1', after: 'keys' },
    [
      [1, 1, 1, 2, 2, 2],
      [11, 11, 11, 12, 12, 12],
    ],
    [0, 3],
  ],
  [
    BATCH,
    { before: 'hare-v1', after: 'hare-selected' },
    [0, 20].map((first) => upTo(12).map((frame) => first + Math.floor(frame / 3))),
    [0, 3, 6, 9],
  ],
])('%s plays where it lies, each key from its own time', async (folder, pair, numbers, keys) => {
  const strip = await buildLotStrip(await lotAt(folder), pair);
  expect(await numbersIn(strip)).toEqual(numbers);
  expect(strip.exposures.after).toMatchObject({ keys, missing: [] });
});

test.each(['shots/owl-gwp', 'shots/owl-lands'])(
  "%s plays beside its footage, with its sibling's doodle and source",
  async (folder) => {
    const strip = await buildLotStrip(await lotAt(folder), { after: 'shot' });
    expect([strip.fps, (await numbersIn(strip))[1]]).toEqual(['12/1', upTo(6)]);
    expect(await view(folder)).toMatchObject({
      doodle: [expect.any(Array)],
      source: { file: '../owl/source.json' },
    });
  },
);

test.each([
  ['shots/owl', { clip_id: 'owl-clip', interval: { start: 1.5, end: 2 }, rights: 'public_domain' }],
  [
    'shots/ceiling-fan',
    { clip_id: 'fan-clip', interval: { start: 1, end: 1.5 }, rights: null, rights_status: 'unverified' },
  ],
  ['shots/hare', { clip_id: 'hare-clip', interval: { start: 10, end: 11 } }],
])("%s's interval is within its clip, never its place in the film", async (folder, source) => {
  expect((await view(folder)).source).toMatchObject(source);
});

test('reported tests are overridden by the extra file, and a subject hides no failure', async () => {
  expect(
    (await view('shots/owl')).reported_tests.map(({ id, status, value }) => [id, status, value]),
  ).toEqual([
    ['M2', 'pass', '41'],
    ['M3', 'fail', 'mean 0.6123, min 0.5'],
    ['M1', 'not_run', 'not run'],
  ]);
});

test('reviews of every shape give their findings, words and moments', async () => {
  const lot = copyOf(root);
  const nested = {
    bars_met: false,
    one_smallest_actionable_gap: {
      gap: 'The eye drifts.',
      smallest_repair: 'Pin it.',
      protected_strength: 'The spiral.',
    },
  };
  const prose = {
    verdict: 'Close, but no.',
    final_release_approved: false,
    greatest_gap: { gap: 'Stiff.' },
    rotor: { must_not_be_lost: ['The hub.'] },
  };
  writeFileSync(join(lot, 'shots/owl/integrated/review-v3.json'), JSON.stringify(nested));
  writeFileSync(join(lot, 'shots/owl/integrated/review-v10.json'), JSON.stringify(prose));
  const notReady = [{ question: 'Ready', answer: 'no' }];
  expect((await view('shots/owl', lot)).verdicts).toMatchObject([
    {
      file: 'integrated/revisions/v1/review-v1.json',
      gap: 'The beak is too small.',
      protect: ['The round eyes.'],
    },
    { findings: notReady, repair: 'Play it.' },
    { findings: notReady, gap: 'The eye drifts.', repair: 'Pin it.', protect: ['The spiral.'] },
    { findings: notReady, summary: 'Close, but no.', gap: 'Stiff.', protect: ['The hub.'] },
  ]);
  const [critic] = (await view('shots/owl-gwp')).verdicts;
  expect(critic.findings.map(({ answer }) => answer)).toEqual(['yes', 'unsure', 'no']);
  expect(critic.moments.map(({ share }) => share)).toEqual([0.2, 1]);
  expect((await view('shots/hare')).verdicts).toMatchObject([
    { gap: null, protect: ['The ears.'], moments: [{ share: 0.5 }] },
  ]);
});

test('a stale reference is named, with the file that it probably means', async () => {
  const { ledger } = await view('shots/owl');
  const { refs } = await viewEntry(await lotAt('shots/owl'), ledger[0].id);
  expect(refs[0]).toMatchObject({ state: 'missing', namesake: 'integrated/revisions/v1/review-v1.json' });
  expect(ledger.map(({ take }) => take)).toEqual(['integrated-v1', 'integrated']);
});

test.each([
  [
    'shots/owl',
    'integrated',
    'ledger.jsonl',
    { parent: 'owl-v2', source: { identity: 'owl-clip', interval: { start: 1.5, end: 2, unit: 'seconds' } } },
    'accepted',
  ],
  [BATCH, 'hare-selected', 'data/repair-ledger.jsonl', { parent: 'hare-v1' }, 'milestone_needs_review'],
  [
    'shots/owl-gwp',
    'shot',
    'ledger.jsonl',
    { parent: null, source: { identity: 'owl-clip' } },
    'milestone_needs_review',
  ],
])(
  'a blind round on %s lands in its own ledger, and changes no other file',
  async (folder, after, ledger, input, status) => {
    const copy = copyOf(root);
    const lot = await lotAt(folder, copy);
    const round = await openRound(lot, { after });
    await answer(lot, round);
    expect(
      (await view(folder, copy)).verdicts.filter((verdict) => verdict.file.includes(round.round)),
    ).toEqual([]);
    const { entry } = await closeRound(lot, round.round);
    expect(entry).toMatchObject({ input, decision: { status } });
    expect(readFileSync(join(lot.path, ledger), 'utf8')).toContain(entry.id);
    expect(await checkLot(lot)).toMatchObject({ ok: true });
    const isLedger = (line) => line.startsWith(join(folder, ledger));
    expect(hashesOf(copy)).toEqual(expect.arrayContaining(hashesOf(root).filter((line) => !isLedger(line))));
    if (hasPeer) expect((await peer('verify', join(lot.path, ledger))).code).toBe(0);
  },
);

test('a working file that is overwritten after a round is offered as a new take', async () => {
  const copy = copyOf(root);
  const lot = await lotAt('shots/owl', copy);
  await openRound(lot, { after: 'integrated' });
  cpSync((await movies()).third, join(lot.path, 'integrated/cartoon.mp4'));
  const { takes } = await view('shots/owl', copy);
  expect(takes.at(-1)).toMatchObject({
    name: expect.stringMatching(/^integrated-[0-9a-f]{6}$/),
    parent: 'integrated',
    stored: null,
  });
  expect(await checkLot(lot)).toMatchObject({ ok: true });
});

test('an approval is of a copy of the revision, and stands when the working file is overwritten', async () => {
  const copy = copyOf(root);
  const lot = await lotAt('shots/owl', copy);
  await decideTake(lot, { take: 'integrated', decision: 'approved', by: 'lead' });
  cpSync((await movies()).third, join(lot.path, 'integrated/cartoon.mp4'));
  const { cut, takes } = await view('shots/owl', copy);
  expect([cut.take, cut.state, takes.at(-1).standing.state]).toEqual([
    'integrated',
    'approved',
    'in_progress',
  ]);
  await removeTake(lot, takes.at(-1).name);
  expect((await view('shots/owl', copy)).takes.at(-1).name).toBe('integrated');
  expect(await checkLot(lot)).toMatchObject({ ok: true });
});

test("its records cannot be edited, and its revisions' names cannot be taken", async () => {
  const lot = await lotAt('shots/owl', copyOf(root));
  await expect(editSourceRecord(lot, { title: 'Mine' })).rejects.toThrow('made by another tool');
  await expect(addTake(lot, { name: 'Integrated', media: (await movies()).third })).rejects.toThrow(
    "lot's own revisions",
  );
});

test.each([
  'item.json',
  'tests.json',
  'source.json',
  'design.json',
  'ledger.jsonl',
  'integrated/review-v2.json',
])('a broken %s is named, and hides nothing else', async (file) => {
  const copy = copyOf(root);
  writeFileSync(join(copy, 'shots/owl', file), '{"cut short');
  const lots = await listLots(copy);
  const owl = lots.find(({ id }) => id === 'owl');
  expect([lots.length, owl.takes.length, owl.problems[0]]).toEqual([8, 2, expect.stringContaining(file)]);
});

test('no reference or link leads out of the open folder, or to a hidden file', async () => {
  const copy = copyOf(root);
  const secret = join(scratch(), 'secret.txt');
  writeFileSync(secret, 'secret');
  writeFileSync(join(copy, '.env.txt'), 'secret');
  symlinkSync(secret, join(copy, 'shots/owl/link.txt'));
  const lot = await lotAt('shots/owl', copy);
  for (const ref of [secret, relative(lot.path, secret), 'link.txt', '.env.txt', 'a\0b']) {
    await expect(viewEvidence(lot, ref), ref).rejects.toThrow('is not in the open folder');
  }
  expect(await viewEvidence(lot, 'shots/hare/item.json')).toMatchObject({ kind: 'text' });
  await expect(viewEvidence({ ...lot, within: lot.path }, 'shots/hare/item.json')).rejects.toThrow(
    'is not in',
  );
});

describe.skipIf(!hasSamples)('the real lots', () => {
  test('show their decisions, failures, reviews and sources', async () => {
    expect(await listLots(sample('public-lots'))).toMatchObject([
      { id: 'cow', stage: 4, latest: { status: 'rejected' }, failing_tests: ['M3', 'M4'] },
      { id: 'fan', stage: 4, latest: { status: 'rejected' }, failing_tests: ['T1'] },
    ]);
    const [cow, fan] = await Promise.all(
      ['cow', 'fan'].map((name) => view(name, sample('public-lots/shots'))),
    );
    expect([cow.problems, cow.doodle.length, cow.source.interval]).toEqual([[], 17, { start: 1.5, end: 5 }]);
    expect(cow.verdicts[0].findings.map(({ answer }) => answer)).toEqual(['no', 'yes', 'yes', 'no']);
    expect([fan.problems, fan.source.interval, fan.verdicts[0].protect.length]).toEqual([
      [],
      { start: 1.2, end: 4.3043 },
      2,
    ]);
  });
});
