import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'playwright/test';
import { approve, button, expectAccessible, goTo, link, submit, test } from '../studio/pages.ts';
import { sweatbox } from '../support/cli.ts';
import { handInOf } from '../support/hand-in.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';

test('@long a teacher corrects a hand-in, seats a class, closes it and hands out feedback', async ({
  page,
  context,
}) => {
  const handIn = await handInOf({
    'inker/a/walk_v1.mp4': 'old',
    'inker/a/walk_v2.mp4': 'new',
    'hop.mp4': 'third',
  });
  writeFileSync(join(handIn, 'painter_sit.mp4'), 'not a movie');
  const studio = await serveStudio(scratch(), { SWEATBOX_HOME: scratch() });
  try {
    await page.goto(studio.url);
    await goTo(page, 'Screenings');
    await link(page, 'Import a hand-in').click();
    await page.getByLabel('Choose the folder').setInputFiles(handIn);
    await expect(page.getByText('hop.mp4 has no author')).toBeVisible();
    await page.getByLabel('Author of shot 1').fill('Painter');
    await button(page, 'Leave out shot 2').click();
    await page.getByLabel('Name of the screening').fill('Week 1 & 50%');
    await button(page, 'Import 2 shots').click();

    await page.getByLabel('Roster').fill('Lead Inker, Painter, Visitor');
    await expect(page.getByLabel('The author "inker" is not on the roster')).toHaveValue('Lead Inker');
    await button(page, 'Open 2 rounds').click();
    await button(page, 'Links and codes').click();
    const url = await page.getByRole('listitem').filter({ hasText: 'Painter' }).locator('small').innerText();
    await link(page, 'Week 1 & 50%').click();

    const critic = await context.newPage();
    await critic.goto(url);
    await button(critic, 'Begin').click();
    await button(critic, 'Start watching').click();
    await expect(critic.getByText('Watched.')).toBeVisible({ timeout: 60_000 });
    await approve(critic, 'A');
    await critic.getByRole('button', { name: /^Send my/ }).click();
    await page.bringToFront();
    await expect(page.getByRole('row', { name: /^Painter/ })).toContainText('1 of 1');
    await expectAccessible(page);

    await button(page, 'Close all rounds').click();
    await expect(page.getByRole('dialog')).toContainText('Lead Inker and Visitor have not finished');
    await submit(page, 'Close all rounds');
    await expect(page.getByText('Cancelled, with no verdict')).toBeVisible();

    const folder = scratch();
    await button(page, 'Save feedback for the authors').click();
    await page.getByLabel('Into the folder').fill(folder);
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog')).toContainText('can still give them away');
    await page.goto(pathToFileURL(join(folder, readdirSync(folder).sort()[0])).href);
    await expect(page.getByText('1 of 2 critics answered')).toBeVisible();
    await page.locator('video').evaluate((video) => video.play());
    await expect
      .poll(() => page.locator('video').evaluate((video) => video.played.length))
      .toBeGreaterThan(0);
  } finally {
    await studio.stop();
  }
});

test('a hand-in whose names leave a doubt is imported only once that is answered', async ({ page }) => {
  const handIn = await handInOf({
    'inker/walk1.mp4': 'old',
    'inker/walk2.mp4': 'new',
    'painter/hop_new.mp4': 'old',
    'painter/hop_final.mp4': 'new',
  });
  const refused = await sweatbox(['screening', 'import', join(scratch(), 'week'), handIn, '--yes']);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('or separate shots?') });
  const studio = await serveStudio(scratch(), { SWEATBOX_HOME: scratch() });
  try {
    await page.goto(studio.url);
    await goTo(page, 'Screenings');
    await link(page, 'Import a hand-in').click();
    await page.getByLabel('Choose the folder').setInputFiles(handIn);
    await expect(button(page, 'Import 2 shots')).toBeDisabled();
    await expectAccessible(page);
    await button(page, 'They are separate shots').click();
    const before = await page.getByLabel('Old take of shot 3').inputValue();
    await button(page, 'Swap old and new').click();
    await expect(page.getByLabel('New take of shot 3')).toHaveValue(before);
    await page.setViewportSize({ width: 390, height: 844 });
    await expect(page.getByRole('listitem').getByText('Old take', { exact: true }).first()).toBeVisible();
    await button(page, 'Import 3 shots').click();
    await expect(page.getByLabel('Roster')).toBeVisible();
  } finally {
    await studio.stop();
  }
});
