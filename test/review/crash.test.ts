import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkLot } from '../../src/main/catalog/check-lot.ts';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { readHistory } from '../../src/main/lots/history.ts';
import { measureTake } from '../../src/main/measure/measure.ts';
import { closeRound } from '../../src/main/review/close.ts';
import { openRound } from '../../src/main/review/open.ts';
import { roundStatus } from '../../src/main/rounds/status.ts';
import { showStrip } from '../../src/main/seats/seats.ts';
import { takeVerdict } from '../../src/main/seats/verdicts.ts';
import { bytesFor, seatOf, smallLot } from '../support/lots.ts';
import { postTask, serveStudio } from '../support/studio.ts';

/** Sends a verdict and closes the round, and tells what the studio confirmed before it died. */
async function driveDyingStudio(step, lot, { round, seats }, body) {
  const env = { NODE_OPTIONS: `--import=${new URL('die-at-step.js', import.meta.url)}`, DIE_AT_STEP: step };
  const studio = await serveStudio(dirname(lot.path), env);
  const confirmed = { verdict: false, entry: false };
  try {
    confirmed.verdict = (await fetch(`${studio.origin}${seats[0].link}verdict`, { method: 'POST', body })).ok;
    confirmed.entry = 'result' in (await postTask(studio, `lots/${lotKey(lot.path)}/rounds/${round}/close`));
  } catch {
    // It died, as it was told to.
  }
  await studio.stop('SIGKILL');
  return confirmed;
}

test('killed at any step of taking a verdict or closing, the studio loses no verdict and doubles no entry @long', async () => {
  const statesLeft = new Set();
  for (let step = 1, survived = false; !survived; step++) {
    expect(step).toBeLessThan(100);
    const lot = await smallLot();
    // Measured here, where the workers are warm, so that each dying studio need not.
    await measureTake(lot, 'new');
    const status = await openRound(lot, { after: 'new' });
    const seat = await seatOf(lot, status);
    vi.setSystemTime(Date.now() - 60_000);
    await showStrip(seat);
    vi.useRealTimers();
    const bytes = bytesFor(seat);
    const path = join(lot.path, 'reviews', `${status.round}-s1-v1.json`);

    const confirmed = await driveDyingStudio(step, lot, status, bytes);
    const { state } = await roundStatus(lot, status.round);
    statesLeft.add(`${state}, ${existsSync(path) ? 'with' : 'without'} the verdict`);
    if (confirmed.entry) expect(state).toBe('closed');
    if (confirmed.verdict) expect(readFileSync(path)).toEqual(bytes);
    else await takeVerdict(seat, bytes);

    const { verdicts, status: decision } = await closeRound(lot, status.round);
    expect([verdicts.length, decision, (await readHistory(lot)).entries.length], `step ${step}`).toEqual([
      1,
      'accepted',
      1,
    ]);
    expect(readFileSync(path)).toEqual(bytes);
    expect((await checkLot(lot)).problems).toEqual([]);
    survived = confirmed.entry;
  }
  expect([...statesLeft]).toEqual([
    'open, without the verdict',
    'open, with the verdict',
    'closing, with the verdict',
    'closed, with the verdict',
  ]);
}, 300_000);
