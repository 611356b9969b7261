import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { DEMO_AUTHOR } from '../../src/main/demo/shots.ts';
import { rightsOf } from '../../src/main/learn/pairs/episode.ts';
import { exportPairs, previewPairs } from '../../src/main/learn/pairs/export.ts';
import { readLedger } from '../../src/main/ledger/read.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { rejectSource } from '../../src/main/lots/source/changes.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { importVerdicts, returnedAt } from '../../src/main/packets/import.ts';
import { writeSeatPacket } from '../../src/main/packets/seat-packet.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { readRound } from '../../src/main/rounds/records.ts';
import { openSeat, showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { publicKey } from '../../src/main/system/signing.ts';
import { sweatbox } from '../support/cli.ts';
import { answer, bytesFor, letViewingPass, smallLot } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { copies, edit, editJson, exported, filesIn, leftOut } from './pairs-support.ts';

const NO_PAIRS = {
  open_round: 1,
  cancelled_round: 1,
  catch_trial: 3,
  corrected: 1,
  folder_packet: 1,
  not_independent: 1,
};
let lot;
let panel;
let approval;
let whole;

async function answerCatch(seatId, opinion) {
  const round = (await readRound(lot, panel.round)).record.catch_round;
  const seat = await openSeat({ round, seat: seatId }, async () => lot);
  await showStrip(seat);
  letViewingPass(seat.round);
  await takeVerdict(seat, bytesFor(seat, opinion));
}

async function answerByFolder(seat) {
  const output = join(scratch(), 'review');
  await writeSeatPacket(lot, { round: panel.round, seat, output, model: 'Model 2' });
  const yes = { ready: 'yes', event: 'yes', identity: 'yes' };
  for (const shot of ['shot-1', 'shot-2']) {
    const template = JSON.parse(readFileSync(join(output, shot, 'answer.template.json'), 'utf8'));
    const verdict = { ...template, preference: 'same', sides: { A: yes, B: yes } };
    writeFileSync(join(output, shot, 'answer.json'), JSON.stringify(verdict));
  }
  await importVerdicts(await returnedAt(output), async () => lot);
}

// A divided panel, then an acceptance that is offered for training, a cancelled round and an open one.
beforeAll(async () => {
  const media = await movies();
  ({ lot } = await createLot(join(scratch(), 'walk'), { source: media.source }));
  await addTake(lot, { name: 'old', media: media.old, author: 'Author A' });
  const repair = { parent: 'old', action: 'retime', cost: { value: 12.5, unit: 'minutes' } };
  await addTake(lot, { name: 'new', media: media.new, author: 'Author A', ...repair });
  panel = await openRound(lot, { after: 'new', critics: 6, catchTrials: true });
  const first = await answer(lot, panel, 0, { prefers: 'before' });
  await answer(lot, panel, 0, { corrects: first.verdict });
  await answer(lot, panel, 1, { prefers: 'before', gap: 'The foot slides.' });
  await answer(lot, panel, 2, { prefers: 'same' });
  await answer(lot, panel, 3, { name: 'Model 1', kind: 'model' });
  await answer(lot, panel, 4, { name: 'author a' });
  await answerByFolder('s6');
  await answerCatch('s1', { prefers: 'same' });
  await answerCatch('s2', { name: 'Critic 2' });
  await closeRound(lot, panel.round);
  approval = await openRound(lot, { after: 'new', trainEligible: true });
  await answer(lot, approval, 0, { name: 'CRITIC 2' });
  await closeRound(lot, approval.round);
  const cancelled = await openRound(lot, { after: 'new' });
  await answer(lot, cancelled);
  await cancelRound(lot, cancelled.round);
  await answer(lot, await openRound(lot, { after: 'new' }));
  whole = await exported(lot.path);
}, 300_000);

describe('what real rounds give', () => {
  test('an episode is a state, an action and the next state, by hash, with its cost and no score', async () => {
    const { state, action, next_state, vector, provenance } = whole.episodes[1];
    const hashOf = (path) => sha256(readFileSync(path));
    expect(state.artifacts).toMatchObject([
      { ref: 'takes/old/take.json', media_sha256: hashOf((await movies()).old) },
    ]);
    expect(next_state.artifacts[0].sha256).toBe(hashOf(join(lot.path, 'takes/new/take.json')));
    expect([state.gap, provenance]).toEqual(['The foot slides.', 'verified']);
    expect(action).toEqual({ type: 'retime', details: null, is_one_step: true });
    expect(vector.source_selection.source_suitability).toBe('unknown');
    expect(vector.key_drawing.drawing_identity).toBe(true);
    expect(vector.terminal).toMatchObject({
      preference: { human: { after: 1, before: 0, same: 0 }, model: 'unknown' },
      runtime_cost: { value: 12.5, unit: 'minutes' },
    });
    expect(Object.values(whole.files).join()).not.toMatch(/"\w*(reward|score)\w*":/i);
  });

  test('pairs keep wins, losses and ties, with people and models apart, and every other verdict is counted out', () => {
    expect(whole.human.map(({ preferred }) => preferred)).toEqual(['after', 'before', 'same', 'after']);
    expect(whole.model).toMatchObject([{ preferred: 'after', episode: whole.episodes[0].id }]);
    expect(leftOut(whole.card.pairs)).toEqual(NO_PAIRS);
  });

  test('critics have pseudonyms, and one who failed a catch trial is flagged in every round', () => {
    expect(whole.human.map(({ critic }) => Object.values(critic))).toEqual([
      ['human-1', 'human', 'passed', false],
      ['human-2', 'human', 'failed', true],
      ['human-3', 'human', 'none', false],
      ['human-2', 'human', 'none', true],
    ]);
    expect(Object.values(whole.files).join()).not.toMatch(/critic \d|model \d|author a\b/i);
  });

  test('only what was offered and accepted is a warm start, and its rights are unknown until stated', () => {
    expect(whole.warm).toMatchObject([{ id: whole.episodes[1].id, rights: { terms: 'unknown' } }]);
    expect(whole.card.warnings.join()).toContain('rights are unknown in 1 warm-start episode');
    expect(whole.files['README.md']).toContain('The data cannot be split');
  });
});

test('the episode of a take that nobody described names no repair', async () => {
  const undescribed = await smallLot();
  const round = await openRound(undescribed, { after: 'new' });
  await answer(undescribed, round);
  await closeRound(undescribed, round.round);
  expect((await exported(undescribed.path)).episodes).toMatchObject([
    { provenance: 'verified', action: { type: 'unstated', details: null } },
  ]);
});

test.each([
  ['CC BY-NC 4.0', 'non_commercial'],
  ['cc_by_nc_sa', 'non_commercial'],
  ['Not for commercial use', 'non_commercial'],
  ['public_domain', 'stated'],
  ['Licence from Studio Inc.', 'stated'],
  ['Unknown', 'unknown'],
  [null, 'unknown'],
])('rights of %j are %s', (rights, terms) => {
  expect(rightsOf({ rights }, null)).toMatchObject({ terms, reported: rights });
});

describe('copies', () => {
  test('an entry in two lots is exported once, from the copy that is sound', async () => {
    const folder = copies(lot, 'a', 'b', 'c');
    edit(join(folder, 'a/takes/old/media/old.mp4'), (bytes) => `${bytes} `);
    const { card, episodes, human } = await exported(folder);
    expect(episodes.map((episode) => episode.lot)).toEqual(['b', 'b']);
    expect(leftOut(card.episodes)).toEqual({ altered_evidence: 2, duplicate: 2 });
    expect([human.length, leftOut(card.pairs).duplicate]).toEqual([4, 5]);
  });

  test('an acceptance that any copy overturns is no warm start', async () => {
    const folder = copies(lot, 'a', 'b');
    const ledger = join(folder, 'b/ledger.jsonl');
    const { input } = (await readLedger(ledger)).entries[1];
    await recordEntry(ledger, { ...input, revision: 'again', source_event_preserved: false });
    const { card, episodes, human } = await exported(folder);
    expect(leftOut(card.warm_start)).toEqual({ not_accepted: 2, overturned: 1 });
    // The entry that was recorded by hand cites the round, but borrows neither its pairs nor its standing.
    expect([episodes[2].provenance, human.length]).toEqual(['reported', 4]);
  });

  test('so is one whose source was rejected', async () => {
    const folder = copies(lot, 'a');
    await rejectSource(await openLot(join(folder, 'a')), 'It is out of focus.');
    const { warm, episodes } = await exported(folder);
    expect([warm, episodes[2].vector.source_selection.source_suitability]).toEqual([[], false]);
  });

  test("another studio's receipts give no pairs and no warm start until its key is trusted", async ({
    onTestFinished,
  }) => {
    const [folder, key] = [copies(lot, 'walk'), await publicKey()];
    vi.stubEnv('SWEATBOX_HOME', scratch());
    onTestFinished(() => vi.unstubAllEnvs());
    const { card, episodes } = await exported(folder);
    expect([leftOut(card.pairs).unknown_signer, leftOut(card.warm_start).unknown_signer]).toEqual([5, 1]);
    expect([card.unknown_signers, card.faults]).toEqual([[key], []]);
    expect(episodes[1].vector.terminal.preference.human).toBe('unknown');
    writeFileSync(join(folder, 'sweatbox.json'), JSON.stringify({ trusted_keys: [key] }));
    expect((await exported(folder)).files).toEqual(whole.files);
  });
});

describe('faults are named and left out', () => {
  const verdict = () =>
    readdirSync(join(lot.path, 'reviews')).find(
      (name) => name.startsWith(approval.round) && !name.includes('receipt'),
    );
  test.each([
    ['a verdict', () => `reviews/${verdict()}`, (text) => text.replace('CRITIC', 'Critic')],
    [
      'a receipt',
      () => `reviews/${verdict().replace('.json', '.receipt.json')}`,
      (text) => text.replace('"independent": true', '"independent": false'),
    ],
    [
      'a salt',
      () => `rounds/${approval.round}.reveal.json`,
      (text) => text.replace(/"salt": "./, '"salt": "x'),
    ],
    ['a round', () => `rounds/${approval.round}.json`, (text) => text.slice(0, 40)],
  ])('%s', async (_, file, change) => {
    const folder = copies(lot, 'walk');
    edit(join(folder, 'walk', file()), change);
    const { card, episodes, human } = await exported(folder);
    expect([episodes.length, human.length, leftOut(card.pairs).altered_evidence]).toEqual([1, 3, 1]);
    expect(card.faults).toEqual([
      { lot: 'walk', reason: 'altered_evidence', message: expect.stringContaining(file()) },
    ]);
    expect(JSON.stringify(card)).not.toContain(folder);
  });

  test('a ledger, whose lost lines might have overturned the rest', async () => {
    const folder = copies(lot, 'walk');
    edit(join(folder, 'walk/ledger.jsonl'), (text) => text.replace('"sequence":2', '"sequence":3'));
    const { card } = await exported(folder);
    expect([leftOut(card.episodes), leftOut(card.pairs)]).toEqual([
      { faulty_ledger: 2 },
      { faulty_ledger: 13 },
    ]);
    expect(card.faults[0].message).toContain('ledger.jsonl, line 2');
  });
});

describe('synthetic material', () => {
  test('is left out, with any copy whose item.json denies it', async () => {
    const folder = copies(lot, 'flagged', 'denied');
    editJson(join(folder, 'flagged/item.json'), { synthetic: true });
    const { card } = await exported(folder);
    expect([leftOut(card.episodes), leftOut(card.pairs)]).toEqual([{ synthetic: 4 }, { synthetic: 26 }]);
  });

  test('is known by its rounds once item.json is edited', async () => {
    const path = join(copies(lot, 'walk'), 'walk');
    editJson(join(path, 'item.json'), { synthetic: true });
    await openRound(await openLot(path), { after: 'new', critics: 2 });
    editJson(join(path, 'item.json'), { synthetic: false });
    expect(leftOut((await previewPairs(path)).episodes)).toEqual({ synthetic: 2 });
  });

  test("is known by the demo's author, and by the demo's footage in another lot", async ({
    onTestFinished,
  }) => {
    const demo = join(process.env.SWEATBOX_HOME, 'demo');
    onTestFinished(() => rmSync(demo, { recursive: true }));
    const media = await movies();
    const copy = await openLot(join(copies(lot, 'walk'), 'walk'));
    await addTake(copy, { name: 'third', media: media.third, author: DEMO_AUTHOR });
    expect(leftOut((await previewPairs(copy.path)).episodes)).toEqual({ synthetic: 2 });
    const drawn = (await createLot(join(demo, 'sc1'), { source: media.source, synthetic: true })).lot;
    await addTake(drawn, { name: 'third', media: media.third, author: DEMO_AUTHOR });
    expect(leftOut((await previewPairs(lot.path)).episodes)).toEqual({ synthetic: 2 });
  });
});

test('an export replaces only an earlier one, and a cancelled one changes nothing', async () => {
  const folder = scratch();
  const output = join(folder, 'out');
  await exportPairs(lot.path, output, { seed: 'other' });
  await exportPairs(lot.path, output);
  const stop = new AbortController();
  const report = ({ label }) => label.startsWith('Writing') && stop.abort();
  await expect(exportPairs(lot.path, output, { seed: '3' }, { signal: stop.signal, report })).rejects.toThrow(
    /abort/,
  );
  expect([readdirSync(folder), filesIn(output)]).toEqual([['out'], whole.files]);
  writeFileSync(join(output, 'README.md'), 'My notes');
  await expect(exportPairs(lot.path, output)).rejects.toThrow('has been edited');
  expect(readFileSync(join(output, 'README.md'), 'utf8')).toBe('My notes');
  mkdirSync(join(output, 'mine'));
  await expect(exportPairs(lot.path, output)).rejects.toThrow('already holds other files');
  await expect(exportPairs(lot.path, join(lot.path, 'out'))).rejects.toThrow('inside the lot');
  await expect(previewPairs(lot.path, { heldOutPercent: 0.2 })).rejects.toThrow('from 1 to 99');
});

test.skipIf(!hasSamples)("the public lots give episodes on their ledgers' word, and no pairs", async () => {
  const { card, episodes } = await exported(sample('public-lots'));
  expect([card.episodes.exported, card.pairs.exported, card.warm_start.exported]).toEqual([9, 0, 0]);
  expect(new Set(episodes.map(({ provenance }) => provenance))).toEqual(new Set(['reported']));
  expect(card.split.is_possible).toBe(true);
});

test('the command prints the card, and exits with 1 for a fault @long', async () => {
  const folder = copies(lot, 'a', 'b');
  edit(join(folder, 'b/ledger.jsonl'), (text) => text.slice(0, -9));
  const output = join(scratch(), 'out');
  const { code, stdout } = await sweatbox(['pairs', folder, '-o', output, '--held-out', '25%', '--json']);
  expect([code, JSON.parse(stdout)]).toEqual([
    1,
    { path: output, ...JSON.parse(filesIn(output)['card.json']) },
  ]);
});
