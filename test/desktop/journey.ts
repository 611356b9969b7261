// The main job, for whichever window or browser shows a studio on an empty folder.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { approve, button, closeRound, handOver, pick, send, submit, watch } from '../studio/pages.ts';
import { movies } from '../support/movies.ts';
import { sealedSide } from '../support/verdicts.ts';

export async function judgeBlind(page, home) {
  const media = await movies();
  await button(page, 'Compare two takes').first().click();
  await pick(page, 'Old take', 'File', media.old);
  await pick(page, 'New take', 'File', media.new);
  await pick(page, 'Footage', 'File', media.source);
  await submit(page, 'Open a blind round');

  await watch(await handOver(page), 'Critic 1');
  const [round] = readdirSync(join(home, 'rounds'));
  await approve(page, sealedSide(home, round));
  await send(page);
  await closeRound(page);
  await expect(page.getByRole('heading', { name: 'New take preferred, 1 to 0' })).toBeVisible();
}
