// What a promoted candidate does to real takes and rounds.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { describeResults } from '../../src/main/cli/review/text.ts';
import { describeTests } from '../../src/main/cli/test.ts';
import { recordEntry } from '../../src/main/ledger/record.ts';
import { cite } from '../../src/main/lots/citation.ts';
import { readPolicy } from '../../src/main/lots/policy.ts';
import { findTake } from '../../src/main/lots/takes/takes.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { takeTests } from '../../src/main/measure/standing.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { allRoundStatuses, roundStatus } from '../../src/main/rounds/status.ts';
import { input } from '../ledger/fixtures.ts';
import { answer } from '../support/lots.ts';
import { moveAlong, result, slidingTwice } from './history.ts';
import { walkLot } from './walk-lot.ts';

let folder;
let lot;

beforeAll(async () => {
  folder = await slidingTwice();
  lot = await walkLot(folder);
});

const setPolicy = (policy) => writeFileSync(join(folder, 'sweatbox.json'), JSON.stringify(policy));

test('a gate keeps a failing take from the critics, and is a hard constraint on the others', async () => {
  await moveAlong(folder, 'gate_m4');
  await expect(openRound(lot, { after: 'sliding' })).rejects.toThrow(
    'fails a test that must pass first. M4 (Feet do not slide): ',
  );
  expect(await allRoundStatuses(lot)).toEqual([]);
  const round = await openRound(lot, { after: 'planted' });
  await answer(lot, round);
  const { entry } = await closeRound(lot, round.round);
  expect(entry.input.measured_tests).toContainEqual(expect.objectContaining(result('M4', 'pass', true)));
});

test("advice shows with its examples in the tests and a round's results, only where its fault is @long", async () => {
  setPolicy({});
  await moveAlong(folder, 'skill_m4');
  await moveAlong(folder, 'skill_not-ready');
  const printed = async (take) => {
    await measureTake(lot, take, { only: ['M4'], reuse: true });
    return describeTests({ ...(await takeTests(lot, take)), path: lot.path }, false).join('\n');
  };
  expect(await printed('sliding')).toMatch(
    /Advice: .*try retiming.*2 of 2 tries.*\n.*hop, from "v1" to "v2": Held the hop down/,
  );
  expect(await printed('planted')).not.toContain('Advice');
  const round = await openRound(lot, { after: 'planted' });
  await answer(lot, round, 0, { after: { ready: 'no' } });
  const results = await closeRound(lot, round.round);
  expect(results.advice.map(({ fault }) => fault)).toEqual(['not_ready']);
  expect(describeResults(results).join('\n')).toContain('Held the trot down.');
});

test('a required step keeps a round open until it is taken', async () => {
  setPolicy({});
  await moveAlong(folder, 'step_independent');
  const round = await openRound(lot, { after: 'planted', critics: 2 });
  await answer(lot, round, 0, { name: 'The Animator' });
  await expect(closeRound(lot, round.round)).rejects.toThrow('Wait for 1 more independent critic.');
  expect((await roundStatus(lot, round.round)).state).toBe('open');
  await answer(lot, round, 1);
  const { entry, warnings } = await closeRound(lot, round.round, { waive: 'Not needed' });
  expect(entry.input.critic.independent).toBe(true);
  expect(warnings.join()).not.toContain('Not needed');
});

test('a round that cannot take a step says so as it opens, and can be waived or cancelled', async () => {
  setPolicy({ required_steps: ['Compared_Playback', 'reported:lip_sync', 'drawing_identity'] });
  const request = { after: 'planted', before: null };
  const [waived, cancelled] = [
    await openRound(lot, request),
    await openRound(lot, { ...request, critics: 2 }),
  ];
  expect(waived.warnings.join()).toContain('Closing it will take a waiver');
  // Were an unsure answer to hold a round open, that would give the sealed answer away.
  await answer(lot, waived, 0, { after: { identity: 'unsure' } });
  await answer(lot, cancelled);
  await expect(closeRound(lot, waived.round, { waive: ' ' })).rejects.toThrow(
    /shows no old take.*"lip_sync"\. Run the tool[^\n]*\nIt is still open/s,
  );
  const { status, warnings } = await closeRound(lot, waived.round, { waive: 'A first pass' });
  expect(status).not.toBe('accepted');
  expect(warnings.at(-1)).toMatch(/^Closed without playback .* "lip_sync"\. The reason given: A first pass$/);
  await expect(closeRound(lot, cancelled.round)).rejects.toThrow('same character. Wait for 1 more');
  expect((await cancelRound(lot, cancelled.round)).state).toBe('cancelled');
});

test('a test that cannot run cautions at a gate, and holds a round open as a step @long', async () => {
  writeFileSync(join(lot.path, 'item.json'), JSON.stringify({ ...lot.item, category: 'walker' }));
  const named = { ...lot, item: { ...lot.item, category: 'walker' } };
  setPolicy({ gates: ['M1'], required_steps: ['m1'] });
  const round = await openRound(named, { after: 'planted' });
  expect(round.warnings.join()).toContain('The gate M1 (Keys read as the subject) was not run');
  await answer(named, round);
  await expect(closeRound(named, round.round)).rejects.toThrow('It needs a result for M1');
});

test("another tool's test gates by what the ledger last said of the take, and a misspelt name is refused", async () => {
  setPolicy({ gates: ['reported:lip_sync'] });
  const after_refs = [cite(await findTake(lot, 'planted'))];
  const report = (status) =>
    recordEntry(
      join(lot.path, 'ledger.jsonl'),
      input(status, { after_refs, measured_tests: [result('Lip_Sync', status)] }),
    );
  await report('fail');
  await expect(openRound(lot, { after: 'planted' })).rejects.toThrow(
    '"lip_sync": the ledger reports a failure',
  );
  await report('pass');
  expect((await openRound(lot, { after: 'planted' })).state).toBe('open');
  setPolicy({ gates: ['M44'] });
  await expect(readPolicy(lot)).rejects.toThrow('"M44" cannot be in gates');
});
