import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { lastDecision } from '../../src/common/lot.ts';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { saveKeys } from '../../src/main/lots/takes/annotations.ts';
import { verdictsPart } from '../../src/main/measure/parts/records.ts';
import {
  sameCharacter as identity,
  keysTell,
  replayed,
  storyReads,
} from '../../src/main/measure/tests/critics.ts';
import { gradeByHand } from '../../src/main/results/grade-by-hand.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import { invite, revoke } from '../../src/main/seats/invitations.ts';
import { briefFor, showCloseUp, showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { numbersIn, repeated } from '../media/strips.ts';
import { DOODLE, KEYS, keyedLot, saying } from '../support/kinds.ts';
import { answer, bytesFor, letViewingPass, seatOf, viewOf } from '../support/lots.ts';
import { upTo } from '../support/numbered.ts';

// Closing would measure the take, which is slow and has its own tests.
vi.mock('../../src/main/measure/measure.ts', async (original) => ({
  ...(await original()),
  measureTake: async () =>
    ['G1', 'G2', 'G3'].map((id) => ({
      id,
      status: 'not_applicable',
      value: null,
      unit: '',
      summary: '',
      worst_frame: null,
      details: {},
      inputs: {},
    })),
}));

const STORY = { kind: 'story', expected: { action: 'walk', animals: 'camel/dromedary, giraffe' } };

async function judge(lot, request, ...opinions) {
  const round = await openRound(lot, { after: 'old', critics: opinions.length, ...request });
  for (const [seat, opinion] of opinions.entries()) await answer(lot, round, seat, opinion);
  return closeRound(lot, round.round);
}

const finding = async (method, lot, name = 'old') =>
  method({ verdicts: await verdictsPart.supply({ lot, known: { name } }) });

const roundFiles = ({ path }) =>
  readdirSync(join(path, 'rounds'))
    .map((name) => readFileSync(join(path, 'rounds', name), 'utf8'))
    .join();

test.each([
  ['keys', repeated(KEYS, [3, 4, 3]), null],
  ['story', upTo(12), null],
  ['identity', KEYS, DOODLE],
  ['replay', upTo(12), null],
])('a %s round on a first take sends only the frames that it needs', async (kind, frames, doodle) => {
  const lot = await keyedLot();
  const round = await openRound(lot, { after: 'old', kind, sound: true });
  await saveKeys(lot, 'old', [0]);
  const seat = await seatOf(lot, round);
  const brief = await briefFor(seat);
  expect(await numbersIn({ ...brief.strip, path: await showStrip(seat) })).toEqual([frames]);
  const closeUp = await showCloseUp(seat, 1, new AbortController().signal);
  expect(closeUp !== null).toBe(['keys', 'story'].includes(kind));
  expect(brief).toMatchObject({ doodle, strip: { fps: '24/1', hasSound: false } });
  expect(JSON.stringify(brief)).not.toMatch(/camel|walk|old|Author/);
  expect(round.seats).toHaveLength(kind === 'replay' ? 3 : 1);
});

test('a take with no keys, or a lot with no doodle, is refused with what to do', async () => {
  const lot = await keyedLot();
  await expect(openRound(lot, { after: 'new', kind: 'keys' })).rejects.toThrow('Mark them on');
  rmSync(join(lot.path, 'design.json'));
  await expect(openRound(lot, { after: 'old', kind: 'identity' })).rejects.toThrow('has no doodle');
});

test('a story is marked against a list that was sealed, and a person has the last word', async () => {
  const lot = await keyedLot();
  const request = { after: 'old', critics: 3, ...STORY };
  const status = await openRound(lot, request);
  const { round } = status;
  expect((await openRound(lot, request)).round).toBe(round);
  expect((await openRound(lot, { ...request, expected: { action: 'run' } })).round).not.toBe(round);
  expect(roundFiles(lot)).not.toMatch(/walk|giraffe/);
  const said = ['Camels and a giraffe', 'giraffe, and not a camel', 'a llama'];
  for (const [seat, animals] of said.entries())
    await answer(lot, status, seat, saying({ action: 'Walking', animals }));
  const again = saying({ action: 'walk', animals: 'camel, giraffe' }, { corrects: `${round}-s3-v1` });
  await expect(answer(lot, status, 2, again)).rejects.toThrow('a first impression stands');
  await expect(gradeByHand(lot, round, { confirm: true })).rejects.toThrow('still open');

  expect(await closeRound(lot, round)).toMatchObject({
    state: 'closed',
    entry: null,
    headline: '1 of 3 fresh critics named the action and every animal; 1 not marked yet',
  });
  expect(await finding(storyReads, lot)).toMatchObject({
    status: 'not_run',
    summary: expect.stringContaining('must mark'),
  });
  const marks = ['dromedary', 'Giraffe'].map((item) => ({ seat: 's2', item, outcome: 'named' }));
  await gradeByHand(lot, round, { by: 'Teacher', marks });
  const { marking } = await gradeByHand(lot, round, { by: 'Teacher', marks });
  expect(marking.sheets.map(({ by }) => by.name)).toEqual(['Sweatbox', 'Teacher']);
  expect(await finding(storyReads, lot)).toMatchObject({ status: 'pass', details: { votes: 2 } });
  await gradeByHand(lot, round, {
    by: 'Author A',
    marks: [{ seat: 's1', item: 'action', outcome: 'missed' }],
  });
  expect((await finding(storyReads, lot)).status).toBe('fail');
  expect((await finding(keysTell, lot)).status).toBe('not_run');
  expect((await viewOf(lot)).verdicts[0].findings[0]).toEqual({ question: 'Named the action', answer: 'no' });

  for (const [file, from, to] of [
    [marking.sheets[1].file, 'Teacher', 'Critic 1'],
    [`rounds/${round}.reveal.json`, 'dromedary', 'llama'],
  ]) {
    const path = join(lot.path, file);
    const text = readFileSync(path, 'utf8');
    rmSync(path);
    writeFileSync(path, text.replace(from, to));
    expect((await checkLot(lot)).problems).toMatchObject([{ file }]);
    writeFileSync(path, text);
  }
  expect((await checkLot(lot)).ok).toBe(true);
});

test('only fresh critics count, and the results say why the others were not', async () => {
  const lot = await keyedLot();
  const first = await openRound(lot, { after: 'old', critics: 4, ...STORY });
  await answer(lot, first, 0, saying({ action: 'walk', animals: 'camel' }));
  await revoke((await invite([{ round: first.round, seat: 's2' }], { via: 'packet', name: 'Critic 2' })).id);
  await invite([{ round: first.round, seat: 's2' }], { via: 'link', name: 'Critic 3' });

  const names = ['CRITIC  1', 'Critic 2', 'Critic 3', 'Author B'];
  const { verdicts, headline } = await judge(
    lot,
    { kind: 'keys', expected: { action: 'walk' } },
    ...names.map((name) => saying({ action: 'walk' }, { name })),
  );
  expect(verdicts.map(({ counted, receipt }) => [counted, ...receipt.freshness_reasons])).toEqual([
    [false, 'gave_a_verdict'],
    [false, 'was_invited'],
    [true, 'no_record_of_a_showing'],
    [false, 'made_a_take'],
  ]);
  expect(verdicts[0].caution).toBe(
    `Not fresh, so not counted: the critic had already reviewed this lot (${first.round}).`,
  );
  expect(headline).toBe('1 of 1 fresh critic named the action');
  expect((await finding(keysTell, lot)).summary).toContain('and needed 3');
  // What they saw afterwards does not spoil what they had said.
  expect((await closeRound(lot, first.round)).verdicts[0].receipt.fresh).toBe(true);
});

test.each([
  [[true, true, false], 'pass'],
  [[true, false, false], 'fail'],
])('critics who all say yes, and replay %j, %s J5', async (choices, status) => {
  const lot = await keyedLot();
  const round = await openRound(lot, { after: 'old', kind: 'replay' });
  for (const [index, did] of choices.entries()) {
    const seat = await seatOf(lot, round, index);
    const bytes = bytesFor(
      seat,
      saying({ again: 'yes', why: 'The ears' }, { name: `Critic ${index}`, replayed: did }),
    );
    await showStrip(seat);
    letViewingPass(seat.round);
    if (did) await expect(takeVerdict(seat, bytes)).rejects.toMatchObject({ fault: 'not_watched' });
    letViewingPass(seat.round);
    await takeVerdict(seat, bytes);
  }
  const { verdicts } = await closeRound(lot, round.round);
  expect((await finding(replayed, lot)).status).toBe(status);

  rmSync(join(lot.path, 'reviews', `${verdicts[2].id}.receipt.json`));
  expect((await roundStatus(lot, round.round)).state).toBe('closing');
  expect((await closeRound(lot, round.round)).state).toBe('closed');
});

test('an identity round claims drawing alone, and never displaces the take in the cut', async () => {
  const lot = await keyedLot();
  const alone = await judge(lot, { kind: 'identity' }, {});
  expect(alone.entry.decision.reasons).toEqual(['source_event_preserved=unknown']);
  expect(alone.warnings.join()).toContain('its entry will need review');
  expect((await finding(identity, lot)).summary).toBe(
    '1 of 1 seat found it the same character as the doodle.',
  );

  await judge(lot, { after: 'old', before: 'new' }, {});
  const { entry: motion } = await judge(lot, { after: 'new' }, {});
  const { entry } = await judge(lot, { kind: 'identity' }, { name: 'Critic 2' });
  expect(entry).toMatchObject({
    decision: { status: 'accepted' },
    input: { claims: ['drawing'], source: motion.input.source, critic: { scope: ['drawing', 'key_stills'] } },
  });
  expect((await judge(lot, { kind: 'identity' }, {})).entry.decision.reasons).toEqual([
    'independent_critic_required',
  ]);
  const view = await viewOf(lot);
  expect([view.cut.take, view.cut.state, lastDecision(view).id]).toEqual(['new', 'accepted', motion.id]);
});

test("a round's own questions are asked of each side, checked, and unblinded", async () => {
  const lot = await keyedLot();
  const questions = [
    { text: 'Does a foot slide?', type: 'yes_no' },
    { text: 'Which is heavier?', type: 'choice', options: ['a', 'b', 'Neither'] },
    { text: 'Anything else?' },
  ];
  const round = await openRound(lot, { after: 'new', critics: 2, questions });
  await expect(answer(lot, round, 0, { answers: { q1: 'no', q2: 'A' } })).rejects.toThrow(
    'under each of A and B',
  );
  for (const seat of [0, 1]) {
    const side = (await seatOf(lot, round, seat)).sealed.after_side;
    await answer(lot, round, seat, {
      answers: { q1: { A: 'yes', B: 'yes', [side]: 'no' }, q2: side, q3: 'The tail' },
    });
  }
  const { answer_counts, verdicts } = await closeRound(lot, round.round);
  expect(answer_counts.map(({ options }) => options.slice(0, 2))).toEqual([
    [
      { answer: 'Yes', count: 0, before: 2 },
      { answer: 'No', count: 2, before: 0 },
    ],
    [
      { answer: 'The new take', count: 2 },
      { answer: 'The old take', count: 0 },
    ],
  ]);
  expect(verdicts[0].replies.at(-1)).toMatchObject({ question: 'Anything else?', answer: 'The tail' });
});

test('a fourth round for the same gap brings a warning', async () => {
  const lot = await keyedLot();
  const warning = async (request) =>
    (await openRound(lot, { after: 'new', critics: 2, ...request })).warnings.find((each) =>
      each.includes('same gap'),
    );
  await judge(lot, { after: 'old' }, { gap: 'The left foot slides' });
  await judge(lot, { after: 'new', gap: 'sliding feet' }, {});
  await judge(lot, { after: 'new' }, { gap: 'The ears pop' });
  expect(await warning({ gap: 'foot slide' })).toBeUndefined();
  await judge(lot, { after: 'new' }, { gap: 'A foot is still sliding' });
  expect(await warning({})).toContain('round 4 for the same gap, "A foot is still sliding"');
  expect(await warning({ gap: 'The ears pop' })).toBeUndefined();
});
