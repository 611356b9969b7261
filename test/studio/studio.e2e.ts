import { appendFileSync, chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { input } from '../ledger/fixtures.ts';
import { sweatbox, sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { launchStudio, serveStudio } from '../support/studio.ts';
import {
  approve,
  button,
  closeRound,
  expectAccessible,
  expectShowing,
  handOver,
  link,
  pick,
  send,
  submit,
  test,
  watch,
} from './pages.ts';

let env;
let studio;

test.beforeEach(() => {
  env = { SWEATBOX_HOME: scratch() };
});
test.afterEach(() => studio.stop());

async function openComparison(page) {
  const media = await movies();
  const folder = scratch();
  studio = await serveStudio(folder, env);
  await page.goto(studio.url);
  await button(page, 'Compare two takes').click();
  await pick(page, 'Old take', 'File', media.old);
  await pick(page, 'New take', 'File', media.new);
  await pick(page, 'Footage', 'File', media.source);
  await submit(page, 'Open a blind round');
  return (await sweatboxJson(['lot', 'list', folder], { env })).lots[0].path;
}

test("a newcomer goes from the demo's first page to a decision", async ({ page }) => {
  test.slow();
  studio = await launchStudio(['serve'], env);
  await page.goto(studio.url);
  await expect(page.getByRole('link', { name: /Synthetic/ }).first()).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Be the critic').click();
  const critic = page;
  await expect(critic.getByText('These pictures are synthetic')).toBeVisible();
  await watch(critic, 'Critic 1');
  await expect(critic.getByRole('img', { name: 'The doodle' })).toBeVisible();
  await approve(critic, 'A');
  await send(critic);
  await closeRound(page);
  await expect(page.getByRole('heading', { name: /take preferred, 1 to 0/ })).toBeVisible();

  await page.getByRole('link', { name: 'Sweatbox' }).click();
  await expect(page.getByText('1 open round')).toHaveCount(1, { timeout: 180_000 });
});

test('a dropped movie becomes a take, which can be lined up, chosen and saved with labels @long', async ({
  page,
}) => {
  await openComparison(page);
  const showing = (...shown) => expectShowing(page, ...shown);
  await showing(['old', 0], ['new', 0], ['source', 0]);

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([Uint8Array.from(bytes)], '50% <i>done.mp4'));
      return dropped;
    },
    [...readFileSync((await movies()).third)],
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await button(page, 'Close').click();
  await link(page, 'Sweatbox').click();
  await page.getByRole('article').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('50% -i-done');
  await submit(page, 'Add the take');
  await showing(['new', 0], ['third', 0], ['source', 0]);

  await button(page, 'Slide new earlier').click({ clickCount: 2 });
  await button(page, 'Trim the footage').click();
  const still = page.waitForResponse(/poster\/2$/);
  await page.getByLabel('Drag to find where it should start').fill('2');
  expect((await still).ok()).toBe(true);
  await page.getByLabel('First frame of the footage').press('ArrowDown');
  await expectAccessible(page);
  await submit(page, 'Apply');
  await showing(['new', 2], ['third', 0], ['source', 1]);
  await button(page, 'Show old as the old take').click();
  await showing(['old', 0], ['third', 0], ['source', 1]);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save a labelled strip').click(),
  ]);
  expect(download.suggestedFilename()).toBe('old and new - old - 50% -i-done.mp4');
  expect(readFileSync(await download.path()).toString('latin1', 4, 8)).toBe('ftyp');

  await page.setViewportSize({ width: 390, height: 844 });
  await expectAccessible(page);
});

test('opening a lot warns of a torn or shortened ledger and of a changed verdict, and mends what it can @long', async ({
  page,
}) => {
  const lot = await openComparison(page);
  const critic = await handOver(page);
  await watch(critic, 'Critic 1');
  await approve(critic, 'A');
  await send(critic);
  await closeRound(page);
  await page.getByRole('link', { name: 'Watch the takes' }).click();
  await link(page, 'History').click();
  await expect(page.getByText('Nothing has been changed since it was recorded')).toBeVisible();
  const ledger = join(lot, 'ledger.jsonl');
  const whole = readFileSync(ledger, 'utf8');

  appendFileSync(ledger, '{"decision":');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('ledger.jsonl, line 2');
  await button(page, 'Mend the ledger').click();
  await expect(page.getByRole('alert')).toBeHidden();
  expect(readFileSync(ledger, 'utf8')).toBe(whole);

  writeFileSync(ledger, '');
  await page.reload();
  await expect(page.getByRole('alert').first()).toContainText('The ledger was shortened');
  expect((await sweatbox(['lot', 'check', lot], { env })).code).toBe(1);
  await button(page, 'The change is mine').click();
  await expect(page.getByRole('alert')).toHaveText([/its decision is not in the ledger/]);
  writeFileSync(ledger, whole);

  const [verdict] = JSON.parse(whole).input.evidence_refs[0].split('#');
  chmodSync(join(lot, verdict), 0o644);
  appendFileSync(join(lot, verdict), '\n');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText(`${verdict} is not what the critic sent`);
});

test('an entry can be recorded from a file, and an anchor saved that the command line accepts', async ({
  page,
}) => {
  const lot = await openComparison(page);
  const file = join(scratch(), 'held elsewhere.json');
  const record = async (entry) => {
    writeFileSync(file, JSON.stringify(entry));
    await pick(page, 'Entry', 'File', file);
  };
  await link(page, 'History').click();
  await page.getByText('For other tools').click();
  await button(page, 'Record from a file').click();
  await record(input('v9', { parent: 'v8' }));
  await button(page, 'Record it').click();
  await expect(page.getByRole('alert')).toContainText('no earlier entry is named "v8"');
  await record(input('v9'));
  await submit(page, 'Record it');
  await expect(page.locator('.entry')).toContainText('v9');

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Save an anchor' }).click(),
  ]);
  const verify = [
    'ledger',
    'verify',
    '--ledger',
    join(lot, 'ledger.jsonl'),
    '--anchor',
    await download.path(),
  ];
  expect(await sweatboxJson(verify, { env })).toMatchObject({ entries: 1, anchor_signature: 'trusted' });
});
