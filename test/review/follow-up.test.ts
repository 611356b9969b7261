import { beforeAll, describe, expect, test, vi } from 'vitest';
import { describeOrigin } from '../../src/common/review/remarks.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { readHistory } from '../../src/main/lots/history.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { checklistOf, tickChecklist } from '../../src/main/notes/checklist.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { invite } from '../../src/main/seats/invitations.ts';
import { briefFor, openSeat, showStrip } from '../../src/main/seats/seats.ts';
import { trialsOf } from '../../src/main/seats/tokens.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { answer, bytesFor, letViewingPass, smallLot, viewOf } from '../support/lots.ts';
import { movies } from '../support/movies.ts';

const REQUEST = { after: 'new', critics: 40, catchTrials: true };
let lot;
let round;
let results;

const trialsAt = (seat) => trialsOf([{ round: round.round, seat }]);
const catchSeat = async (seat) =>
  openSeat(
    (await trialsAt(seat)).find((place) => place.round !== round.round),
    async () => lot,
  );

async function answerCatch(seatId, opinion) {
  const seat = await catchSeat(seatId);
  await showStrip(seat);
  letViewingPass(seat.round);
  return takeVerdict(seat, bytesFor(seat, opinion));
}

beforeAll(async () => {
  lot = await smallLot();
  round = await openRound(lot, REQUEST);
  await addTake(lot, { name: 'third', media: (await movies()).third, parent: 'new' });
});

describe('a catch trial', () => {
  test('shows one take twice, before or after the real pair, and its brief is like any other', async () => {
    const orders = await Promise.all(round.seats.map(({ id }) => trialsAt(id)));
    expect(new Set(orders.map(([first]) => first.round)).size).toBe(2);
    expect(await trialsAt('s1')).toEqual(orders[0]);

    const twin = await catchSeat('s1');
    expect(twin.round.before).toEqual(twin.round.after);
    const real = await openSeat({ round: round.round, seat: 's1' }, async () => lot);
    expect({ ...(await briefFor(twin)), round: round.round }).toEqual(await briefFor(real));
  });

  test('is no round of its own in the studio, nor opened twice, nor had without an old take', async () => {
    expect((await openRound(lot, REQUEST)).round).toBe(round.round);
    expect((await viewOf(lot)).rounds.map((each) => each.round)).toEqual([round.round]);
    await expect(openRound(lot, { ...REQUEST, before: null })).rejects.toThrow(/compares two takes/);
  });

  test('is not shown, with its answers, to whoever takes over the seat', async () => {
    await answerCatch('s2', { name: 'Critic who left', prefers: 'after' });
    const place = { round: round.round, seat: 's2' };
    expect(await trialsAt('s2')).toHaveLength(2);
    vi.setSystemTime(Date.now() + 1000);
    await invite([place], { via: 'link' });
    expect(await trialsAt('s2')).toEqual([place]);
  });

  test('names who guessed, and changes no vote', async () => {
    await answer(lot, round, 0, { gap: 'The foot slides.', repair: 'Plant it.', protect: 'The ears' });
    await answer(lot, round, 1, { protect: ' the  EARS ' });
    await answer(lot, round, 2, { prefers: 'before', repair: 'Slow the head.' });
    await answer(lot, round, 3, { name: 'The Animator', gap: 'None at all.' });
    await answerCatch('s1', { prefers: 'same' });
    await answerCatch('s3', { name: 'Critic 3', prefers: 'after' });
    expect((await checklistOf(lot, 'third')).items).toEqual([]);

    results = await closeRound(lot, round.round);
    expect(results.votes).toEqual({ after: 2, before: 1, same: 0 });
    expect(results.verdicts.map(({ catch_trial }) => catch_trial?.guessed)).toEqual([
      false,
      undefined,
      true,
      undefined,
    ]);
    expect(results.panel.catch_trials).toEqual({
      answered: 2,
      guessed: 1,
      votes_without_guessers: { after: 2, before: 0, same: 0 },
    });
  });

  test('ends with its round, and appends nothing', async () => {
    await expect(catchSeat('s5').then(showStrip)).rejects.toMatchObject({ fault: 'round_over' });
    expect((await readHistory(lot)).entries).toHaveLength(1);
    expect((await checkLot(lot)).problems).toEqual([]);
  });
});

describe('the checklist of the next take', () => {
  test('holds what counted critics said, once each, with the label that they knew the take by', async () => {
    const sides = results.verdicts.map(({ receipt }) => receipt.after_side);
    expect((await checklistOf(lot, 'third')).items).toMatchObject([
      { kind: 'gap', text: 'The foot slides.', repair: 'Plant it.', take: 'new', shown_as: sides[0] },
      { kind: 'gap', text: 'Slow the head.', repair: null, shown_as: sides[2] },
      { kind: 'protect', text: 'The ears', critics: 2 },
    ]);
    expect((await checklistOf(lot, 'new')).items).toEqual([]);
  });

  test('says which take was A only where a remark speaks of a side', async () => {
    const [item] = (await checklistOf(lot, 'third')).items;
    expect(describeOrigin(item)).toBe('Of "new"');
    expect(describeOrigin({ ...item, text: 'A pops', shown_as: 'B' })).toBe(
      '"new" was B, and the older take A',
    );
  });

  test('keeps a gap closed for later takes, but asks each about the strengths again', async () => {
    const ticks = async (take) => (await checklistOf(lot, take)).items.map(({ ticked }) => ticked);
    const ids = (await checklistOf(lot, 'third')).items.map(({ id }) => id);
    await tickChecklist(lot, 'third', { tick: ids });
    await tickChecklist(lot, 'third', { untick: [ids[1]] });
    await expect(tickChecklist(lot, 'third', { tick: [ids[1], 'foot'] })).rejects.toThrow('no item "foot"');
    await addTake(lot, { name: 'fourth', media: (await movies()).old, parent: 'third' });
    expect(await ticks('third')).toEqual([true, false, true]);
    expect(await ticks('fourth')).toEqual([true, false, false]);
  });
});
