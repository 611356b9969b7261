// Each folder in test/fixtures was written by the release of that name, and must open in every later one.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { openLot } from '../../src/main/lots/lot.ts';
import { closeRound } from '../../src/main/review/closing/close.ts';
import { roundResults } from '../../src/main/review/outcome/results.ts';
import { answer, viewOf } from '../support/lots.ts';
import { scratch } from '../support/scratch.ts';

const fixtures = join(import.meta.dirname, '../fixtures');
const releases = readdirSync(fixtures).filter((name) => /^\d/.test(name));

test.each(releases)('a lot from %s opens whole, and its open round can be finished', async (release) => {
  const folder = scratch();
  cpSync(join(fixtures, release, 'lot'), folder, { recursive: true });
  cpSync(join(fixtures, release, 'home'), process.env.SWEATBOX_HOME, { recursive: true });
  const lot = await openLot(folder);

  const { takes, rounds, problems } = await viewOf(lot);
  expect(problems).toEqual([]);
  expect(takes.map(({ name }) => name).sort()).toEqual(['new', 'old', 'third']);
  const [closed, open] = ['closed', 'open'].map((state) => rounds.find((round) => round.state === state));
  expect(await roundResults(lot, closed.round)).toMatchObject({
    status: 'accepted',
    headline: 'New take preferred, 2 to 0',
    verdicts: [{ verdict: { gap: 'The last frame pops.' }, trust: 'unknown_signer' }, { counted: true }],
  });

  await answer(lot, open, 1);
  expect(await closeRound(lot, open.round)).toMatchObject({ status: 'accepted', votes: { after: 2 } });
  expect((await checkLot(lot)).problems).toEqual([]);

  const results = readFileSync(join(folder, 'rounds', `${open.round}.tests.json`), 'utf8');
  expect(results).toMatch(/Frame 0 of takes\W+third/);
  expect(results).not.toContain(folder);
});
