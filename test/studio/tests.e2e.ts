// The pictures of a take's tests: the list, the plot, the overlay and the rack's matrix.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { TAGS } from '../support/movies.ts';
import { numberedSequence, readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { button, expectAccessible, expectShowing, link, showDetails, test } from './pages.ts';

const ARCS = 'The head moves in arcs';
const FRAMES = 12;
const POP = { frame: 7, head: [76, 60] };

let lot;
let studio;

/** A head that glides across the take "steady", and pops in its revision "popped". */
test.beforeAll(async () => {
  test.slow();
  const [folder, env] = [scratch(), { SWEATBOX_HOME: scratch() }];
  lot = join(folder, 'nod');
  writeFileSync(join(folder, 'sweatbox.json'), JSON.stringify({ constraints: ['M6'] }));
  await sweatboxJson(['lot', 'new', lot], { env });
  await sweatboxJson(['lot', 'new', join(folder, 'unstarted')], { env });
  const steady = upTo(FRAMES).map((frame) => ({ head: [20 + 8 * frame, 30] }));
  for (const [name, tag, poses, ...lineage] of [
    ['steady', TAGS.old, steady],
    ['popped', TAGS.new, steady.with(POP.frame, { head: POP.head }), '--parent', 'steady'],
  ]) {
    const file = join(scratch(), 'poses.json');
    writeFileSync(file, JSON.stringify(poses));
    const frames = await numberedSequence(scratch(), { frames: FRAMES, tag });
    await sweatboxJson(['take', 'add', lot, name, frames, '--poses', file, ...lineage], { env });
  }
  for (const take of ['steady', 'popped']) await sweatbox(['test', lot, '--take', take], { env });
  studio = await serveStudio(folder, env);
});
test.beforeEach(({ page }) => page.goto(studio.url));
test.afterAll(() => studio.stop());

const finding = (page) => page.getByRole('region', { name: 'Finding' });
const fault = (page) => page.locator('.overlay [data-tone=fault]');

/** The take is alone on a screen of another shape, so its frame is read from under the overlay. */
async function expectOn(page, number) {
  const read = () =>
    page.locator('.overlay').evaluate((overlay) => {
      const canvas = overlay.closest('.player-picture').querySelector('canvas');
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = overlay.parentElement;
      const context = new OffscreenCanvas(64, 36).getContext('2d');
      context.drawImage(canvas, offsetLeft, offsetTop, offsetWidth, offsetHeight, 0, 0, 64, 36);
      return { width: 64, height: 36, data: [...context.getImageData(0, 0, 64, 36).data] };
    });
  await expect.poll(async () => readNumber(await read())).toEqual({ tag: TAGS.new, number });
}

/** Changes what the server answers, for states that are too brief or too large to bring about. */
const amend = (page, url, change) =>
  page.route(url, async (route) => route.fulfill({ json: change(await (await route.fetch()).json()) }));

test.afterEach(({ page }) => page.unrouteAll({ behavior: 'ignoreErrors' }));

test('a failure leads to its frame, with its mark on the fault and its plot over the parent', async ({
  page,
}) => {
  await link(page, /nod/).click();
  await link(page, /tests? fails?/).click();
  await expect(page.getByRole('region', { name: 'Since the parent take' })).toContainText(
    `Worse than steady${ARCS}: now fails`,
  );
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText(
    /The head jumps off its arc on frames? .*Not checked: timing and pose\..*Add footage/,
  );
  await showDetails(page);
  await expect(link(page.getByRole('list', { name: 'Measured' }), /./)).toContainText(
    /in arcsHard constraintFails.* pxat most 4/,
  );
  await expect(finding(page)).toContainText('Worst frame: 8');
  await expectOn(page, POP.frame);
  const [picture, mark] = [await page.locator('.overlay').boundingBox(), await fault(page).boundingBox()];
  expect(((mark.x + mark.width / 2 - picture.x) / picture.width) * 160).toBeCloseTo(POP.head[0], 0);
  expect(((mark.y + mark.height / 2 - picture.y) / picture.height) * 90).toBeCloseTo(POP.head[1], 0);
  await expect(page.locator('.plot-key')).toContainText(/popped [1-9].*steady 0The bar: at most 4/);
  await expectAccessible(page);

  const plot = page.locator('.time-plot');
  await plot.click({ position: { x: ((await plot.boundingBox()).width * 2.5) / FRAMES, y: 20 } });
  await expectOn(page, 2);
  await expect(fault(page)).toHaveCount(0);
  await page.keyboard.press('ArrowRight');
  await expectOn(page, 3);
  await button(finding(page), 'Its sharpest jerk').press('Enter');
  await expectOn(page, POP.frame);

  const download = page.waitForEvent('download');
  await link(page, 'Export').click();
  const rows = JSON.parse(readFileSync(await (await download).path(), 'utf8'));
  expect(JSON.stringify(rows)).toContain('"M6"');

  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
  await link(page, 'Screen').click();
  await expectShowing(page, ['old', POP.frame], ['new', POP.frame]);
});

test('what was not run is folded behind the button that supplies it, and the table has every test', async ({
  page,
}) => {
  await link(page, /nod/).click();
  await link(page, 'Tests').click();
  await showDetails(page);
  const rest = page.getByRole('region', { name: 'Not measured' });
  await button(rest, 'Add footage').click();
  await expect(page.getByRole('dialog', { name: 'Add footage' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(link(rest, "Fits the footage's pose")).toBeHidden();
  await rest.getByText(/need footage/).press('Enter');
  await link(rest, "Fits the footage's pose").click();
  await expect(finding(page)).toContainText(/Not run.*no footage.*Add footage/);

  await button(page, 'All 31').click();
  await expect(page.getByRole('dialog').getByRole('link')).toHaveCount(31);
  await expectAccessible(page);
  await link(page.getByRole('dialog'), ARCS).click();
  await expectOn(page, POP.frame);
  await page.getByLabel('Take', { exact: true }).selectOption('steady');
  await expect(finding(page)).toContainText(`${ARCS}Passes`);
  await page.reload();
  await expect(finding(page)).toContainText(`${ARCS}Passes`);
});

test("the matrix follows the rack's filters, and its cells are reached by keyboard", async ({ page }) => {
  rmSync(join(lot, 'takes/popped/tests.json'));
  await button(page, 'Test matrix').click();
  await expect(page.getByText('1 lot is unmeasured')).toBeVisible();
  await button(page, 'Measure all').click();
  const matrix = page.getByRole('table', { name: 'Lots against tests' });
  await expect(matrix.getByRole('rowheader')).toHaveText(['nodpopped', 'unstarted']);
  await expect(link(matrix, `${ARCS}: Fails`)).toBeVisible();
  await expect(matrix).not.toContainText('Parallax');
  await expectAccessible(page);
  await page.getByLabel('Show').selectOption('Failing tests');
  await expect(matrix.getByRole('rowheader')).toHaveText(['nodpopped']);
  await link(page, /Show \d+ tests/).click();
  await expect(matrix).toContainText('Parallax');
  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);

  await link(matrix, /nod/).focus();
  for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(finding(page)).toContainText(ARCS);
  await expectOn(page, POP.frame);
});

test('a matrix of 3,000 lots keeps few rows on the page, its heads in sight, and its place @long', async ({
  page,
}) => {
  await amend(page, /\/api\/folder/, (folder) => ({
    ...folder,
    lots: folder.lots && upTo(3000).map((at) => ({ ...folder.lots[0], key: `k${at}`, title: `Lot ${at}` })),
  }));
  await page.reload();
  await button(page, 'Test matrix').click();
  await page.locator('.matrix').evaluate((matrix) => matrix.scrollTo(0, matrix.scrollHeight));
  await expect(link(page, /Lot 2999/)).toBeInViewport();
  await expect(page.getByRole('columnheader').first()).toBeInViewport();
  expect(await page.getByRole('row').count()).toBeLessThan(40);
  await link(page, /Lot 2999/).click();
  await page.goBack();
  await expect(link(page, /Lot 2999/)).toBeInViewport();
});

test('a stale result says so, and measuring can be stopped and started', async ({ page }) => {
  await amend(page, /\/tests\?take=/, (view) => ({
    ...view,
    results: view.results.map((result) => ({ ...result, is_stale: true })),
    measuring: { label: 'Tracing', done: 1, total: 4 },
  }));
  await link(page, /nod/).click();
  await link(page, 'Tests').click();
  await expect(finding(page)).toContainText('Stale');
  await expect(page.getByRole('progressbar', { name: 'Tracing' })).toHaveAttribute('value', '0.25');
  for (const [label, url] of [
    ['Stop', /\/tests\/cancel$/],
    ['Measure again', /\/tests$/],
  ]) {
    const [response] = await Promise.all([page.waitForResponse(url), button(page, label).click()]);
    expect(response.ok()).toBe(true);
  }
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await expect(button(page, 'Stop')).toBeHidden();
  await expect(finding(page)).not.toContainText('Stale');
});

test('a finding on a slid take has the number that the player shows', async ({ page }) => {
  await sweatboxJson(['lot', 'align', lot, '--slide', 'popped=4']);
  try {
    await link(page, /nod/).click();
    await link(page, 'Tests').click();
    await button(finding(page), 'Worst frame: 8').click();
    await expectOn(page, POP.frame);
    await expect(page.locator('.player-counter')).toHaveText('812 of 16');
  } finally {
    await sweatboxJson(['lot', 'align', lot, '--reset']);
  }
});
