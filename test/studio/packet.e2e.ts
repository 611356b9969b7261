import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'playwright/test';
import { sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { approve, button, expectAccessible, link, onScreen, test, watch } from './pages.ts';

async function openLot() {
  const [media, folder, env] = [await movies(), scratch(), { SWEATBOX_HOME: scratch() }];
  const lot = join(folder, 'walk');
  await sweatboxJson(['compare', media.old, media.new, '--lot', lot], { env });
  return { folder, lot, env };
}

async function finish(critic) {
  await critic.getByRole('button', { name: /^Keep my/ }).click();
  await expect(critic.getByRole('heading', { name: 'hand your answers back' })).toBeVisible();
}

test('a packet runs from disk with storage refused, and its file is imported', async ({ page }) => {
  const { folder, lot, env } = await openLot();
  const { path } = await sweatboxJson(['review', 'packet', lot, '-o', join(folder, 'p.html')], { env });
  const asked = [];
  page.on('request', (request) => asked.push(new URL(request.url()).protocol));
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Refused', 'SecurityError');
      },
    }),
  );
  await page.goto(pathToFileURL(path).href);
  await watch(page, 'Critic 1');
  await page.getByLabel('smallest repair').fill('</script> שני פריימים');
  await page.reload();
  await approve(page, 'B');
  await finish(page);
  await page.reload();
  await expect(page.getByText('will forget your answers')).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'Save as a file').click()]);
  expect(asked.filter((protocol) => !/^(blob|data):$/.test(protocol))).toEqual(['file:', 'file:', 'file:']);

  const { verdicts } = await sweatboxJson(['review', 'import', folder, await download.path()], { env });
  const stored = JSON.parse(readFileSync(join(lot, 'reviews', `${verdicts[0].verdict}.json`), 'utf8'));
  expect(stored).toMatchObject({ preference: 'B', repair: '</script> שני פריימים' });
});

test('the studio saves a packet, and takes its pasted verdict and correction @long', async ({
  page,
  browser,
}) => {
  const { folder, lot, env } = await openLot();
  const studio = await serveStudio(lot, env);
  try {
    await page.goto(studio.url);
    await link(page, /walk/).click();
    await button(page, 'Save a packet').click();
    await page.getByLabel('Into the folder').fill(folder);
    await expectAccessible(page);
    await button(page, 'Save').click();
    const path = await page.locator('.place bdi').innerText();
    await button(page, 'Done').click();

    const critic = await browser.newPage();
    const cut = join(folder, 'cut.html');
    writeFileSync(cut, readFileSync(path).subarray(0, -1000));
    await critic.goto(pathToFileURL(cut).href);
    await expect(critic.getByText('the file was cut short')).toBeVisible();
    // Plain http, as on a static site. The route answers, so nothing leaves the browser.
    await critic.route('**', (route) => route.fulfill({ path }));
    await critic.goto('http://static.test/review.html');
    await watch(critic, 'Critic 1');
    await critic.keyboard.press('End');
    for (const number of [11, 10, 9, 8, 7, 6]) {
      await expect
        .poll(async () => (await onScreen(critic)).map((shown) => shown?.number))
        .toEqual([number, number]);
      await critic.keyboard.press('ArrowLeft');
    }
    await approve(critic, 'A');
    await finish(critic);
    await button(critic, 'Copy as text').click();
    await expect(button(critic, 'Copied')).toBeVisible();
    const first = await critic.getByLabel('as text').inputValue();
    await button(critic, 'Correct my answers').click();
    await expect(button(critic, 'Hand back what you have')).toBeVisible();
    await critic.getByRole('radio', { name: 'No difference' }).check();
    await finish(critic);
    const second = await critic.getByLabel('as text').inputValue();
    await critic.close();

    await button(page, 'Import verdicts').click();
    await page.getByLabel('paste their text').fill(first.slice(0, -40));
    await button(page, 'Import the text').click();
    await expect(page.getByRole('alert')).toContainText('cut short');
    await page.getByLabel('paste their text').fill(`Here you are:\n${first.replace(/^/gm, '> ')}`);
    await button(page, 'Import the text').click();
    await expect(page.getByRole('dialog')).toContainText('Imported the verdict of Critic 1.');
    await page
      .getByLabel('Choose files')
      .setInputFiles({ name: 'v.txt', mimeType: 'text/plain', buffer: Buffer.from(second) });
    await expect(page.getByRole('dialog')).toContainText(/was imported already.*Imported the verdict/);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await button(page, 'Close the round').click();
    await expect(page.getByText('It came by packet.')).toHaveCount(2);
  } finally {
    await studio.stop();
  }
});
