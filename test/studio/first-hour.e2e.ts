// What a newcomer does with no manual: dropping things, and asking the list of commands.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'playwright/test';
import { addTake, createLot } from '../../src/main/lots/index.ts';
import { violationsOf } from '../support/axe.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, serveStudio } from '../support/studio.ts';
import { button, dropOn, expectAccessible, expectShowing, link, submit, test } from './pages.ts';

let folder;
let media;
let studio;

test.beforeEach(async () => {
  process.env.SWEATBOX_HOME = scratch();
  [folder, media] = [scratch(), await movies()];
  studio = await serveStudio(folder);
});
test.afterEach(() => studio.stop());

function folderOf(clips, path = join(scratch(), 'monday')) {
  for (const [name, clip] of Object.entries(clips)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    copyFileSync(media[clip], join(path, name));
  }
  return path;
}

const lotsNow = async () =>
  (await getJson(studio, 'folder')).lots.map(({ name, takes, cover }) => [name, takes, cover.has_footage]);

test('a dropped folder of shots becomes the film, and dropping it again adds only what is new', async ({
  page,
}) => {
  const shots = folderOf({
    'sh010_v10.mp4': 'new',
    'sh010_v2.mp4': 'old',
    'sh010_ref.mp4': 'source',
    'sh020/v1.mp4': 'old',
    'playblast.mp4': 'old',
  });
  writeFileSync(join(shots, 'notes.txt'), 'Monday');
  await page.goto(`${studio.url}#/settings`);
  await expect(page.getByLabel('Your name')).toBeVisible();
  await dropOn(page, [shots]);
  await expect(page.getByText('neither movies nor numbered frames (1)')).toBeVisible();
  await page.getByLabel('Shot of playblast.mp4').fill('');
  await expectAccessible(page);
  await submit(page, 'Add the shots');
  await expect(page).toHaveURL(/#\/film$/);
  await expect.poll(lotsNow).toEqual([
    ['sh010', ['sh010_v2', 'sh010_v10'], true],
    ['sh020', ['v1'], false],
  ]);

  writeFileSync(join(shots, 'sh005.mp4'), 'not a movie');
  await dropOn(page, [folderOf({ 'sh020/v2.mp4': 'new', 'sh010_v10.mp4': 'source' }, shots)]);
  await expect(page.getByText('4 clips seem to be there already')).toBeVisible();
  await page.getByLabel('Use of playblast.mp4').selectOption('Leave it out');
  await page.getByLabel('Use of sh010_v10.mp4').selectOption('A new take');
  await button(page, 'Add the shots').click();
  await expect(page.getByRole('alert')).toContainText(/sh005\.mp4.*2 other shots were added/s, {
    timeout: 30_000,
  });
  await expect(page.getByText('1 clip will go into 1 shot.')).toBeVisible();
  expect((await lotsNow()).slice(-2)).toEqual([
    ['sh010', ['sh010_v2', 'sh010_v10', 'sh010_v10-2'], true],
    ['sh020', ['v1', 'v2'], false],
  ]);
});

test('a hand-in, a folder of lots, verdicts and a stray file each lead where they belong', async ({
  page,
}) => {
  const dialog = page.getByRole('dialog');
  const loose = scratch();
  const { lot } = await createLot(join(loose, 'film/walk'), {});
  for (const name of ['verdicts-1.txt', 'budget.xls', 'edit.otio']) writeFileSync(join(loose, name), 'junk');
  await page.goto(studio.url);
  await expect(page.getByText("A lot is a shot's folder")).toBeVisible();
  await expectAccessible(page);
  for (const [path, words] of [
    [dirname(lot.path), 'That holds lots'],
    [join(loose, 'verdicts-1.txt'), 'It holds no verdict'],
    [join(loose, 'edit.otio'), /editor's timeline.*edit\.otio/],
    [join(loose, 'budget.xls'), 'cannot use that here'],
  ]) {
    await dropOn(page, [path]);
    await expect(dialog).toContainText(words);
    await button(dialog, 'Close').click();
    await expect(dialog).toBeHidden();
  }
  const names = [1, 2, 3, 4].map((number) => [`student-${number}/walk.mp4`, 'new']);
  await dropOn(page, [folderOf(Object.fromEntries(names))]);
  await button(page, "This is a class's hand-in").click();
  await expect(page.getByRole('heading', { name: '4 shots by 4 authors' })).toBeVisible();
  await dropOn(page, [folderOf(Object.fromEntries(names.slice(1)))]);
  await expect(page.getByRole('heading', { name: '3 shots by 3 authors' })).toBeVisible();
});

test('the list of commands goes to a page, presses a button and does what a key does', async ({ page }) => {
  const { lot } = await createLot(join(folder, 'walk'), {});
  await addTake(lot, { name: 'v1', media: media.old, author: 'The Animator' });
  const command = async (key, words) => {
    await page.keyboard.press(key);
    await page.getByRole('combobox', { name: 'Find a command' }).fill(words);
    await page.keyboard.press('Enter');
  };
  await page.goto(studio.url);
  await expect(link(page, /walk/)).toBeVisible();
  await command('?', 'walk');
  await expectShowing(page, ['old', 0]);
  await expect(page.getByText('Drop your next take on this page')).toBeVisible();
  await command('?', 'frame on');
  await expectShowing(page, ['old', 1]);
  await command('Control+k', 'spreadsheet');
  await expect(page.getByRole('dialog', { name: 'Export a spreadsheet' })).toBeVisible();
  await page.keyboard.press('Escape');

  await button(page, 'Find a command').click();
  await page.keyboard.type('w');
  await expect(page.getByRole('option', { selected: true }).filter({ hasText: 'Wipe' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await dropOn(
    page,
    ['v2.mp4', 'v3.mp4'].map((name) => join(folderOf({ [name]: 'new' }), name)),
    { y: 400 },
  );
  await submit(page, 'Add the takes');
  await expect.poll(lotsNow).toEqual([['walk', ['v1', 'v2', 'v3'], false]]);
});

test('two dropped takes go by the versions in their names, and can be swapped', async ({ page }) => {
  await page.goto(studio.url);
  await expect(button(page, 'New lot')).toBeVisible();
  await dropOn(page, [folderOf({ 'walk_v2.mp4': 'new', 'walk_v1.mp4': 'old' })]);
  const old = page.getByRole('group', { name: 'Old take' });
  await expect(old).toContainText('walk_v1');
  await button(page, 'Swap old and new').click();
  await expect(old).toContainText('walk_v2');
  await expect(page.getByRole('group', { name: 'New take' })).toContainText('walk_v1');
});

test("a folder's pages have no fault of accessibility, however slight, on a desk or a phone @long", async ({
  page,
}) => {
  const { lot } = await createLot(join(folder, 'walk'), {});
  await addTake(lot, { name: 'v1', media: media.old, author: 'The Animator' });
  for (const path of ['', 'film', 'film/dailies', 'film/notes', 'screenings', 'hand-in', 'bin', 'settings']) {
    await page.goto('about:blank');
    await page.goto(`${studio.url}#/${path}`);
    await expect(page.getByRole('heading', { level: 1 })).not.toHaveText('Opening');
    for (const width of [1440, 390]) {
      await page.setViewportSize({ width, height: 900 });
      expect((await violationsOf(page)).map(({ id }) => `${path} at ${width}: ${id}`)).toEqual([]);
    }
  }
});
