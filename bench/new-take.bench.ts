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

/** 5 s of 1080p, as in the strip's benchmark, with a box that tells it from the others from a frame on. */
async function clip(name, place, from = 0) {
  const box = `drawbox=x=${200 * place}:y=400:w=150:h=150:t=fill:c=white:enable='gte(n,${from})'`;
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
  for (const round of upTo(ROUNDS)) {
    const name = `take-${round}`;
    const media = await clip(name, round);
    const inputs = [first, media, source].flatMap((path) => ['-i', path]);
    const plain = await seconds(() =>
      ffmpeg([...inputs, '-filter_complex', STACKED, join(folder, 'plain.mp4')]),
    );
    await button(page, 'Add take').click();
    await pick(page, 'Pictures', 'File', media);
    await nameAuthor(page);
    const ours = await button(page, 'Add the take').evaluate(timeFromPress, { name, plays: true });
    rounds.push({ plain, ...ours, load: loadavg()[0] });
    if (process.env.PROFILE) console.log(rounds.at(-1));
    await watchOnce(page);
  }
  const middle = (figure) => median(rounds.map(figure));
  for (const [name, wait, atMost] of [
    ['Adding a take to its first picture, time over plain', 'picture', 0.1],
    ['Adding a take to playing in sync, time over plain', 'playing', 0.25],
    ['Of those, until it is stored in the lot', 'stored'],
  ]) {
    const [ours, plain] = [wait, 'plain'].map((key) => middle((round) => round[key]).toFixed(2));
    const detail = `${ours} s against ${plain} s, load ${middle(({ load }) => load).toFixed(0)}`;
    report(
      name,
      middle((round) => round[wait] / round.plain),
      '×',
      { atMost, detail },
    );
  }

  const playhead = page.getByRole('slider', { name: 'Frame' });
  await playhead.click();
  const [frame, made] = [await playhead.getAttribute('aria-valuenow'), proxies()];
  const times = [];
  for (const name of ['second', 'take-0', 'first', 'take-2', 'second']) {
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
  const requests = performance.getEntriesByType('resource');
  const adding = requests.find((request) => request.name.endsWith('/takes'));
  const trace = requests
    .filter((r) => !/jobs$/.test(r.name))
    .map(
      (r) =>
        `${Math.round(r.startTime - start)} ${Math.round(r.responseStart - start)} ${Math.round(r.responseEnd - start)} ${r.name.slice(-60)}`,
    );
  return { picture, playing, stored: (adding.responseEnd - start) / 1000, trace };
}
