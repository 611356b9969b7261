import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { createBag } from '../../src/main/archive/index.ts';
import { addTake, createLot } from '../../src/main/lots/index.ts';
import { screenLots } from '../../src/main/screening/index.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, postTask, serveStudio } from '../support/studio.ts';
import { button, expectAccessible, goTo, link, test } from './pages.ts';

let folder;
let lot;
let studio;

test.beforeEach(async () => {
  process.env.SWEATBOX_HOME = scratch();
  folder = scratch();
  ({ lot } = await createLot(join(folder, 'class/walk'), {}));
  await addTake(lot, { name: 'v1', media: (await movies()).old, author: 'The Animator' });
  studio = await serveStudio(folder);
});
test.afterEach(() => studio.stop());

test('Settings keeps a name, and changes the rules that it shows and no others', async ({ page }) => {
  const path = join(folder, 'class/sweatbox.json');
  writeFileSync(path, JSON.stringify({ constraints: ['m4'], gates: ['M3', 'reported:lint'] }));
  await page.goto(studio.url);
  await goTo(page, 'Settings');
  await page.getByLabel('Your name').fill('lead');
  await button(page, 'Save my name').click();
  await expect(page.getByText('Your name is saved.')).toBeVisible();
  await expect(page.getByLabel('Feet do not slide')).toBeChecked();
  await page.getByLabel('The usual number of critics').fill('3');
  await page.getByLabel('Is not a copy of the footage').uncheck();
  await page.getByLabel('"lint"').uncheck();
  await button(page, 'Save the rules').dblclick();
  await expect(page.getByText('The rules are saved.')).toBeVisible();
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({
    constraints: ['M4'],
    gates: ['M3'],
    panel_size: 3,
    guards_off: ['G3'],
  });
  await page.reload();
  await expect(page.getByLabel('Your name')).toHaveValue('lead');
  await button(page, 'Free the space').click();
  await expect(page.getByText('What was used lately has stayed')).toBeVisible();
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);

  const elsewhere = { folder: scratch(), panel_size: 2, constraints: [], guards_off: [] };
  expect((await postTask(studio, 'settings/policy', elsewhere)).error).toContain('holds none of the lots');
});

test('a screening in a subfolder is listed, and opens', async ({ page }) => {
  await screenLots({ folder: join(folder, 'class'), name: 'week 1' }, [lot]);
  await page.goto(`${studio.url}#/screenings`);
  await link(page, /class\/week 1/).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('class/week 1');
  await expect(page.getByText('The Animator').first()).toBeVisible();
  expect((await getJson(studio, 'screenings/..%2Fweek')).error).toContain('cannot be a name');
});

test('a folder with only a ledger says so, and a zip lends its name to exports', async ({ page }) => {
  const bare = scratch();
  writeFileSync(join(bare, 'ledger.jsonl'), '');
  await postTask(studio, 'folder', { path: bare });
  await page.goto(studio.url);
  await expect(page.getByRole('heading', { name: 'This folder has a ledger' })).toBeVisible();

  const { path } = await createBag([lot], join(scratch(), 'term one.zip'));
  await postTask(studio, 'folder', { path });
  const { result } = await postTask(studio, 'pairs/export', { folder: bare });
  expect(result.path).toBe(join(bare, 'term one-pairs'));
});

test('movies that are dropped on the rack start a lot, or a comparison', async ({ page }) => {
  const bytes = [...readFileSync((await movies()).new)];
  const drop = async (...names) => {
    const dataTransfer = await page.evaluateHandle(
      ([names, bytes]) => {
        const dropped = new DataTransfer();
        for (const [lastModified, name] of names.entries())
          dropped.items.add(new File([Uint8Array.from(bytes)], name, { lastModified }));
        return dropped;
      },
      [names, bytes],
    );
    await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  };
  await page.goto(studio.url);
  await expect(link(page, /walk/)).toBeVisible();
  await drop('run_a.mp4', 'IMG_0042.MOV', 'run_b.mp4');
  for (const [name, file] of Object.entries({
    'Old take': 'run_a',
    'New take': 'run_b',
    Footage: 'IMG_0042',
  }))
    await expect(page.getByRole('group', { name, exact: true })).toContainText(file);
  await page.keyboard.press('Escape');
  await drop('jump.mp4');
  await button(page, 'Make the lot').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('jump');
  await expect(page.getByRole('dialog')).toContainText('jump.mp4');
});
