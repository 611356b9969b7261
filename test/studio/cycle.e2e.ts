// A run cycle with no footage, from an empty folder through two retimings to a blind round's result.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { numberedSequence } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import {
  approve,
  button,
  closeRound,
  expectAccessible,
  handOver,
  link,
  openRound,
  pick,
  send,
  showDetails,
  submit,
  test,
  watch,
} from './pages.ts';

let folder;
let studio;

test.beforeEach(async () => {
  folder = scratch();
  studio = await serveStudio(folder, { SWEATBOX_HOME: scratch() });
});
test.afterEach(() => studio.stop());

test('a cycle is keyed, put on twos, given uneven holds and judged blind @long', async ({ page }) => {
  test.slow();
  const frames = hasSamples
    ? sample('lineart', 'dwanko-run')
    : await numberedSequence(scratch(), { frames: 6 });
  const sheet = page.getByRole('region', { name: 'Exposure sheet' });
  const player = page.getByRole('region', { name: 'Player' });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const saveAs = async (name) => {
    await button(page, 'Save the timing').click();
    await page.getByLabel('Name', { exact: true }).fill(name);
    await submit(page, 'Save the take');
    await expect(player).toContainText(`New: ${name}`);
    return JSON.parse(readFileSync(join(folder, 'run/takes', name, 'take.json'), 'utf8'));
  };

  await page.goto(studio.url);
  await button(page, 'New lot').click();
  await page.getByLabel('Name', { exact: true }).fill('run');
  await submit(page, 'Make the lot');
  await button(page, 'Add take').click();
  await pick(page, 'Pictures', 'Folder', frames);
  await page.getByLabel('Name', { exact: true }).fill('ones');
  await page.getByLabel('Author').fill('Author A');
  await page.getByLabel('It is a cycle').check();
  await submit(page, 'Add the take');

  await button(page, 'Sheet').click();
  await button(sheet, 'Key').click();
  await sheet.locator('[aria-current=true]').focus();
  await press('ArrowDown', 'ArrowDown', 'ArrowDown');
  await expect(sheet.locator('[aria-current=true]')).toBeFocused();
  await button(sheet, 'Key').click();
  await button(sheet, 'twos').click();
  await expect(button(page, 'Open a round')).toBeHidden();
  const twos = { timing: [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5], keys: [0, 6], cycle: true };
  expect(await saveAs('twos')).toMatchObject(twos);

  // A slide turns the cycle, so that the strip opens in the middle of a hold.
  await button(page, 'Takes').click();
  // The playhead is on the second key, which the files' own numbers call 7. The frame before it takes its place.
  const counter = player.locator('.player-counter strong');
  await expect(counter).toHaveText('7');
  await button(page, 'Slide twos later').click();
  await expect(counter).toHaveText('6');
  await button(page, 'Sheet').click();
  await expect(sheet).toContainText('6 drawings in 12 frames');
  await sheet.getByRole('button', { name: /Key/ }).nth(1).click();
  await button(sheet, 'Hold it a frame more').click();
  await expect(player).toContainText('of 156');
  await button(sheet, 'Drop this drawing').click();
  await expect(sheet).toContainText('5 drawings in 10 frames');
  await press('Control+z');
  await button(sheet, 'Reset').click();
  await expect(sheet).toContainText('6 drawings in 12 frames');
  await press('Control+z');
  await expectAccessible(page);

  // Trying other holds on another take loses none of these.
  for (const take of ['ones', 'twos']) {
    await button(page, 'Takes').click();
    await button(page, `Show ${take} as the new take`).click();
    await button(page, 'Sheet').click();
    if (take === 'ones') await button(sheet, 'threes').click();
  }
  expect(await saveAs('uneven')).toMatchObject({ ...twos, timing: [0, ...twos.timing], keys: [0, 7] });

  await link(page, 'Light table').click();
  await expect(page.getByRole('region', { name: 'Keys' }).getByRole('button')).toHaveCount(2);
  await link(page, 'Tests').click();
  await showDetails(page);
  await expect(page.getByText(/tests need footage/)).toBeVisible();
  await openRound(page);
  await watch(await handOver(page), 'Critic 1');
  await approve(page, 'No difference');
  await send(page);
  await expect(await closeRound(page)).toContainText('a person decides');
  await expect(button(page, 'Approve uneven')).toBeVisible();

  await link(page, /^run$/).click();
  await expect(page.getByText('so a person decides this one')).toBeVisible();
  await expect(link(page, 'No difference seen')).toHaveAttribute('href', /rounds/);
  await expect(page.getByRole('listitem').filter({ hasText: 'uneven' })).not.toContainText('none fails');
  await button(page, 'Add take').click();
  await expect(page.getByLabel('It is a cycle')).toBeChecked();
});
