// Candidates promoted in the studio, and what the studio then does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import {
  approve,
  button,
  expectAccessible,
  goTo,
  handOver,
  openRound,
  send,
  submit,
  test,
  watch,
} from '../studio/pages.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { moveAlong, slidingTwice } from './history.ts';
import { walkLot } from './walk-lot.ts';

let folder;
let studio;

test.beforeEach(async () => {
  process.env.SWEATBOX_HOME = scratch();
  folder = await slidingTwice();
  studio = await serveStudio(folder);
});
test.afterEach(() => studio.stop());

test('a candidate is replayed, reviewed and promoted from the Learn page', async ({ page }) => {
  await page.goto(studio.url);
  await goTo(page, 'Learn');
  const gate = page.getByRole('article', { name: /^Check M4/ });
  await expect(gate).toContainText('Mean costunknown');
  for (const label of ['Replay history', 'Submit for review', 'Promote']) {
    await button(gate, label).press('Enter');
    await page.getByLabel('Your name').fill('Supervisor');
    await submit(page, label);
    await expect(gate).toContainText('2 rounds would not have opened');
  }
  await expect(gate).toContainText('Promoted · Supervisor');
  expect(JSON.parse(readFileSync(join(folder, 'sweatbox.json'), 'utf8')).gates).toEqual(['M4']);
});

test('the studio shows the advice, holds the gate and demands the step @long', async ({ page }) => {
  const lot = `${studio.url}#/lots/${lotKey((await walkLot(folder)).path)}`;
  for (const id of ['gate', 'skill_m4', 'skill_not-ready', 'step']) await moveAlong(folder, id);
  await page.goto(`${studio.url}#/learn`);
  await page.getByText('Replay of history').first().click();
  await expectAccessible(page);

  await page.goto(`${lot}/tests?new=sliding&test=M4`);
  await expect(page.getByRole('region', { name: 'Finding' })).toContainText('Held the hop down.', {
    timeout: 60_000,
  });
  await page.goto(`${lot}?new=sliding`);
  await button(page, 'Open a round').click();
  await button(page.getByRole('dialog'), 'Open the round').click();
  await expect(page.getByRole('alert')).toContainText('must pass first');
  await page.keyboard.press('Escape');

  await page.goto(`${lot}?new=planted`);
  await openRound(page);
  await watch(await handOver(page), 'The Animator');
  await approve(page, 'A');
  for (const no of await page
    .getByRole('group', { name: /ready/ })
    .getByRole('radio', { name: 'No', exact: true })
    .all())
    await no.check();
  await send(page);
  await button(page, 'Close the round and see the decision').click();
  await expect(page.getByRole('alert')).toContainText('It needs a verdict from an independent critic', {
    timeout: 60_000,
  });
  await button(page, 'Waive and close').click();
  await page.getByLabel('Reason').fill('Nobody else is in');
  await submit(page, 'Close as it is');
  await expect(page.getByRole('main')).toContainText(/try retiming.*The reason given: Nobody else is in/);
});
