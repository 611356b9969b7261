// Starting a film of 300 shots against one of 30, how its cuts play, and what a new take costs.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright';
import { listLots } from '../src/main/catalog/index.ts';
import { addTake, createLot, openLot } from '../src/main/lots/index.ts';
import { cachePath, namesInFolder } from '../src/main/system/index.ts';
import { launchOptions } from '../test/support/chromium.ts';
import { numberedMovie, upTo } from '../test/support/numbered.ts';
import { scratch } from '../test/support/scratch.ts';
import { serveStudio } from '../test/support/studio.ts';
import { against } from './fresh.ts';
import { median, report, seconds } from './measure.ts';

const ROUNDS = 9;
/** The rest are copies of these, which no start reaches. */
const DISTINCT = 6;
const FRAMES = 24;

const takeOf = (tag) =>
  numberedMovie(join(scratch(), 'take.mp4'), { frames: FRAMES, width: 640, height: 360, tag });

const originals = scratch();
for (const tag of upTo(DISTINCT)) {
  const { lot } = await createLot(join(originals, `sh${tag}`), {});
  await addTake(lot, { name: 'v1', media: await takeOf(tag), author: 'animator' });
}
const films = [30, 300].map((count) => {
  const folder = scratch();
  for (const at of upTo(count))
    cpSync(join(originals, `sh${at % DISTINCT}`), join(folder, `sh${at}`), { recursive: true });
  return { folder, times: [] };
});
// A file written in the last two seconds is always read again.
await setTimeout(2500);
for (const film of films) {
  await listLots(film.folder);
  film.studio = await serveStudio(film.folder);
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const reached = (frame) =>
  page.waitForFunction((frame) => document.querySelector('[role=slider]')?.ariaValueNow > frame, frame);
const proxies = async () =>
  (await namesInFolder(cachePath('media'))).filter((name) => /^\w+\.parts$/.test(name));

async function open({ studio }) {
  await page.goto(`${studio.url}#/film`);
  await page.locator('.player-stage[aria-busy=false]').waitFor();
}

async function leave() {
  await page.keyboard.press('Home');
  await page.goto('about:blank');
  await setTimeout(300);
}

// The first round warms both studios.
for (const round of upTo(ROUNDS + 1)) {
  for (const film of films) {
    for (const name of await proxies()) rmSync(cachePath('media', name));
    const opening = await seconds(() => open(film));
    const starting = await seconds(() => page.keyboard.press('Space').then(() => reached(1)));
    if (round > 0) film.times.push({ opening, starting });
    await leave();
  }
}
for (const [name, timeOf] of Object.entries({
  'From Play to the next frame': ({ starting }) => starting,
  'From loading the page to playing': ({ opening, starting }) => opening + starting,
})) {
  const [few, many] = films.map((film) => median(film.times.map(timeOf)));
  report(`${name}, 300 shots over 30`, many / few, '×', { atMost: 1.25, detail: against(many, few) });
}

await open(films[1]);
await page.getByRole('slider').evaluate((slider) => {
  window.shown = [];
  const note = () => shown.push({ frame: slider.ariaValueNow - 1, at: performance.now() });
  new MutationObserver(note).observe(slider, { attributeFilter: ['aria-valuenow'] });
});
await page.keyboard.press('Space');
await reached(20 * FRAMES);
const shown = await page.evaluate(() => window.shown);
const steps = shown.slice(1).map(({ frame, at }, before) => ({
  ms: at - shown[before].at,
  isCut: Math.floor(frame / FRAMES) > Math.floor(shown[before].frame / FRAMES),
}));
const [across, within] = [true, false].map((wanted) => {
  const times = steps.filter(({ isCut }) => isCut === wanted).map(({ ms }) => ms);
  return times.reduce((sum, ms) => sum + ms) / times.length;
});
report('Time between frames across 20 cuts, over within shots', across / within, '×', {
  atMost: 1.25,
  detail: `${across.toFixed(0)} ms against ${within.toFixed(0)} ms`,
});

await page.keyboard.press('Home');
const before = await proxies();
await addTake(await openLot(join(films[1].folder, 'sh0')), { name: 'v2', media: await takeOf(DISTINCT) });
await page.getByRole('img', { name: 'sh0: v2' }).waitFor();
await page.keyboard.press('Space');
await reached(DISTINCT * FRAMES);
report('Proxies made after a new take of one shot', (await proxies()).length - before.length, '', {
  atMost: 1,
});

await browser.close();
for (const { studio } of films) await studio.stop();
