// The animator's views of one lot: sheet, light table, notes, drafts and source.
import { cpSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { saved, walker } from '../support/masks.ts';
import { movies, TAGS } from '../support/movies.ts';
import { numberedSequence } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, expectShowing, link, pick, submit, test } from './pages.ts';

let lot;
let studio;

test.beforeEach(async ({ page }) => {
  const env = { SWEATBOX_HOME: scratch() };
  lot = join(scratch(), 'walk');
  const onTwos = await numberedSequence(scratch(), {
    numbers: [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5],
    tag: TAGS.new,
  });
  await sweatboxJson(['lot', 'new', lot, '--source', (await movies()).source], { env });
  await sweatboxJson(['take', 'add', lot, 'v1', onTwos, '--keys', '0,6'], { env });
  studio = await serveStudio(lot, env);
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await expectShowing(page, ['new', 0], ['source', 0]);
});
test.afterEach(() => studio.stop());

async function press(page, key, times = 1) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

test('holds changed in the sheet play at once and are saved as a take; keys reach the light table', async ({
  page,
}) => {
  await button(page, 'Sheet').click();
  const sheet = page.getByRole('region', { name: 'Exposure sheet' });
  await expect(sheet).toContainText('6 drawings in 12 frames');
  await sheet.getByRole('button', { name: /^5 / }).click();
  await expectShowing(page, ['new', 2], ['source', 4]);
  await button(sheet, 'threes').click();
  await expectShowing(page, ['new', 3], ['new', 2], ['source', 6]);
  await button(sheet, 'twos').click();
  await expectShowing(page, ['new', 2], ['source', 4]);
  await press(page, 'ArrowDown');
  await button(sheet, 'Key').click();
  await button(sheet, 'Hold it a frame more').click({ clickCount: 2 });
  await expect(page.getByRole('slider', { name: 'Frame' })).toHaveAttribute('aria-valuemax', '14');
  await press(page, 'ArrowRight', 3);
  await expectShowing(page, ['new', 3], ['new', 2], ['source', 7]);
  await page.reload();
  await expectShowing(page, ['new', 3], ['new', 2], ['source', 7]);
  await expect(sheet.locator('[aria-current=true]')).toHaveText('8');
  await expectAccessible(page);

  await button(sheet, 'Save as a take').click();
  await page.getByLabel('Author').fill('The Animator');
  await submit(page, 'Save the take');
  await expect(page.getByRole('region', { name: 'Player' })).toContainText('New: v2');
  await expectShowing(page, ['new', 3], ['new', 2], ['source', 7]);

  await link(page, 'Light table').click();
  const keys = page.getByRole('region', { name: 'Keys' });
  await expect(keys.getByRole('button')).toHaveText(['Frame 1', 'Frame 5', 'Frame 9']);
  await button(keys, 'Frame 5').click();
  const tints = () =>
    page.locator('.player-stage canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const leads = (channel, other) =>
        data.some((value, at) => at % 4 === channel && value > data[at - channel + other] + 100);
      return { red: leads(0, 2), blue: leads(2, 0) };
    });
  await expect.poll(tints).toEqual({ red: true, blue: true });
  await expectAccessible(page);
  await page.goBack();
  await expectShowing(page, ['new', 2], ['new', 2], ['source', 4]);
  await button(page, 'Add take').click();
  await expect(page.getByLabel('Author')).toHaveValue('The Animator');
});

test('a draw-over stays on its frame, can be undone, and leads there from the rack', async ({ page }) => {
  const lines = page.locator('.note-layer path');
  await press(page, 'ArrowRight', 5);
  await expectShowing(page, ['new', 2], ['source', 5]);
  await press(page, 'm');
  await press(page, 'd');
  const { x, y, width, height } = await page.locator('.note-layer').boundingBox();
  for (const down of [0.5, 0.75]) {
    await page.mouse.move(x + width / 4, y + down * height);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + down * height);
    await page.mouse.up();
  }
  await expect(lines).toHaveCount(2);
  await press(page, 'Control+z');
  await expect(lines).toHaveAttribute('d', /^M0\.7[45]\d*,0\.[45]\d*L0\.[45]/);
  await page.getByLabel('Note on frame 6 of v1').pressSequentially('<b>הרגל</b> slides');
  await expectAccessible(page);
  await button(page, 'Next frame').click();
  await expect(lines).toHaveCount(0);

  await link(page, 'Sweatbox').click();
  await link(page, 'Frame 6: <b>הרגל</b> slides').click();
  await expectShowing(page, ['new', 2], ['source', 5]);
  await expect(lines).toHaveCount(1);
  await button(page, 'Notes 1').click();
  await button(page, 'Delete the note').click();
  await expect.poll(() => readdirSync(join(lot, 'notes'))).toEqual([]);
  await button(page, 'Undo').click();
  await expect.poll(() => readdirSync(join(lot, 'notes'))).toEqual([expect.stringMatching(/json$/)]);
});

test('each export shows as a draft with the playhead where it was, and a kept one is a take @long', async ({
  page,
}) => {
  const [folder, media] = [scratch(), await movies()];
  await button(page, 'Follow an export folder').click();
  await page.getByLabel('Export folder', { exact: true }).fill(folder);
  await submit(page, 'Follow it');
  await page.getByRole('region', { name: 'Player' }).focus();
  await press(page, 'ArrowRight', 7);
  for (const name of ['old', 'third']) {
    // Moved into place, so that the studio cannot show it before the copy has set its time.
    const whole = join(scratch(), 'v1.mp4');
    cpSync(media[name], whole);
    renameSync(whole, join(folder, 'v1.mp4'));
    await expectShowing(page, ['new', 3], [name, 7], ['source', 7]);
  }
  expect(readdirSync(join(lot, 'takes'))).toEqual(['.gitattributes', 'v1']);
  await button(page, 'Keep as a take').click();
  await submit(page, 'Add the take');
  await expect(page.getByRole('region', { name: 'Draft' })).toBeHidden();
  await expect(page.getByRole('region', { name: 'Player' })).toContainText('New: v2');
  await expectShowing(page, ['new', 3], ['third', 7], ['source', 7]);

  await link(page, 'About').click();
  await button(page, 'Add masks').click();
  await pick(page, 'Masks', 'File', saved('masks.json', { 0: walker(0) }));
  await submit(page, 'Add the masks');
  await expect(page.getByRole('region', { name: 'Source' })).toContainText(/with masks.*should match it/);
  await button(page, 'Edit the record').click();
  await page.getByLabel('Rights', { exact: true }).fill('<i>Mine</i>');
  await submit(page, 'Save');
  await button(page, 'Reject the source').click();
  await page.getByLabel('Why will it not do?').fill('Too dark');
  await submit(page, 'Record the rejection');
  await expect(page.getByRole('region', { name: 'Source' })).toContainText(
    /rejected: Too dark.*<i>Mine<\/i>/,
  );
  await expectAccessible(page);
});
