import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { withSideKey } from '../../src/common/review/remarks.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { roundResults } from '../../src/main/results/results.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import { sha256 } from '../../src/main/system/hash.ts';
import { sweatboxJson } from '../support/cli.ts';
import { answer, smallLot, viewOf } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';

async function judge(lot, request, ...opinions) {
  const round = await openRound(lot, { after: 'new', critics: opinions.length, ...request });
  for (const [seat, opinion] of opinions.entries()) if (opinion) await answer(lot, round, seat, opinion);
  return closeRound(lot, round.round);
}

const readJson = (lot, file) => JSON.parse(readFileSync(join(lot.path, file), 'utf8'));

describe('opening', () => {
  test('the lot holds commitments and no side, until closing opens each one', async () => {
    const lot = await smallLot();
    const { round, seats } = await openRound(lot, { after: 'new', critics: 4 });
    expect(readFileSync(join(lot.path, 'rounds', `${round}.json`), 'utf8')).not.toMatch(
      /after_side|salt|secret/,
    );
    await expect(roundResults(lot, round)).rejects.toThrow('still open');

    await cancelRound(lot, round);
    const revealed = readJson(lot, `rounds/${round}.reveal.json`).seats;
    expect(
      revealed.map(({ id, after_side, salt }) => sha256(`${round}:${id}:${after_side}:${salt}`)),
    ).toEqual(seats.map(({ commitment }) => commitment));
    expect(revealed.map(({ after_side }) => after_side).sort()).toEqual(['A', 'A', 'B', 'B']);
  });

  test('asking twice, even at once, opens one round', async () => {
    const lot = await smallLot();
    const [first, second] = await Promise.all([1, 2].map(() => openRound(lot, { after: 'new' })));
    expect(second).toEqual(first);
    expect((await openRound(lot, { after: 'new', critics: 2 })).round).not.toBe(first.round);
  });

  test.each([
    [{ after: 'nope' }, 'no take named "nope". It has "old" and "new"'],
    [{ after: 'new', before: 'NEW' }, 'cannot be compared with itself'],
    [{ after: 'new', critics: 0 }, 'from 1 to 1000 critics'],
    [{ after: 'new', critics: 1001 }, 'from 1 to 1000 critics'],
  ])('%j is refused and leaves no round', async (request, message) => {
    const lot = await smallLot();
    await expect(openRound(lot, request)).rejects.toThrow(message);
    expect(existsSync(join(lot.path, 'rounds'))).toBe(false);
  });
});

describe('the entry', () => {
  test('cites the verdict by the hash of the bytes that were sent, which are kept read-only', async () => {
    const lot = await smallLot();
    const round = await openRound(lot, { after: 'new', trainEligible: true });
    const { verdict, bytes } = await answer(lot, round, 0, { gap: 'The left foot', protect: 'The head' });
    const { entry, headline } = await closeRound(lot, round.round);

    const path = join(lot.path, 'reviews', `${verdict}.json`);
    expect(readFileSync(path)).toEqual(bytes);
    expect(statSync(path).mode & 0o222).toBe(0);
    expect(headline).toBe('New take preferred, 1 to 0');
    expect(entry.decision).toMatchObject({ status: 'accepted', reasons: [], train_eligible: true });
    expect(entry.input).toMatchObject({
      revision: 'new',
      parent: null,
      claims: ['motion', 'drawing'],
      source: { interval: { start: 0, end: 12, unit: 'frames' } },
      critic: { gap: 'The left foot', protected_strengths: ['The head'], independent: true },
    });
    expect(entry.input.evidence_refs).toContain(`reviews/${verdict}.json#sha256=${sha256(bytes)}`);
    expect(await checkLot(lot)).toEqual({ ok: true, problems: [], unknown_signers: [] });
  });

  test('says which take a critic meant by A, since the same words can be about either', async () => {
    const lot = await smallLot();
    const round = await openRound(lot, { after: 'new', critics: 2 });
    for (const seat of [0, 1]) await answer(lot, round, seat, { gap: 'It pops in A', protect: 'The head' });
    const { gap, protected_strengths } = (await closeRound(lot, round.round)).entry.input.critic;
    expect([gap.split('\n').sort(), protected_strengths]).toEqual([
      ['It pops in A [A was the new take]', 'It pops in A [B was the new take]'],
      ['The head'],
    ]);
  });

  test.each([
    ['a is stiff', true],
    ['the feet slide in a', true],
    ["a's head pops", true],
    ['The left one floats', true],
    ['Add a breakdown for the left foot', false],
  ])('knows whether "%s" needs that key', (remark, isKeyed) => {
    expect(withSideKey(remark, 'B')).toBe(isKeyed ? `${remark} [B was the new take]` : remark);
  });

  test('says so too on the card of a lot whose round was cancelled', async () => {
    const lot = await smallLot();
    const round = await openRound(lot, { after: 'new' });
    await answer(lot, round, 0, { gap: 'It pops in A' });
    const [{ receipt }] = (await cancelRound(lot, round.round)).verdicts;
    const { lots } = await sweatboxJson(['lot', 'list', lot.path]);
    expect(lots[0].gap).toBe(`It pops in A [${receipt.after_side} was the new take]`);
  });

  test.each([
    ['the author', [{ name: ' the  ANIMATOR' }], 'milestone_needs_review', 'independent_critic_required'],
    ['a lost event', [{ after: { event: 'no' } }], 'rejected', 'source_event_preserved=false'],
    ['a lost character', [{ after: { identity: 'no' } }], 'rejected', 'drawing_identity_preserved=false'],
    [
      'a vote for the old take',
      [{ prefers: 'before' }],
      'milestone_needs_review',
      'primary_quality_bar_not_met',
    ],
    ['half the seats empty', [{}, null], 'milestone_needs_review', 'source_event_preserved=unknown'],
  ])('%s', async (_, opinions, status, reason) => {
    const results = await judge(await smallLot(), {}, ...opinions);
    expect(results.status).toBe(status);
    expect(results.reasons.find((each) => each.reason === reason).text).not.toBe(reason);
  });

  test('with no source or no old take, the round warns and the entry invents neither', async () => {
    const results = await judge(await smallLot({ source: false }), { after: 'old' }, {});
    expect(results.warnings).toEqual([
      expect.stringContaining('no footage'),
      expect.stringContaining('no old take'),
    ]);
    expect(results.status).toBe('milestone_needs_review');
    expect(results.entry.input).toMatchObject({
      before_refs: ['none:first-take'],
      source: { identity: 'none:walk' },
      source_event_preserved: 'unknown',
      critic: { scope: ['drawing'] },
    });
  });

  test('a second round names its revision by the round, and an overturned take is no longer accepted', async () => {
    const lot = await smallLot();
    await judge(lot, {}, {});
    expect((await viewOf(lot)).cut).toMatchObject({ take: 'new', state: 'accepted' });
    const again = await judge(lot, {}, { after: { event: 'no' } });
    expect(again.entry.input).toMatchObject({ revision: `new@${again.round}`, parent: 'new' });
    expect((await viewOf(lot)).cut.state).toBe('in_progress');

    const { third } = await movies();
    await addTake(lot, { name: 'unjudged', media: third, parent: 'new' });
    await addTake(lot, {
      name: 'last',
      media: third,
      parent: 'unjudged',
      cost: { value: 5, unit: 'minutes' },
    });
    const last = await judge(lot, { after: 'last', before: 'new' }, {});
    expect(last.entry.input).toMatchObject({
      parent: `new@${again.round}`,
      runtime_cost: { unit: 'minutes' },
    });
  });

  test("a model's verdict is marked as one", async () => {
    const { entry } = await judge(await smallLot(), {}, { kind: 'model' });
    expect(entry.input.critic.scope).toContain('model_critic');
  });
});

describe('ending', () => {
  test('closing twice, even at once, records one entry', async () => {
    const lot = await smallLot();
    const round = await openRound(lot, { after: 'new' });
    await answer(lot, round);
    const [first, second] = await Promise.all([1, 2].map(() => closeRound(lot, round.round)));
    expect(second).toEqual(first);
    expect((await viewOf(lot)).ledger).toHaveLength(1);
    await expect(cancelRound(lot, round.round)).rejects.toThrow('already closed');
  });

  test('a round with no verdict is cancelled', async () => {
    expect(await judge(await smallLot(), {}, null)).toMatchObject({ state: 'cancelled', entry: null });
  });

  test('cancelling keeps the verdicts with receipts, and records nothing', async () => {
    const lot = await smallLot();
    const round = await openRound(lot, { after: 'new' });
    const { verdict } = await answer(lot, round);
    expect(await cancelRound(lot, round.round)).toMatchObject({ state: 'cancelled', entry: null });
    expect(readdirSync(join(lot.path, 'reviews'))).toEqual([
      '.gitattributes',
      `${verdict}.json`,
      `${verdict}.receipt.json`,
    ]);
    await expect(closeRound(lot, round.round)).rejects.toThrow('already cancelled');
  });

  test('only the machine that opened a round can seat critics or close it', async () => {
    const lot = await smallLot();
    const round = await openRound(lot, { after: 'new' });
    await answer(lot, round);
    vi.stubEnv('SWEATBOX_HOME', scratch());
    try {
      expect(await roundStatus(lot, round.round)).toMatchObject({
        sealed_here: false,
        seats: [{ link: null }],
      });
      await expect(closeRound(lot, round.round)).rejects.toThrow('another machine');
    } finally {
      vi.unstubAllEnvs();
    }
    expect((await closeRound(lot, round.round)).status).toBe('accepted');
  });
});
