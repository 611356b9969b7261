import { expect, test } from 'vitest';
import { describeChecks } from '../../src/common/review/panel.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { readRound } from '../../src/main/rounds/records.ts';
import { briefFor, openSeat, showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { answer, bytesFor, letViewingPass, seatOf, smallLot } from '../support/lots.ts';
import { ffmpeg, readNumber } from '../support/numbered.ts';

/** The number on each take's panel, as the seat's strip opens. */
async function firstNumbers(seat) {
  const { panels } = (await briefFor(seat)).strip;
  const data = await ffmpeg([
    '-i',
    await showStrip(seat),
    ...'-frames:v 1 -pix_fmt rgba -f rawvideo -'.split(' '),
  ]);
  const image = { data, width: panels.at(-1).x + panels.at(-1).width };
  return Object.fromEntries(panels.map((panel) => [panel.role, readNumber(image, panel).number]));
}

test('a catch trial shows a take against its reversed twin, and names who preferred the cheat', async () => {
  const lot = await smallLot();
  const request = { after: 'new', critics: 2, catchTrials: 'reversed-event' };
  const status = await openRound(lot, request);
  expect((await openRound(lot, request)).round).toBe(status.round);
  const round = (await readRound(lot, status.round)).record.catch_round;

  for (const [index, prefers] of ['after', 'before'].entries()) {
    const seat = await openSeat({ round, seat: `s${index + 1}` }, async () => lot);
    const real = await seatOf(lot, status, index);
    expect({ ...(await briefFor(seat)), round: status.round }).toEqual(await briefFor(real));
    const [own, twin] = seat.sealed.after_side === 'A' ? 'AB' : 'BA';
    expect(await firstNumbers(seat)).toMatchObject({ [own]: 0, [twin]: 11 });
    letViewingPass(seat.round);
    await takeVerdict(seat, bytesFor(seat, { name: `Critic ${index + 1}`, prefers }));
    await answer(lot, status, index);
  }

  const { verdicts, panel, status: decision } = await closeRound(lot, status.round);
  expect(verdicts.map(({ catch_trial }) => catch_trial.guessed)).toEqual([false, true]);
  expect(Object.fromEntries(describeChecks(panel))['Catch trial']).toMatch(
    /backwards, 1 of 2 preferred the cheat/,
  );
  expect(decision).toBe('accepted');
  expect((await checkLot(lot)).problems).toEqual([]);
});

test('asking for another twin opens another round @long', async () => {
  const lot = await smallLot();
  const open = async (catchTrials) => (await openRound(lot, { after: 'new', catchTrials })).round;
  expect(new Set([await open(true), await open('frozen'), await open('reversed-event')]).size).toBe(3);
});
