import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'playwright/test';
import { readRounds } from '../../src/main/rounds/records.ts';
import { smallLot } from '../support/lots.ts';
import { publicCheckout } from '../support/public-lots.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, link, submit, test } from './pages.ts';

let studio;

test.afterEach(() => studio.stop());

test('the Pairs tab says what would be left out, and exports with the chosen seed', async ({ page }) => {
  const [folder, output] = [await publicCheckout(), scratch()];
  studio = await serveStudio(folder, { SWEATBOX_HOME: scratch() });
  await page.goto(`${studio.url}#/learn/improvements`);
  await link(page, 'Pairs').click();
  await expect(page.getByRole('region', { name: 'Episodes' })).toContainText('4 of 4 ledger entries');
  await expect(page.getByRole('region', { name: 'Preference pairs' })).toContainText(
    'A review with no receipt',
  );
  await expectAccessible(page);

  await page.getByLabel('Seed').fill('7');
  await page.getByLabel('Seed').press('Enter');
  await button(page, 'Export pairs').click();
  await page.getByLabel('Into the folder').fill(output);
  await button(page, 'Export').click();
  const path = join(output, `${basename(folder)}-pairs`);
  await expect(page.getByRole('dialog')).toContainText(path);
  expect(JSON.parse(readFileSync(join(path, 'card.json'), 'utf8')).split.seed).toBe('7');
});

test('a round is not offered for training unless that is ticked @long', async ({ page }) => {
  process.env.SWEATBOX_HOME = scratch();
  const lot = await smallLot();
  studio = await serveStudio(lot.path);
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await button(page, 'Open a round').click();
  await page.getByRole('dialog').getByText('More', { exact: true }).click();
  const offer = page.getByLabel('offer the result for training');
  await expect(offer).not.toBeChecked();
  await offer.check();
  await submit(page, 'Open the round');
  expect((await readRounds(lot)).map(({ record }) => record.train_eligible)).toEqual([true]);
});
