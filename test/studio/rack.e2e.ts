// A checkout of public lots: the rack, and each lot's history and records.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { readNumber } from '../support/numbered.ts';
import { FOOTAGE_TAG, publicCheckout } from '../support/public-lots.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, expectShowing, link, onScreen, test } from './pages.ts';

const MARKUP = '<img src=x onerror="throw 1"> ينسلّ الحصان';

let root;
let env;
let studio;

test.beforeAll(async () => {
  [root, env] = [await publicCheckout(), { SWEATBOX_HOME: scratch() }];
  studio = await serveStudio(root, env);
});
test.beforeEach(({ page }) => page.goto(studio.url));
test.afterAll(() => studio.stop());

const titles = (page) => page.getByRole('article').getByRole('heading');

test('the rack scrubs, filters, sorts and searches, follows the disk, and Back returns to it as it was', async ({
  page,
}) => {
  await expect(titles(page)).toHaveText(
    ['first-wave', 'guide', 'ceiling-fan', 'hare', 'owl', 'yak'].map((id) => `The ${id}`),
  );
  const owl = page.getByRole('article').filter({ hasText: 'The owl' });
  await expect(owl).toContainText(
    /Needs review.*Keys.*Fits the footage's pose.*Nobody has watched.*owl-gwp.*owl-lands/,
  );
  const cover = owl.locator('.cover');
  await cover.hover({ position: { x: (await cover.boundingBox()).width * (8.5 / 12), y: 20 } });
  const scrubbed = async () =>
    readNumber(
      await cover.locator('video').evaluate((video) => {
        const context = new OffscreenCanvas(64, 36).getContext('2d');
        context.drawImage(video, 0, 0, 64, 36);
        return { width: 64, height: 36, data: [...context.getImageData(0, 0, 64, 36).data] };
      }),
    )?.number;
  await expect.poll(scrubbed).toBe(8);

  await page.getByLabel('Order').selectOption('Most work first');
  await expect(titles(page).first()).toHaveText('The owl');
  await page.getByLabel('Stage', { exact: true }).selectOption('Queued');
  await expect(titles(page)).toHaveText(['The yak']);
  await page.getByLabel('Show').selectOption('Accepted by a panel');
  await link(page, 'Show them all').click();

  await page.getByRole('searchbox').pressSequentially('الحصان flick');
  await expect(titles(page)).toHaveCount(0);
  rmSync(join(env.SWEATBOX_HOME, 'cache/catalog'), { recursive: true });
  mkdirSync(join(root, 'shots/new/reviews'), { recursive: true });
  writeFileSync(
    join(root, 'shots/new/reviews/a.json'),
    JSON.stringify({ biggest_gap: `${MARKUP} flickers` }),
  );
  writeFileSync(join(root, 'shots/new/item.json'), JSON.stringify({ title: MARKUP }));
  await expect(titles(page)).toHaveText([MARKUP]);
  await expectAccessible(page);
  await titles(page).click();
  await link(page, 'History').click();
  await expect(page.getByRole('region', { name: 'Verdicts' })).toContainText(`${MARKUP} flickers`);
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('الحصان flick');
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
});

test('a click opens a card whose picture is replaced while the button is down', async ({ page }) => {
  const cover = page.getByRole('article').filter({ hasText: 'The owl' }).locator('.cover');
  await expect(cover.locator('img')).toBeVisible();
  const { x, y } = await cover.boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await cover.locator('img').dispatchEvent('error');
  await expect(cover.locator('img')).toHaveCount(0);
  await page.mouse.up();
  await expect(page).toHaveURL(/#\/lots\//);
});

test('history leads to the evidence, raw, and to the take; reported tests are called so @long', async ({
  page,
}) => {
  await link(page, /The owl/).click();
  await expectShowing(page, ['old', 0], ['new', 0], ['source', 0]);
  await link(page, 'History').click();
  await link(page.getByRole('list', { name: 'Ledger entries' }), /owl-v1/).click();
  const entry = page.getByRole('region', { name: 'Entry' });
  await expect(entry).toContainText(/not ready.*Close the gap.*review-v1\.jsonNot there/);
  await expectAccessible(page);
  await link(entry, 'integrated/revisions/v1/review-v1.json').click();
  await page.reload();
  await expect(page.getByRole('dialog')).toContainText('{"identity_bar_met":false,');
  await expectAccessible(page);
  await page.goBack();
  await link(entry, 'Watch the take').click();
  await expectShowing(page, ['old', 0], ['source', 0]);

  await link(page, 'About').click();
  await expect(page.getByRole('main')).toContainText(
    /Night birds.*public domain.*Sweatbox did not measure them.*FailsFits/,
  );
  await expect(button(page, 'Edit the record')).toBeHidden();
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
});

test("a critic's broken panel leads to its frame, and a vector take's planes can be hidden or soloed", async ({
  page,
}) => {
  await link(page, 'owl-gwp').click();
  await link(page, 'History').click();
  await link(page, 'Go there').click();
  await expect.poll(async () => (await onScreen(page))[1]).toEqual({ tag: FOOTAGE_TAG, number: 1 });
  const inked = () =>
    page
      .locator('.player-stage canvas')
      .first()
      .evaluate((canvas) =>
        [30, 140].filter(
          (x) =>
            canvas.getContext('2d').getImageData((x * canvas.width) / 160, canvas.height / 2, 1, 1).data[0] <
            128,
        ),
      );
  await expect.poll(inked).toEqual([30, 140]);
  await button(page, 'Hide Owl').click();
  await expect.poll(inked).toEqual([140]);
  await button(page, 'Solo Owl').click();
  await expect.poll(inked).toEqual([30]);
  await expectAccessible(page);
});
