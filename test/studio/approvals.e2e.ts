// A lead approves takes and mends mistakes, without leaving the studio.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { smallLot } from '../support/lots.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, expectShowing, goTo, link, pick, submit, test } from './pages.ts';

let studio;
let lot;

test.beforeEach(async ({ page }) => {
  process.env.SWEATBOX_HOME = scratch();
  const folder = scratch();
  lot = await smallLot({ folder, name: 'sh010' });
  studio = await serveStudio(folder);
  await page.goto(studio.url);
  await link(page, /sh010/).click();
});
test.afterEach(() => studio.stop());

const takeCard = (page, name) =>
  page.locator('.take').filter({ has: page.getByRole('heading', { name, exact: true }) });

test('the first approval asks who you are, and the card shows the take in the cut and the newer one', async ({
  page,
}) => {
  await expect(takeCard(page, 'new')).toContainText(/In the cut.*Work in progress/);
  await button(page, 'Approve old').click();
  await expect(page.getByLabel('Your name')).toBeFocused();
  await expect(page.getByLabel('Your name')).toHaveValue('');
  await page.keyboard.type('lead\n');
  await expect(takeCard(page, 'old')).toContainText(/In the cut.*Approved by lead/);

  await button(page, 'Ask for changes to new').click();
  await expect(page.getByLabel('What should change?')).toBeFocused();
  await page.keyboard.type('Hold the <b>contact</b>.\n');
  await expect(takeCard(page, 'new')).toContainText('Changes asked by lead');
  await expectAccessible(page);
  await button(page, 'Withdraw what you said of old').click();
  await expect(takeCard(page, 'new')).toContainText('In the cut');
  await button(page, 'Approve old').dblclick();
  await expect(takeCard(page, 'old')).toContainText('Approved by lead');
  await link(page, 'History').click();
  await expect(page.getByRole('list', { name: 'Approvals' }).getByRole('listitem')).toHaveCount(4);

  await sweatboxJson(['lot', 'rename', lot.path, '--title', 'The walk']);
  cpSync(lot.path, `${lot.path} copy`, { recursive: true });
  await link(page, 'Sweatbox').click();
  await expect(page.getByRole('article')).toHaveText([
    /The walksh010Approved by lead.*old is in the cut.*Newer: new · Changes asked by leadHold the <b>contact/,
    /The walksh010 copy/,
  ]);
});

test('a take, the footage and the lot are each removed or replaced, and put back', async ({ page }) => {
  const media = await movies();
  await button(page, 'Remove new').click();
  await expectShowing(page, ['old', 0], ['source', 0]);
  await button(page, 'Undo').click();
  await expectShowing(page, ['old', 0], ['new', 0], ['source', 0]);

  await link(page, 'About').click();
  await button(page, 'Replace the footage').click();
  await pick(page, 'Footage', 'File', media.old);
  await submit(page, 'Replace');
  await link(page, 'Screen').click();
  await expectShowing(page, ['old', 0], ['new', 0], ['old', 0]);

  await link(page, 'About').click();
  await button(page, 'Change the name, title or stage').click();
  await page.getByLabel('Name', { exact: true }).fill('sh020');
  await page.getByLabel('Stage', { exact: true }).selectOption('Keys');
  await submit(page, 'Save');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('sh020');
  await button(page, 'Remove the lot').click();
  await expect(page.getByText('No lots here yet')).toBeVisible();

  await goTo(page, 'Bin');
  await expectAccessible(page);
  await button(page, 'Put back the lot "sh020"').click();
  await expect(page.getByRole('listitem')).toHaveText([/the footage/]);
  await button(page, 'Empty the bin').click();
  await submit(page, 'Delete for good');
  await expect(page.getByText('The bin is empty')).toBeVisible();
  expect((await sweatboxJson(['lot', 'list', join(lot.path, '..')])).lots).toMatchObject([
    { name: 'sh020', stage: 4 },
  ]);
});
