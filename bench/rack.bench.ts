// Opening a folder of lots, cold and warm, and whether the rack stalls.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright';
import { listLots } from '../src/main/catalog/catalog.ts';
import { cachePath } from '../src/main/system/places.ts';
import { launchOptions } from '../test/support/chromium.ts';
import { upTo } from '../test/support/numbered.ts';
import { publicCheckout } from '../test/support/public-lots.ts';
import { scratch } from '../test/support/scratch.ts';
import { postTask, serveStudio } from '../test/support/studio.ts';
import { median, report, seconds } from './measure.ts';

/** What browsers call a long task. */
const STALL_MS = 50;

const checkout = await publicCheckout();
const [few, many] = [folderOf(300), folderOf(3000)];
// A file written in the last two seconds is always read again.
await setTimeout(2500);

await listLots(checkout);
const scan = (folder) => {
  rmSync(cachePath('catalog'), { recursive: true });
  return seconds(() => listLots(folder));
};
// A short scan is at the mercy of a moment's noise, so it is run before and after the long one.
const short = [await scan(few), await scan(few), await scan(few)];
const long = await scan(many);
const warm = median([
  await seconds(() => listLots(many)),
  await seconds(() => listLots(many)),
  await seconds(() => listLots(many)),
]);
for (const _ of upTo(2)) short.push(await scan(few));
const cold = { few: median(short), many: long };
const against = (a, b) => `${a.toFixed(2)} s against ${b.toFixed(2)} s`;
report('Cold scan, 3,000 lots over 300', cold.many / cold.few, '×', {
  atMost: 10,
  detail: against(cold.many, cold.few),
});
report('Warm open of 3,000, speed over cold', cold.many / warm, '×', {
  atLeast: 5,
  detail: against(warm, cold.many),
});

const studio = await serveStudio(scratch(), { SWEATBOX_HOME: process.env.SWEATBOX_HOME });
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
await page.goto(studio.url);
rmSync(cachePath('catalog'), { recursive: true });
const firstCards = await seconds(async () => {
  await postTask(studio, 'folder', { path: many });
  await page.reload();
  await page.locator('article').first().waitFor();
});
report('From opening 3,000 to the first cards, over a cold scan', firstCards / cold.many, '×', {
  atMost: 0.05,
  detail: against(firstCards, cold.many),
});
await page.getByText('3,000 lots').waitFor({ timeout: 300_000 });
await page.waitForTimeout(2000);

await stalls('Scrolling 3,000 lots, longest task', async () => {
  for (const _ of upTo(150)) {
    await page.mouse.wheel(0, 600);
    await page.waitForTimeout(16);
  }
});
await page.evaluate(() => scrollTo(0, 0));
const waits = [];
await stalls('Searching them, longest task', async () => {
  for (const number of [1234, 2345, 2999, 1001, 2468]) {
    await page.getByRole('searchbox').clear();
    await page.getByRole('searchbox').pressSequentially(`the ${number}`.slice(0, -1), { delay: 120 });
    await page.keyboard.press(`${number % 10}`);
    waits.push(
      await seconds(() => page.waitForFunction(() => document.querySelectorAll('article').length === 1)),
    );
  }
});
report('From the last key to the result', median(waits) * 1000, 'ms');
await browser.close();
await studio.stop();
rmSync(cachePath(), { recursive: true });

/** Copies of an assembled public lot: two revisions, a ledger, two reviews, tests, a source and a doodle. */
function folderOf(count) {
  const folder = scratch();
  const original = join(checkout, 'shots/owl');
  const item = readFileSync(join(original, 'item.json'), 'utf8');
  mkdirSync(join(folder, 'shots'));
  for (const index of upTo(count)) {
    const lot = join(folder, `shots/owl-${index}`);
    cpSync(original, lot, { recursive: true });
    writeFileSync(join(lot, 'item.json'), item.replaceAll('owl', `owl-${index}`));
  }
  return folder;
}

async function stalls(name, task) {
  await page.evaluate(() => {
    window.longest = 0;
    window.watcher?.disconnect();
    window.watcher = new PerformanceObserver((list) => {
      window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration));
    });
    window.watcher.observe({ type: 'longtask' });
  });
  await task();
  const longest = await page.evaluate(() => window.longest);
  report(name, longest, 'ms', {
    atMost: STALL_MS,
    detail: longest === 0 ? `none of ${STALL_MS} ms or more` : '',
  });
}
