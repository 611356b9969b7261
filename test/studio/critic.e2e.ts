import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { verdictBytes } from '../support/verdicts.ts';
import { answerTo, approve, button, expectAccessible, handOver, send, test, watch } from './pages.ts';

let env;
let lot;
let link;
let studio;

test.beforeAll(() => {
  env = { SWEATBOX_HOME: scratch() };
});
test.beforeEach(async () => {
  const media = await movies();
  lot = join(scratch(), 'walk');
  const args = ['compare', media.old, media.new, '--source', media.source, '--lot', lot, '--critics', '2'];
  const { seats } = await sweatboxJson(args, { env });
  studio = await serveStudio(lot, env);
  link = studio.origin + seats[0].link;
});
test.afterEach(() => studio.stop());

const verdicts = () =>
  readdirSync(join(lot, 'reviews'))
    .filter((name) => /v\d+\.json$/.test(name))
    .map((name) => JSON.parse(readFileSync(join(lot, 'reviews', name), 'utf8')));

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('each picture is full width, and a half-written form survives a reload', async ({ page }) => {
    await page.goto(link);
    await watch(page, 'Critic 1');
    const widths = await page
      .locator('.player canvas')
      .evaluateAll((all) => all.map((each) => each.clientWidth));
    expect(widths).toEqual([390, 390, 390]);
    await answerTo(page, 'Is it ready?', 'B', 'Unsure').check();
    await page.getByLabel('smallest repair').fill('שני פריימים\nlater');
    await expectAccessible(page);

    await page.reload();
    await expect(answerTo(page, 'Is it ready?', 'B', 'Unsure')).toBeChecked();
    await approve(page, 'A');
    await send(page);
    expect(verdicts()).toMatchObject([
      { critic: { name: 'Critic 1' }, preference: 'A', repair: 'שני פריימים\nlater' },
    ]);
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  });

  test('a small screen leads to the picture that is out of sight, and has room to scrub @long', async ({
    page,
  }) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await page.goto(link);
    await page.getByLabel('Your name').fill('Critic 1');
    await button(page, 'Start watching').tap();
    await button(page, 'Watch Source').tap({ timeout: 60_000 });
    await expect(button(page, 'Answer')).toBeVisible({ timeout: 60_000 });
    expect((await page.getByRole('slider', { name: 'Frame' }).boundingBox()).width).toBeGreaterThan(200);

    await button(page, 'More views').tap();
    await button(page, 'Zoom in').tap();
    await button(page, 'Back to normal viewing').tap();
    await expect(button(page, 'Stacked')).toHaveAttribute('aria-pressed', 'true');
  });
});

test('a verdict whose reply was lost is stored once, and a correction names it', async ({ page }) => {
  await page.goto(link);
  await watch(page, 'Critic 1');
  await approve(page, 'A');
  await page.route('**/verdict', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, 'Send my verdict').click();
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await send(page);
  expect(verdicts()).toHaveLength(1);

  await button(page, 'Correct my answers').click();
  await page.getByRole('radio', { name: 'No difference' }).check();
  await send(page);
  expect(verdicts()).toMatchObject([
    { preference: 'A' },
    { preference: 'same', corrects: expect.stringMatching(/-s1-v1$/) },
  ]);

  await sweatboxJson(['review', 'close', lot], { env });
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('This review is over');
});

test('a handed-over screen shows no take through a reload or Back, and passes to the next critic', async ({
  page,
}) => {
  await page.goto(studio.url);
  await page.getByRole('link', { name: /walk/ }).click();
  const critic = await handOver(page);
  await page.goBack();
  await page.reload();
  await watch(critic, 'Critic 1');
  expect(`${await page.title()} ${await page.locator('body').innerText()}`).not.toMatch(
    /\b(old|new|walk)\b/i,
  );
  await approve(critic, 'B');
  await critic.getByLabel('one gap').fill('A pops');
  await send(critic);
  await page.reload();
  await button(critic, 'Correct my answers').click();
  await expect(critic.getByLabel('one gap')).toHaveValue('A pops');
  await button(critic, 'Leave it as it was').click();

  // A quick double click presses it twice. A slow one ends on "Back to the studio", which has moved into its place.
  const { x, y, width, height } = await button(page, 'Seat the next critic').boundingBox();
  await page.mouse.dblclick(x + width - 20, y + height / 2);
  await expect(critic.getByLabel('Your name')).toHaveValue('');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(page.getByRole('alert').or(page.getByRole('dialog'))).toHaveCount(0);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('A pops');
  await button(page, 'Back to the studio').click();
  await button(page, 'Show the studio').click();
  await button(page, 'Close the round').click();
  await expect(page.getByRole('dialog')).toContainText('1 seat is empty');
  await button(page.getByRole('dialog'), 'Close the round').click();
  await expect(page.getByRole('region', { name: 'Decision' })).toContainText('Needs review');

  const [, side] = /New, shown as (.)/.exec(await page.getByRole('main').innerText());
  await page.getByRole('link', { name: 'walk', exact: true }).click();
  await page.getByRole('link', { name: 'History' }).click();
  await expect(page.getByRole('region', { name: 'Verdicts' })).toContainText(
    `A pops [${side} was the new take]`,
  );
});

test("the history says when a decision rests on a model's verdict", async ({ page }) => {
  const body = verdictBytes(await (await fetch(`${link}brief`)).json(), { kind: 'model' });
  await (await fetch(`${link}strip.mp4`)).arrayBuffer();
  // It is refused until there has been time for a viewing.
  await expect(async () =>
    expect((await fetch(`${link}verdict`, { method: 'POST', body })).ok).toBe(true),
  ).toPass();
  await sweatboxJson(['review', 'close', lot], { env });
  await page.goto(studio.url);
  await page.getByRole('link', { name: /walk/ }).click();
  await page.getByRole('link', { name: 'History' }).click();
  await expect(page.getByRole('region', { name: 'Entry' })).toContainText('rests on the verdict of a model');
});
