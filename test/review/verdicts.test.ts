import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { lotOfRoundIn } from '../../src/main/catalog/find-lots.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import { showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { Workspace } from '../../src/main/server/workspace.ts';
import { sweatbox } from '../support/cli.ts';
import { answer, bytesFor, letViewingPass, seatOf, smallLot } from '../support/lots.ts';

let lot;
let round;
let seat;

beforeEach(async () => {
  lot = await smallLot();
  round = await openRound(lot, { after: 'new' });
  seat = await seatOf(lot, round);
});

const stored = () => readdirSync(join(lot.path, 'reviews')).filter((name) => name.endsWith('.json'));
const faultOf = (bytes) => takeVerdict(seat, bytes).catch((error) => error.fault ?? error);

async function watch() {
  await showStrip(seat);
  letViewingPass(seat.round);
}

test('a log of a whole viewing is not believed until there has been time for one', async () => {
  letViewingPass(seat.round);
  expect(await faultOf(bytesFor(seat))).toBe('not_watched');
  await showStrip(seat);
  await expect(takeVerdict(seat, bytesFor(seat))).rejects.toMatchObject({
    fault: 'not_watched',
    message: expect.stringContaining('too soon'),
  });
  expect(stored()).toEqual([]);
  letViewingPass(seat.round);
  expect(await takeVerdict(seat, bytesFor(seat))).toMatchObject({ verdict: `${round.round}-s1-v1` });
});

test.each([
  ['a picture never shown', undefined],
  ['a frame never reached', { frames_covered: 11, frames_shown: 500, frames_dropped: 0 }],
  ['one pass, but under three seconds', { frames_covered: 12, frames_shown: 71, frames_dropped: 0 }],
])('%s is no whole viewing', async (_, log) => {
  await watch();
  const { watch: whole } = JSON.parse(bytesFor(seat));
  for (const role of ['A', 'B', 'source']) {
    expect(await faultOf(bytesFor(seat, { watch: { ...whole, [role]: log } }))).toBe('not_watched');
  }
  expect(stored()).toEqual([]);
});

test.each([
  ['another seat', { seat: 's2' }],
  ['no preference', { preference: null }],
  ['a side left out', { sides: { A: { ready: 'yes', event: 'yes', identity: 'yes' } } }],
  ['a question left out', { after: { event: undefined } }],
  ['an invisible name', { name: '\u200b' }],
  ['an unknown field', { score: 5 }],
  ['a correction of nothing', { corrects: 'r1-s1-v1' }],
])('%s is refused', async (_, opinion) => {
  await watch();
  expect(await faultOf(bytesFor(seat, opinion))).toBe('bad_verdict');
  expect(stored()).toEqual([]);
});

test('a byte-order mark is understood, and kept', async () => {
  await watch();
  const bytes = Buffer.concat([Buffer.from('\ufeff'), bytesFor(seat, { name: '批評家' })]);
  const { verdict } = await takeVerdict(seat, bytes);
  expect(readFileSync(join(lot.path, 'reviews', `${verdict}.json`))).toEqual(bytes);
  expect((await closeRound(lot, round.round)).verdicts[0].verdict.critic.name).toBe('批評家');
});

test('sending twice stores once, and other answers must name what they correct', async () => {
  await watch();
  const [first, second] = await Promise.all([1, 2].map(() => takeVerdict(seat, bytesFor(seat))));
  expect(second).toEqual(first);
  expect(await faultOf(bytesFor(seat, { prefers: 'before' }))).toBe('already_answered');
  expect(stored()).toHaveLength(1);

  await takeVerdict(seat, bytesFor(seat, { prefers: 'before', corrects: first.verdict }));
  const { verdicts, votes } = await closeRound(lot, round.round);
  expect(verdicts.map(({ counted }) => counted)).toEqual([false, true]);
  expect(votes).toEqual({ after: 0, before: 1, same: 0 });
});

test("a correction under another name is refused, so it cannot shed an author's", async () => {
  const { verdict } = await answer(lot, round, 0, { name: 'The Animator' });
  expect(await faultOf(bytesFor(seat, { name: 'Someone else', corrects: verdict }))).toBe('name_taken');
  expect((await closeRound(lot, round.round)).entry.input.critic.independent).toBe(false);
});

test('a name that has answered is refused in another seat, and both count once it is fuller', async () => {
  const pair = await openRound(lot, { after: 'new', critics: 2 });
  await answer(lot, pair, 0, { name: 'Sam' });
  await expect(answer(lot, pair, 1, { name: 'sam' })).rejects.toThrow('Give a fuller name');
  await answer(lot, pair, 1, { name: 'Sam Two' });
  expect((await closeRound(lot, pair.round)).votes.after).toBe(2);
});

test('with copies of a lot in the folder, verdicts go to the original, and each copy says what it is', async () => {
  const copies = ['a copy', 'walk copy'].map((name) => join(dirname(lot.path), name));
  for (const copy of copies) cpSync(lot.path, copy, { recursive: true });
  const lotOfRound = await lotOfRoundIn(dirname(lot.path));
  const workspace = await Workspace.open(dirname(lot.path));
  onTestFinished(() => workspace.close());
  const found = async () => [
    (await lotOfRound(round.round)).path,
    (await workspace.lotOfRound(round.round)).path,
  ];
  expect(await found()).toEqual([lot.path, lot.path]);
  const copy = await openLot(copies[1]);
  expect((await roundStatus(copy, round.round)).warnings.at(-1)).toContain(`a copy of ${lot.path}`);
  expect((await sweatbox(['review', 'status', copy.path])).stderr).toContain(`a copy of ${lot.path}`);
  expect((await roundStatus(lot, round.round)).warnings).toEqual(round.warnings);

  // As when the copy alone is served.
  await answer(copy, round);
  expect((await roundStatus(lot, round.round)).seats[0].answered).toBe(true);
  for (const end of [closeRound, cancelRound])
    await expect(end(copy, round.round)).rejects.toThrow(`a copy of ${lot.path}`);

  // As when the original is on a disk that is not plugged in.
  renameSync(lot.path, `${lot.path}.away`);
  await cancelRound(copy, round.round);
  renameSync(`${lot.path}.away`, lot.path);
  expect(await found()).toEqual([copy.path, copy.path]);
  expect((await closeRound(lot, round.round)).votes.after).toBe(1);
});

test('a closed round takes no verdict', async () => {
  const { verdict } = await answer(lot, round);
  await closeRound(lot, round.round);
  expect(await faultOf(bytesFor(seat, { corrects: verdict }))).toBe('round_over');
});

test('a verdict edited before closing stops the close, and one deleted is put back', async () => {
  const { verdict, bytes } = await answer(lot, round, 0, { after: { event: 'no' } });
  const path = join(lot.path, 'reviews', `${verdict}.json`);
  rmSync(path);
  writeFileSync(path, bytesFor(seat));
  await expect(closeRound(lot, round.round)).rejects.toThrow('is not what the critic sent');
  rmSync(path);
  expect((await closeRound(lot, round.round)).status).toBe('rejected');
  expect(readFileSync(path)).toEqual(bytes);
});
