// A decision follows the critics, and nothing that they sent is lost.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { importVerdicts } from '../../src/main/packets/import.ts';
import { writeSeatPacket } from '../../src/main/packets/seat-packet.ts';
import { roundResults } from '../../src/main/results/results.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { compare } from '../../src/main/review/compare.ts';
import { readMeasured } from '../../src/main/review/measured.ts';
import { openRound } from '../../src/main/review/open.ts';
import { readRound } from '../../src/main/rounds/records.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import { showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { answer, bytesFor, letViewingPass, seatOf, smallLot, viewOf } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { ffmpeg, numberedSequence } from '../support/numbered.ts';
import { replyOf, verdictsFor } from '../support/packets.ts';
import { scratch } from '../support/scratch.ts';

async function judged(...opinions) {
  const lot = await smallLot();
  const round = await openRound(lot, { after: 'new', critics: opinions.length });
  for (const [seat, opinion] of opinions.entries()) await answer(lot, round, seat, opinion);
  return closeRound(lot, round.round);
}

describe('the vote', () => {
  test.each([
    ['before before after same', 'bar_not_met', 'More critics preferred the old take than the new.'],
    ['after before', 'uncertain', 'As many critics preferred the old take as the new.'],
  ])('%s does not accept a take that all find ready', async (votes, verdict, text) => {
    const { status, entry, reasons } = await judged(...votes.split(' ').map((prefers) => ({ prefers })));
    expect([status, entry.input.critic.verdict]).toEqual(['milestone_needs_review', verdict]);
    expect(reasons).toMatchObject([{ text }]);
  });

  test("is the people's, and models are shown apart", async () => {
    const model = { kind: 'model', prefers: 'before', after: { identity: 'no' } };
    const results = await judged(model, {}, model);
    expect(results).toMatchObject({
      status: 'accepted',
      headline: 'New take preferred, 1 to 0',
      deciding_seats: 1,
      panel: { models: 0, models_apart: { models: 2, votes: { after: 0, before: 2, same: 0 } } },
    });
    expect(results.verdicts.map(({ counted }) => counted)).toEqual([false, true, false]);
    expect(results.entry.input.critic.scope).not.toContain('model_critic');
  });

  test('of models alone decides, and says so', async () => {
    const { status, headline, entry } = await judged({ kind: 'model' }, { kind: 'model' });
    expect([status, headline]).toEqual(['accepted', 'New take preferred, 2 to 0 (models alone)']);
    expect(entry.input.critic.scope).toContain('model_critic');
  });
});

test('a guard with no result is unknown', async () => {
  const lot = await smallLot();
  const { record } = await readRound(lot, (await openRound(lot, { after: 'new' })).round);
  expect((await readMeasured(lot, record)).measured_tests).toEqual(
    ['G1', 'G2', 'G3'].map((name) => ({ name, status: 'unknown', constraint: true })),
  );
});

test('no round opens on takes that look the same, whatever their files', async () => {
  const lot = await smallLot();
  const { old } = await movies();
  const remuxed = join(scratch(), 'old.mov');
  await ffmpeg(['-i', old, '-c', 'copy', remuxed]);
  for (const [name, media] of Object.entries({ copy: old, remuxed })) {
    await addTake(lot, { name, media, parent: 'old' });
    await expect(openRound(lot, { after: name })).rejects.toThrow('same pictures with the same timing');
  }
  const folder = scratch();
  await expect(compare({ before: old, after: old, folder, lot: 'x' })).rejects.toThrow('same pictures');
  expect(() => readFileSync(join(folder, 'x/item.json'))).toThrow('ENOENT');
});

describe('a critic who is still out', () => {
  test('keeps a round with no verdict from closing, and their late reply is kept uncounted', async () => {
    const lot = await smallLot();
    const status = await openRound(lot, { after: 'new', critics: 2 });
    const { round } = status;
    const output = join(scratch(), 'packet.html');
    const { path } = await writeSeatPacket(lot, { round, seat: 's2', name: 'Critic 2', output });
    await expect(closeRound(lot, round)).rejects.toThrow('1 critic may still send one');
    expect((await roundStatus(lot, round)).state).toBe('open');

    await answer(lot, status, 0);
    const closed = await closeRound(lot, round);
    const [text] = verdictsFor(path, { gap: 'The foot slides.' });
    const bringBack = async () => importVerdicts([await replyOf([text])], async () => lot);
    expect((await bringBack()).verdicts).toMatchObject([{ late: true, is_new: true }]);
    expect((await bringBack()).verdicts).toMatchObject([{ late: true, is_new: false }]);

    const { late, ...rest } = await roundResults(lot, round);
    expect({ ...rest, late: [] }).toEqual(closed);
    expect(late.map(({ file }) => readFileSync(join(lot.path, file), 'utf8'))).toEqual([text]);
    expect((await viewOf(lot)).verdicts.at(-1)).toMatchObject({
      gap: 'The foot slides.',
      summary: expect.stringContaining('after the round had ended'),
    });
    expect((await checkLot(lot)).problems).toEqual([]);
  });

  test('at a link is told that the round is over, and their answers are kept', async () => {
    const lot = await smallLot();
    const status = await openRound(lot, { after: 'new' });
    const seat = await seatOf(lot, status);
    await showStrip(seat);
    letViewingPass(seat.round);
    await expect(closeRound(lot, status.round)).rejects.toThrow('may still send one');
    await cancelRound(lot, status.round);
    await expect(takeVerdict(await seatOf(lot, status), bytesFor(seat))).rejects.toMatchObject({
      fault: 'round_over',
      message: expect.stringContaining('were kept'),
    });
    expect((await roundResults(lot, status.round)).late).toMatchObject([{ preferred: 'after' }]);
  });
});

test.each([
  ['closing', closeRound, 'closed'],
  ['cancelling', cancelRound, 'cancelled'],
])('%s that stopped before its receipts says to close again, which finishes it', async (_, end, state) => {
  const lot = await smallLot();
  const status = await openRound(lot, { after: 'new', kind: 'replay', critics: 1 });
  const { verdict } = await answer(lot, status, 0, {
    sides: {},
    answers: { again: 'no', why: 'Once was enough.' },
    replayed: false,
  });
  await end(lot, status.round);
  rmSync(join(lot.path, 'reviews', `${verdict}.receipt.json`));
  await expect(roundResults(lot, status.round)).rejects.toThrow('Close it again to finish');
  expect(JSON.stringify(await checkLot(lot))).not.toContain('from a copy');
  expect((await closeRound(lot, status.round)).state).toBe(state);
});

describe('a take that nobody described', () => {
  const BLOCKING = [0, 0, 8, 8, 16, 16];

  test.each([
    ['retime', [0, 0, 0, 8, 16, 16], []],
    ['redraw_key', [0, 0, 7, 7, 16, 16], [2]],
    ['add_key', [0, 4, 8, 8, 16, 16], [1]],
    [null, [0, 0, 7, 7, 16, 16], []],
    [null, [1, 1, 9, 9, 17, 17], [0]],
    [null, [0, 7, 7, 7, 16, 16], [1]],
  ])('has the action %s for the drawings %j with the keys %j', async (action, numbers, keys) => {
    const lot = await smallLot();
    const add = async (name, drawings, rest) =>
      addTake(lot, { name, media: await numberedSequence(scratch(), { numbers: drawings }), ...rest });
    expect((await add('blocking', BLOCKING)).take.action).toBe(null);
    expect((await add('next', numbers, { parent: 'blocking', keys })).take.action).toBe(action);
  });
});
