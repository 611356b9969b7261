import { join } from 'node:path';
import { expect } from 'playwright/test';
import { button, expectAccessible, link, test } from '../studio/pages.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { put, treeOf } from './fixtures.ts';

test('lots are archived from the rack, opened read-only, restored, and found damaged', async ({ page }) => {
  const item = (title) => JSON.stringify({ format_version: 1, title });
  const shots = put(scratch(), {
    'walk/item.json': item('Walk'),
    'walk/a.txt': '1',
    'run/item.json': item('Run'),
  });
  const shelf = scratch();
  const bag = join(shelf, 'kept');
  const studio = await serveStudio(shots, { SWEATBOX_HOME: scratch() });
  const dialog = page.getByRole('dialog');
  try {
    await page.goto(studio.url);
    await button(page, 'More').click();
    await page.getByRole('button', { name: 'Archive lots' }).click();
    await dialog.getByLabel('Run').uncheck();
    await dialog.getByLabel('Into the folder').fill(shelf);
    await dialog.getByLabel('Name', { exact: true }).fill('kept');
    await button(dialog, 'Archive').click();
    await expect(dialog).toContainText('1 lot, 2 files');
    await button(dialog, 'Done').click();
    const untouched = treeOf(bag);

    await button(page, 'More').click();
    await page.getByRole('button', { name: 'Verify an archive' }).click();
    await button(dialog, 'Verify').click();
    await expect(dialog).toContainText('The archive is sound');
    await expectAccessible(page);
    await button(dialog, 'Open it read-only').click();
    await expect(page.getByText('This is an archive')).toBeVisible();
    await expect(button(page, 'New lot')).toBeHidden();
    await link(page, 'Walk').click();
    await expect(button(page, 'Export')).toBeVisible();
    await expect(page.getByRole('button', { name: /Add|Follow|Points/ })).toHaveCount(0);

    await button(page, 'Restore').click();
    await dialog.getByLabel('Into a new or empty folder').fill(join(shelf, 'again'));
    await button(dialog, 'Restore').click();
    await button(dialog, 'Done').click();
    expect(treeOf(join(shelf, 'again'))).toEqual(treeOf(join(shots, 'walk')));
    expect(treeOf(bag)).toEqual(untouched);

    put(bag, { 'data/walk/a.txt': '2' });
    await button(page, 'Verify').click();
    await button(dialog, 'Verify').click();
    await expect(dialog.getByRole('listitem')).toHaveText([/data\/walk\/a.txt has changed/]);
  } finally {
    await studio.stop();
  }
});
