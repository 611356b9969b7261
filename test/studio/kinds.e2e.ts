import { expect } from 'playwright/test';
import { KEYS, keyedLot } from '../support/kinds.ts';
import { readNumber } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { getJson, postTask, serveStudio } from '../support/studio.ts';
import { button, expectAccessible, onScreen, send, submit, test, watch } from './pages.ts';

let studio;
let lotPath;

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
test.beforeEach(async () => {
  process.env.SWEATBOX_HOME = scratch();
  studio = await serveStudio((await keyedLot()).path);
  await expect.poll(async () => (await getJson(studio, 'folder')).lots).toHaveLength(1);
  lotPath = `lots/${(await getJson(studio, 'folder')).lots[0].key}`;
});
test.afterEach(() => studio.stop());

async function sit(page, kind) {
  const { result } = await postTask(studio, `${lotPath}/rounds`, { after: 'old', kind });
  await page.goto(studio.origin + result.seats[0].link);
  await page.getByLabel('Your name').fill('Critic 1');
  await button(page, 'Start watching').tap();
  return async () => (await postTask(studio, `${lotPath}/rounds/${result.round}/close`)).result;
}

test('a replay is one viewing, even through a reload or a second tab, then the questions, then a chance that is recorded @long', async ({
  page,
}) => {
  const close = await sit(page, 'replay');
  await expect(page.getByRole('slider')).toHaveCount(0);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(button(other, 'Play it once')).toBeVisible();
  await page.bringToFront();
  const savedViewing = () =>
    JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith('viewing'))?.[1] ?? '{}');
  // The page is reloaded from within, part-way through, since the shot is over in a moment.
  await page.evaluate(() => {
    const setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, value) {
      setItem.call(this, key, value);
      if (!(JSON.parse(value).log?.frames_covered >= 3)) return;
      Storage.prototype.setItem = Storage.prototype.removeItem = () => {};
      location.reload();
    };
  });
  await Promise.all([page.waitForEvent('load'), button(page, 'Play it once').tap()]);
  await expect(page.getByText('Your viewing was interrupted')).toBeVisible();
  const { log } = await page.evaluate(savedViewing);
  await expect.poll(async () => (await onScreen(page))[0]?.number).toBe(log.frames_covered);
  await button(other, 'Play it once').tap();
  await expect(button(other, 'Play the rest')).toBeVisible();
  expect(await page.evaluate(savedViewing)).toMatchObject({ starts: 1, log });
  // A viewing that stalls on a busy machine is carried on too.
  await expect(async () => {
    if (await button(page, 'Play the rest').isVisible()) await button(page, 'Play the rest').tap();
    await expect(page.getByLabel('Why?')).toBeVisible();
  }).toPass();
  await expect.poll(() => page.evaluate(savedViewing)).toEqual({});
  await page.reload();
  await page.getByRole('radio', { name: 'No' }).check();
  await expect(page.locator('canvas')).toHaveCount(0);
  await page.getByLabel('Why?').fill('Only numbers');
  await expect(other.getByLabel('Why?')).toHaveValue('Only numbers');
  await other.close();
  await button(page, 'Continue').tap();
  await expectAccessible(page);
  await button(page, 'Watch it again').tap();
  await send(page);
  await expect(button(page, 'Correct my answers')).toHaveCount(0);
  const [{ verdict, replies }] = (await close()).verdicts;
  expect(verdict).toMatchObject({ answers: { again: 'no' }, replayed: true });
  expect(replies).toContainEqual(expect.objectContaining({ id: 'interruptions' }));
});

test('an identity round shows the doodle, and each key as a still @long', async ({ page }) => {
  const close = await sit(page, 'identity');
  await page.getByRole('img', { name: 'Drawing 3 of 3' }).scrollIntoViewIfNeeded();
  await expect(page.getByText('Seen.')).toBeVisible();
  await expect(page.getByRole('img', { name: 'The doodle' })).toBeInViewport();
  const stills = await page.locator('canvas').evaluateAll((all) =>
    all.map((canvas) => {
      const context = new OffscreenCanvas(64, 36).getContext('2d');
      context.drawImage(canvas, 0, 0, 64, 36);
      return { width: 64, height: 36, data: [...context.getImageData(0, 0, 64, 36).data] };
    }),
  );
  expect(stills.map((still) => readNumber(still).number)).toEqual(KEYS);
  await expectAccessible(page);
  for (const yes of await page.getByRole('radio', { name: 'Yes' }).all()) await yes.check();
  await send(page);
  expect((await close()).entry.input.claims).toEqual(['drawing']);
});

test('a story round goes from the dialog, through a critic, to marks that a person settles', async ({
  page,
}) => {
  await page.goto(studio.url);
  await page.getByRole('link', { name: /walk/ }).click();
  await button(page, 'Open a round').click();
  await page.getByLabel('Kind of round').selectOption('story');
  await page.getByLabel('The action').fill('walk');
  await page.getByLabel('Every animal').fill('camel');
  await button(page, 'Add a question').click();
  await page.getByLabel('Question 1', { exact: true }).fill('Is it too slow?');
  await page.getByLabel('Answer', { exact: true }).selectOption('yes_no');
  await expectAccessible(page);
  await submit(page, 'Open the round');

  const [{ round, seats }] = (await getJson(studio, lotPath)).rounds;
  const lotPage = page.url();
  await page.goto(studio.origin + seats[0].link);
  await watch(page, 'Critic 1');
  await expect(page.getByText('too slow')).toHaveCount(0);
  await page.getByLabel('What is happening').fill('Walking');
  await page.getByLabel('Which animals').fill('a camel or a llama');
  await button(page, 'Continue').tap();
  await expect(page.getByLabel('What is happening')).toHaveCount(0);
  await page.getByRole('radio', { name: 'No' }).check();
  await send(page);

  await postTask(studio, `${lotPath}/rounds/${round}/close`);
  await page.goto(lotPage.replace(/lots\/.*/, `${lotPath}/rounds/${round}`));
  await button(page, 'Settle 1 doubtful mark').click();
  await page.getByRole('group', { name: 'camel' }).getByLabel('Named').check();
  await page.getByLabel('Marked by').fill('Teacher');
  await submit(page, 'Record my marks');
  await expect(page.getByRole('heading', { name: '1 of 1 fresh critic named the action' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Marked by Teacher' })).toBeVisible();
  await expectAccessible(page);
});
