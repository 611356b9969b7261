// Slow work belongs to the server. Here ffmpeg waits at a gate, so a job lasts as long as the test needs.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, postTask, serveStudio } from '../support/studio.ts';
import { button, expectAccessible, expectShowing, handOver, link, openRound, pick, test } from './pages.ts';

let folder;
let gate;
let studio;

const closeGate = () => writeFileSync(gate, '');
const openGate = () => rmSync(gate, { force: true });
const dialog = (page) => page.getByRole('dialog');
const takesOnDisk = async () => (await getJson(studio, 'folder')).lots[0].takes;

test.beforeEach(async ({ page }) => {
  const env = { SWEATBOX_HOME: scratch() };
  folder = scratch();
  await sweatboxJson(['lot', 'new', join(folder, 'walk')], { env });
  await sweatboxJson(['take', 'add', join(folder, 'walk'), 'v1', (await movies()).old], { env });
  const tools = scratch();
  gate = join(tools, 'gate');
  const script = `#!/bin/sh\nwhile [ -e '${gate}' ]; do sleep 0.1; done\nexec '${process.env.FFMPEG_PATH ?? 'ffmpeg'}' "$@"\n`;
  writeFileSync(join(tools, 'ffmpeg'), script, { mode: 0o755 });
  studio = await serveStudio(folder, { ...env, FFMPEG_PATH: join(tools, 'ffmpeg') });
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await expectShowing(page, ['old', 0]);
});
test.afterEach(() => {
  openGate();
  return studio.stop();
});

async function startAdding(page, name) {
  closeGate();
  await button(page, 'Add take').click();
  await pick(page, 'Pictures', 'File', (await movies()).new);
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByLabel('Author', { exact: true }).fill('The Animator');
  await dialog(page).locator('.primary').dblclick();
  await expect
    .poll(async () => (await getJson(studio, 'jobs')).map(({ label }) => label))
    .toEqual([`Adding the take "${name}"`]);
}

test('a job outlives a reload and Open folder, and only Stop cancels it', async ({ page }) => {
  await startAdding(page, 'stopped');
  await page.keyboard.press('Escape');
  await button(page, '1 job running').click();
  await button(dialog(page), 'Stop').click();
  await expect(dialog(page)).toContainText('Nothing is running.');
  await page.keyboard.press('Escape');

  await startAdding(page, 'v2');
  await page.reload();
  await expect(button(page, '1 job running')).toBeVisible();
  await postTask(studio, 'folder', { path: scratch() });
  await page.goto(studio.url);
  await button(page, '1 job running').click();
  await expect(dialog(page).getByRole('heading', { name: 'Adding the take "v2" walk' })).toBeVisible();
  await expect(dialog(page).getByRole('progressbar')).toBeVisible();
  await expectAccessible(page);
  openGate();
  await expect(dialog(page).getByText('Done')).toBeVisible();
  await page.reload();
  await button(page, '1 job done').click();
  await button(dialog(page), 'Dismiss').click();
  await expect(button(page, '1 job done')).toBeHidden();
  await postTask(studio, 'folder', { path: folder });
  expect(await takesOnDisk()).toEqual(['v1', 'v2']);
});

test('a handed-over screen shows no job, and the job goes on @long', async ({ page }) => {
  await openRound(page);
  await startAdding(page, 'v2');
  await page.keyboard.press('Escape');
  await expect(button(page, '1 job running')).toBeVisible();
  await handOver(page);
  await expect(page.getByText('Blind review').first()).toBeVisible();
  await expect(page.locator('body')).not.toContainText(/job|v2/);
  expect(await getJson(studio, 'jobs')).toEqual({ error: 'The screen is handed over to a critic.' });
  openGate();
  await button(page, 'Back to the studio').click();
  await button(page, 'Show the studio').click();
  await expect(button(page, '1 job done')).toBeVisible();
  expect(await takesOnDisk()).toEqual(['v1', 'v2']);
});

test('a studio that dies under a job says so in plain words', async ({ page }) => {
  await startAdding(page, 'v2');
  await studio.stop('SIGKILL');
  await expect(dialog(page).getByRole('alert')).toHaveText(/^Sweatbox is no longer running/);
  await expect(button(page, '1 job running')).toBeHidden();
});
