// The waits around a new take in the studio, against the command that one would write by hand to see it.
import { readdirSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { addTake, createLot } from '../src/main/lots/index.ts';
import { cachePath } from '../src/main/system/places.ts';
import { button, link, nameAuthor, pick } from '../test/studio/pages.ts';
import { ffmpeg, upTo } from '../test/support/numbered.ts';
import { scratch } from '../test/support/scratch.ts';
import { serveStudio } from '../test/support/studio.ts';
import { inBrowser } from './browser.ts';
import { median, report, seconds } from './measure.ts';

const ROUNDS = 3;
const BT709 = ['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'bt709'];
const STACKED = '[0]scale=-2:540[a];[1]scale=-2:540[b];[2]scale=-2:540[c];[a][b][c]hstack=3';
const folder = scratch();

/** 5 s of 1080p, as in the strip's benchmark, with a box that tells it from the others. */
async function clip(name, place) {
  const box = `drawbox=x=${200 * place}:y=400:w=150:h=150:t=fill:c=white`;
  const picture = `testsrc2=s=1920x1080:r=24:d=5,drawgrid=w=97:h=97:t=1:c=black,${box}`;
  const path = join(folder, `${name}.mp4`);
  await ffmpeg(['-f', 'lavfi', '-i', picture, '-preset', 'veryfast', ...BT709, path]);
  return path;
}

const [source, first] = [await clip('source', 8), await clip('first', 9)];
const { lot } = await createLot(join(folder, 'shot'), { source });
await addTake(lot, { name: 'first', media: first, author: 'animator' });
await addTake(lot, { name: 'second', media: await clip('second', 7), author: 'animator' });
const studio = await serveStudio(lot.path);

await inBrowser(studio, async (page) => {
  await link(page, /shot/).click();
  await page.getByRole('img', { name: 'New: second' }).waitFor();
  await watchOnce(page);
  const rounds = [];
  for (const round of upTo(ROUNDS))
    rounds.push(await addOne(page, `take-${round}`, await clip(`take-${round}`, round)));
  reportWaits('A redrawn take', rounds);
  // What was done to a take with keys is known only once all of it has been compared with its parent.
  reportWaits('A take with keys', [await addOne(page, 'keyed', await clip('keyed', 5), '0, 24')]);

  const playhead = page.getByRole('slider', { name: 'Frame' });
  await playhead.click();
  const [frame, made] = [await playhead.getAttribute('aria-valuenow'), proxies()];
  const times = [];
  for (const name of ['second', 'take-0', 'take-2']) {
    const choose = button(page, `Show ${name} as the new take`);
    times.push((await choose.evaluate(timeFromPress, { name })).picture);
    await page.waitForFunction(() => !document.querySelector('.player-proxy'));
  }
  const moved = (await playhead.getAttribute('aria-valuenow')) - frame;
  await watchOnce(page);
  report('Choosing a take seen before, to its picture', 1000 * median(times), 'ms');
  report('Choosing a take seen before, proxies encoded', proxies() - made, '', { atMost: 0 });
  report('Choosing a take seen before, the playhead moved by', Math.abs(moved), 'frames', { atMost: 0 });
}).finally(() => studio.stop());

/** Times the plain command, and straight after it the studio. */
async function addOne(page, name, media, keys = '') {
  const inputs = [first, media, source].flatMap((path) => ['-i', path]);
  const plain = await seconds(() =>
    ffmpeg([...inputs, '-filter_complex', STACKED, join(folder, 'plain.mp4')]),
  );
  await button(page, 'Add take').click();
  await pick(page, 'Pictures', 'File', media);
  await nameAuthor(page);
  await page.getByRole('dialog').getByText('More', { exact: true }).click();
  await page.getByRole('dialog').getByLabel('Keys', { exact: true }).fill(keys);
  const ours = await button(page, 'Add the take').evaluate(timeFromPress, { name, plays: true });
  const [load] = loadavg();
  await watchOnce(page);
  return { plain, ...ours, load };
}

function reportWaits(what, rounds) {
  for (const [until, wait, atMost] of [
    ['it is stored', 'stored'],
    ['its first picture', 'picture', 0.1],
    ['it plays in sync', 'playing', 0.25],
  ]) {
    const ratio = (round) => round[wait] / round.plain;
    const middle = rounds.find((round) => ratio(round) === median(rounds.map(ratio)));
    const detail = `${middle[wait].toFixed(2)} s against ${middle.plain.toFixed(2)} s, load ${middle.load.toFixed(0)}`;
    report(`${what}: until ${until}, over plain`, ratio(middle), '×', { atMost, detail });
  }
}

function proxies() {
  return readdirSync(cachePath('media')).filter((name) => name.includes('.parts')).length;
}

/** Plays to the end and goes back to the start, and lets the studio finish what it does in the background. */
async function watchOnce(page) {
  if (await button(page, 'Play').isVisible()) await button(page, 'Play').click();
  await page.waitForFunction(() => document.querySelector('[aria-label=Frame]').ariaValueNow > 110);
  await page.keyboard.press('Home');
  await page.waitForTimeout(10_000);
}

/** Runs in the page: seconds from a press until a take is painted and, with Play pressed then, until frames go by. */
async function timeFromPress(pressed, { name, plays }) {
  const start = performance.now();
  const until = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
  };
  performance.clearResourceTimings();
  pressed.click();
  const picture = await until(
    `.player-stage[aria-busy=false] canvas[aria-label$="${name}"]:not([aria-label^=Old])`,
  );
  if (!plays) return { picture };
  const paused = document.querySelector('[aria-label=Frame]').ariaValueNow;
  document.querySelector('[aria-label=Play]').click();
  const playing = await until(`[aria-label=Frame]:not([aria-valuenow="${paused}"])`);
  const adding = performance.getEntriesByType('resource').find(({ name }) => name.endsWith('/takes'));
  return { picture, playing, stored: (adding.responseEnd - start) / 1000 };
}
