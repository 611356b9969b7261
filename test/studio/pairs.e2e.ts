import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'playwright/test';
import { publicCheckout } from '../support/public-lots.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, link, test } from './pages.ts';

let studio;

test.afterEach(() => studio.stop());

test('the Pairs tab says what would be left out, and exports with the chosen seed @long', async ({
  page,
}) => {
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
