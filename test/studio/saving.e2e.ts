// What the animator makes is stored as it was seen, and outlasts a failed save, a closed tab and a second tab.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { movies, TAGS } from '../support/movies.ts';
import { numberedImage, numberedSequence } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { postTask, serveStudio } from '../support/studio.ts';
import { button, expectAccessible, expectShowing, link, nameAuthor, pick, submit, test } from './pages.ts';

let env;
let lot;
let studio;

test.beforeEach(async ({ page }) => {
  env = { SWEATBOX_HOME: scratch() };
  lot = join(scratch(), 'walk');
  const frames = await numberedSequence(scratch(), { frames: 8, tag: TAGS.old });
  await sweatboxJson(['lot', 'new', lot], { env });
  await sweatboxJson(['take', 'add', lot, 'v1', frames, '--keys', '0,4'], { env });
  studio = await serveStudio(lot, env);
  await page.goto(studio.url);
  await link(page, /walk/).click();
  await expectShowing(page, ['old', 0]);
});
test.afterEach(() => studio.stop());

const read = (file) => (existsSync(join(lot, file)) ? JSON.parse(readFileSync(join(lot, file), 'utf8')) : {});
const notes = () =>
  (existsSync(join(lot, 'notes')) ? readdirSync(join(lot, 'notes')) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => read(`notes/${name}`))
    .sort((a, b) => a.changed_at.localeCompare(b.changed_at));
const openNotes = (page) => page.getByRole('button', { name: /^Notes/ }).click();

test('notes, holds and points outlast failed saves, a reload and a closed tab', async ({ page, context }) => {
  const saves = /api\/lots\/[^/]+\/(notes\/.*|holds|points)$/;
  await context.route(saves, (route) => route.abort());
  await openNotes(page);
  await page.getByLabel(/^Note on frame/).pressSequentially('Knee pops');
  await button(page, 'Points').click();
  await page.getByRole('button', { name: /^Only the head/ }).click();
  await page.locator('.point-layer').click({ force: true });
  await button(page, 'Sheet').click();
  await button(page, 'twos').click();
  await expect(page.getByRole('alert')).toHaveText([/a note on v1/, /points of v1/, /holds of v1/]);
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByRole('region', { name: 'Exposure sheet' })).toContainText('in 16 frames');
  await link(page, 'Sweatbox').click();
  await expect(page.getByRole('alert')).toHaveCount(3);
  const other = await context.newPage();
  await other.goto(studio.url);
  await page.close();
  await expect(other.getByRole('alert')).toHaveCount(3);
  await context.unroute(saves);
  await expect(other.getByRole('alert')).toHaveCount(0);
  expect(notes()).toMatchObject([{ text: 'Knee pops' }]);
  await expect.poll(() => read('marks/v1.json').points?.marks).toMatchObject([{ frame: 0 }]);

  await studio.stop();
  studio = await serveStudio(lot, env);
  await other.goto(studio.url);
  await link(other, /walk/).click();
  await expect(button(other, 'Save the timing')).toBeVisible();
});

test('a take that is made while a key is still being saved has that key', async ({ page }) => {
  const held = Promise.withResolvers();
  await page.route(/\/keys$/, (route) => held.promise.then(() => route.continue()));
  await button(page, 'Sheet').click();
  await page.keyboard.press('ArrowDown');
  await button(page, 'Key').click();
  await button(page, 'twos').click();
  await button(page, 'Save the timing').click();
  await page.getByLabel('Name', { exact: true }).fill('twos');
  await nameAuthor(page);
  await button(page, 'Save the take').click();
  await page.waitForTimeout(500);
  held.resolve();
  await expect.poll(() => read('takes/twos/take.json').keys).toEqual([0, 2, 8]);
});

test("two tabs' points are merged, and Remove all can be taken back after a reload", async ({ page }) => {
  const marked = () => read('marks/v1.json').points?.marks.map(({ frame }) => frame);
  await button(page, 'Points').click();
  await page.getByRole('button', { name: /^Only the head/ }).click();
  await expect.poll(marked).toEqual([]);
  const { points: base } = read('marks/v1.json');
  const points = { ...base, marks: [{ frame: 6, point: base.rig[0].name, at: [9, 9] }] };
  await postTask(studio, `lots/${/lots\/([^/?]+)/.exec(page.url())[1]}/points`, { take: 'v1', points, base });
  await page.locator('.point-layer').click({ force: true });
  await expect.poll(marked).toEqual([0, 6]);
  await page.waitForResponse(/points\/track/);

  await button(page, 'Change the points').click();
  await button(page, 'Remove all').click();
  await submit(page, 'Use these points');
  await expect.poll(marked).toBe(undefined);
  await page.reload();
  await button(page, 'Bring them back').click();
  await expect.poll(marked).toEqual([0, 6]);
});

test('a note goes on the drawing and the take in hand, stays its writer’s, and is found again', async ({
  page,
}) => {
  const words = page.getByLabel(/^Note on frame/);
  await openNotes(page);
  await page.getByLabel('Who are you?').fill('Lead A');
  await button(page, 'Sign my notes').click();
  // A save that lands between two letters must not move the caret.
  await words.fill('ankle');
  await words.press('Home');
  await words.pressSequentially('Stiff ', { delay: 250 });
  await button(page, 'Add take').click();
  await pick(page, 'Pictures', 'File', (await movies()).new);
  await page.getByLabel('Author').fill('Author B');
  const building = Promise.withResolvers();
  await page.route(/\/streams$/, (route) => building.promise.then(() => route.continue()));
  await submit(page, 'Add the take');
  await expect(words).toBeHidden();
  building.resolve();
  await expect(page.getByLabel(/^Note on frame \d+ of new/)).toBeVisible();
  await button(page, 'Write on v1 instead').click();
  await expect(words).toHaveValue('Stiff ankle');
  await button(page, 'Write on new instead').click();

  for (const key of [...Array(6).fill('ArrowRight'), 'h', 'd']) await page.keyboard.press(key);
  await expectShowing(page, ['old', 4], ['new', 6]);
  await page.locator('.note-layer').first().click({ force: true });
  await words.fill('Heel slips');
  await button(page, 'Write on new instead').click();
  await words.fill('Better');
  await expect.poll(notes).toMatchObject([
    { take: 'v1', frame: 0, author: 'Lead A' },
    { take: 'v1', frame: 4, author: 'Lead A', text: 'Heel slips', sketch: [{}] },
    { take: 'new', frame: 6, text: 'Better' },
  ]);
  await expectAccessible(page);

  await link(page, 'Sweatbox').click();
  await page.getByRole('searchbox').fill('heel');
  await link(page, 'Heel slips').click();
  await expectShowing(page, ['old', 4]);
  await expect(words).toHaveValue('Heel slips');
});

test('a folder with two sequences asks which, and a double click adds the take', async ({ page }) => {
  const folder = await numberedSequence(join(scratch(), 'passes'), { frames: 3, tag: TAGS.new });
  for (const frame of [1, 2]) await numberedImage(join(folder, `shadow${frame}.png`), frame);
  await button(page, 'Add take').click();
  await pick(page, 'Pictures', 'Folder', folder);
  await page.getByLabel('Which one do you mean?').selectOption('frame.0001.png to frame.0003.png');
  await expectAccessible(page);
  const adding = Promise.withResolvers();
  await page.route(/\/takes$/, (route) => adding.promise.then(() => route.continue()));
  await nameAuthor(page);
  await button(page, 'Add the take').click();
  await button(page, 'Stop').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  adding.resolve();
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(read('takes/passes/take.json').media.frames).toBe(3);

  await link(page, 'Sweatbox').click();
  await button(page, 'New lot').click();
  await page.getByLabel('Name', { exact: true }).fill('walk');
  await pick(page, 'Footage', 'File', (await movies()).source);
  await button(page, 'Make the lot').click();
  await expect(page.getByRole('alert')).toContainText('already a lot named "walk"');
  expect(existsSync(join(lot, 'source'))).toBe(false);
});

test('the draft that is kept is the one that was on the screen', async ({ page }) => {
  const [folder, media] = [scratch(), await movies()];
  await button(page, 'Follow an export folder').click();
  await page.getByLabel('Export folder', { exact: true }).fill(folder);
  await submit(page, 'Follow it');
  cpSync(media.new, join(folder, 'seen.mp4'));
  await expectShowing(page, ['old', 0], ['new', 0]);
  await button(page, 'Keep as a take').click();
  cpSync(media.third, join(folder, 'later.mp4'));
  await expectShowing(page, ['old', 0], ['third', 0]);
  await submit(page, 'Add the take');
  expect(read('takes/seen/take.json').media.files).toMatchObject([{ name: 'seen.mp4' }]);
  await expect(page.getByRole('region', { name: 'Draft' })).toContainText('later.mp4');
});
