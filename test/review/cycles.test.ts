// Two timings of a cycle, with no footage.
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { byRemedy } from '../../src/common/review/explain.ts';
import { createLot } from '../../src/main/lots/create-lot.ts';
import { addTake } from '../../src/main/lots/takes/add-take.ts';
import { cancelRound, closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { blindStrips } from '../../src/main/rounds/lineup.ts';
import { readRound } from '../../src/main/rounds/records.ts';
import { answer, viewOf } from '../support/lots.ts';
import { numberedMovie, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

afterEach(() => vi.unstubAllEnvs().useRealTimers());

async function roundOnCycles(lengths, request = {}) {
  const { lot } = await createLot(join(scratch(), 'run'), {});
  for (const [index, frames] of lengths.entries()) {
    const media = await numberedMovie(join(scratch(), 'take.mp4'), { frames, tag: index });
    await addTake(lot, { name: `v${index}`, media, cycle: true, author: 'Author A' });
  }
  const status = await openRound(lot, { before: 'v0', after: 'v1', ...request });
  return { lot, status, round: (await readRound(lot, status.round)).record };
}

test('critics see whole turns of both, unless the round was opened on a shorter strip', async () => {
  const { lot, status, round } = await roundOnCycles([4, 6], { catchTrials: true });
  const { exposures } = (await blindStrips(lot, round)).B;
  expect([exposures.A.ownFrames, exposures.B.ownFrames]).toEqual(
    [4, 6].map((turn) => upTo(12).map((frame) => frame % turn)),
  );
  expect(status.warnings.join()).not.toContain('jumps');
  expect([4, 6]).toContain((await readRound(lot, round.catch_round)).record.strip.frames);

  const openedEarlier = { ...round, strip: { ...round.strip, frames: 6 } };
  expect((await blindStrips(lot, openedEarlier)).A.frames).toBe(6);
});

test('turns that would take over 15 seconds bring a warning instead', async () => {
  const { status, round } = await roundOnCycles([19, 20]);
  expect(round.strip.frames).toBe(20);
  expect(status.warnings).toContainEqual(expect.stringContaining('The cycle of 19 frames jumps'));
});

test('the decision asks for footage, once, and not for critics to watch a source that is not there', async () => {
  const { lot, status } = await roundOnCycles([4, 4]);
  await answer(lot, status);
  const { reasons } = await closeRound(lot, status.round);
  expect(byRemedy(reasons).map(({ remedy }) => remedy)).toEqual([
    expect.stringMatching(/^The round had no footage/),
  ]);
  expect((await viewOf(lot)).ledger[0].reasons).toEqual(reasons);
});

test('cancelled on another machine, a round does not claim to have had no verdicts', async () => {
  const { lot, status } = await roundOnCycles([4, 4]);
  await answer(lot, status);
  vi.stubEnv('SWEATBOX_HOME', scratch());
  expect((await cancelRound(lot, status.round)).headline).toMatch(/^Its verdicts are kept/);
});
