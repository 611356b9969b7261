// From a lot with no category to all five tests against doodles, without leaving the studio.
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import {
  fence,
  fenceRecords,
  linesOf,
  modelFolder,
  pole,
  recordOf,
  saved,
  serveFiles,
  shotFile,
} from '../support/doodles.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, link, pick, showDetails, submit, test } from './pages.ts';

const DOODLES = linesOf(fenceRecords().map((record, key_id) => ({ ...record, key_id })));

let studio;

async function openLot(page, ...flags) {
  const env = { SWEATBOX_HOME: scratch() };
  const lot = join(scratch(), 'paddock');
  await sweatboxJson(['lot', 'new', lot, ...flags], { env });
  await sweatboxJson(['take', 'add', lot, 'v1', shotFile([fence(), pole(), fence()], [0, 2])], { env });
  studio = await serveStudio(lot, env);
  await page.goto(studio.url);
  await link(page, /paddock/).click();
}

test.afterEach(() => studio.stop());

test('a category, a doodle, real doodles and a classifier are added from this machine @long', async ({
  page,
}) => {
  await openLot(page);
  await link(page, 'About').click();
  await page.getByText('If the character is a doodle').click();
  await button(page, 'Set the category').click();
  await page.getByLabel('Category', { exact: true }).fill('Fence');
  await pick(page, 'Doodle', 'File', saved('design.json', JSON.stringify(recordOf(fence()))));
  await submit(page, 'Save');
  await expect(page.getByRole('region', { name: 'The drawing' })).toContainText('fence');

  await link(page, 'Tests').click();
  await showDetails(page);
  await button(page, 'Add references').click();
  await page.getByLabel('From this machine').check();
  await pick(page, 'Doodles', 'File', saved('fence.ndjson', DOODLES));
  await expectAccessible(page);
  await submit(page, 'Add');
  const finding = page.getByRole('region', { name: 'Finding' });
  await link(page.getByRole('list', { name: 'Measured' }), 'Looks like a doodle').click();
  await expect(finding.locator('figure svg')).toHaveCount(6);
  await expect(finding).toContainText('CC BY 4.0');

  await button(page, 'Add classifier').click();
  await page.getByLabel('From this machine').check();
  await page.getByLabel('The folder with').fill(modelFolder());
  await submit(page, 'Add');
  await link(page.getByRole('list', { name: 'Measured' }), 'Every frame reads').click();
  await expect(finding).toContainText('Frame 1 looks like "flag pole"');
});

test("doodles of the design's own word are downloaded, after a refusal and a stop @long", async ({
  page,
}) => {
  using server = await serveFiles({ '/slow': (response) => response.write(DOODLES), '/fence': DOODLES });
  await openLot(page, '--design', saved('design.json', JSON.stringify(recordOf(fence()))));
  await link(page, 'Tests').click();
  await showDetails(page);
  await button(page, 'Add references').click();
  const dialog = page.getByRole('dialog');
  const address = dialog.getByLabel('Address');
  await expect(address).toHaveValue(/\/fence\.ndjson$/);

  await address.fill(`${server.origin}/missing`);
  await button(dialog, 'Download').click();
  await expect(dialog).toContainText('status 404');
  await address.fill(`${server.origin}/slow`);
  await button(dialog, 'Download').click();
  await expect(dialog).toContainText('Downloading the doodles');
  await button(dialog, 'Stop').click();
  await address.fill(`${server.origin}/fence`);
  await submit(page, 'Download');
  await expect(page.getByRole('list', { name: 'Measured' })).toContainText('Looks like a doodle');
});
