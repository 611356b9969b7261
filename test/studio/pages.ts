// The studio and the critic's page, driven as a person would.

import { test as base, expect } from 'playwright/test';
import { violationsOf } from '../support/axe.ts';
import { TAGS } from '../support/movies.ts';
import { readNumber } from '../support/numbered.ts';

/** Fails a test whose page throws or breaks its content policy. A refused request is the test's own affair. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
        errors.push(message.text());
    });
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** Unfolds the list of every result on the Tests tab. */
export const showDetails = (page) =>
  page.getByRole('complementary', { name: 'Tests' }).getByText('Details', { exact: true }).click();

/** Chooses a file or a folder for one of a dialog's media fields. */
export function pick(page, field, kind, path) {
  return page
    .getByRole('group', { name: field, exact: true })
    .getByLabel(kind, { exact: true })
    .setInputFiles(path);
}

/** The studio suggests no author until somebody has typed one. */
export async function nameAuthor(page) {
  for (const author of await page.getByRole('dialog').getByLabel('Author', { exact: true }).all())
    if ((await author.inputValue()) === '') await author.fill('The Animator');
}

export async function submit(page, label) {
  await nameAuthor(page);
  await button(page.getByRole('dialog'), label).click();
  await expect(page.getByRole('dialog')).toBeHidden({ timeout: 90_000 });
}

export async function openRound(page, critics = 1) {
  await button(page, 'Open a round').click();
  await page.getByLabel('Critics', { exact: true }).fill(String(critics));
  await submit(page, 'Open the round');
}

export async function handOver(page) {
  await button(page, 'Hand over the screen').first().click();
  await expect.poll(() => page.url()).toMatch(/screen/);
  return page;
}

export async function watch(critic, name) {
  await critic.getByLabel('Your name').fill(name);
  await button(critic, 'Start watching').click();
  await expect(critic.getByText('Watched.')).toBeVisible({ timeout: 60_000 });
}

export const answerTo = (critic, question, side, answer) =>
  critic
    .getByRole('group', { name: question })
    .getByRole('group', { name: side, exact: true })
    .getByRole('radio', { name: answer, exact: true });

/** Prefers `side`, and says yes to everything. */
export async function approve(critic, side) {
  await critic.getByRole('radio', { name: side, exact: true }).check();
  for (const yes of await critic.getByRole('radio', { name: 'Yes' }).all()) await yes.check();
}

export async function send(critic) {
  await critic.getByRole('button', { name: /^Send my/ }).click();
  await expect(critic.getByText('Your verdict is saved')).toBeVisible();
}

export async function closeRound(page) {
  await button(page, 'Close the round and see the decision').click();
  const decision = page.getByRole('region', { name: 'Decision' });
  await expect(decision).toBeVisible();
  return decision;
}

/** The clip and frame that each of the player's screens shows. */
export async function onScreen(page) {
  const images = await page.locator('.player-stage canvas').evaluateAll((screens) =>
    screens.map((screen) => {
      const context = new OffscreenCanvas(64, 36).getContext('2d');
      if (screen.width > 0) context.drawImage(screen, 0, 0, 64, 36);
      return { width: 64, height: 36, data: [...context.getImageData(0, 0, 64, 36).data] };
    }),
  );
  return images.map((image) => readNumber(image));
}

/** Waits for the screens to show these `[clip, frame]`s, from left to right. */
export const expectShowing = (page, ...shown) =>
  expect
    .poll(() => onScreen(page))
    .toEqual(shown.map(([name, number]) => ({ tag: TAGS[name] ?? name, number })));

export const link = (within, name) => within.getByRole('link', { name }).first();

/** Opens one of the pages that the rack keeps under More. */
export async function goTo(page, name) {
  await button(page, 'More').click();
  await page.getByRole('button', { name: new RegExp(`^${name}`) }).click();
}

/** Drops real files and folders, as from the file manager. */
export async function dropOn(page, paths, { x = 600, y = 20 } = {}) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x, y, data });
  await browser.detach();
}

export async function expectAccessible(page) {
  const violations = await violationsOf(page);
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
