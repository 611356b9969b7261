// From pausing to the original's pixels on the canvas, against decoding that frame alone; flipping; memory at 8K.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { openClip } from '../src/main/media/clips/open-clip.ts';
import { decodeFrame } from '../src/main/media/pictures/frame.ts';
import { serveHarness } from '../test/player/harness/serve.ts';
import { streamProps } from '../test/player/harness/strips.ts';
import { ffmpeg, upTo } from '../test/support/numbered.ts';
import { inBrowser, megabytesOf } from './browser.ts';
import { median, report, seconds } from './measure.ts';

/** None is so near the ends that the player has it from its first pause. */
const PAUSES = [12, 15, 18, 21, 24, 27, 30];
const FRAMES = 40;
const QUIET_MS = 1000;

const harness = await serveHarness();

async function take(name, size, frames, ...options) {
  const path = join(harness.folder, name);
  const isMovie = name.endsWith('.mp4');
  if (!isMovie) await mkdir(path);
  const picture = `testsrc2=s=${size}:r=24,drawgrid=w=97:h=97:t=1:c=black`;
  await ffmpeg([
    '-f',
    'lavfi',
    '-i',
    picture,
    '-frames:v',
    String(frames),
    ...options,
    isMovie ? path : join(path, '%d.png'),
  ]);
  return path;
}

const takes = {
  '4K H.264': () => take('4k.mp4', '3840x2160', FRAMES, '-preset', 'veryfast', '-colorspace', 'bt709'),
  '4K PNG': () => take('4k', '3840x2160', FRAMES),
  '1080p PNG': () => take('hd', '1920x1080', FRAMES),
};
for (const [name, make] of Object.entries(takes)) {
  const path = await make();
  const [clip, props] = [await openClip(path), await streamProps(harness, { after: path })];
  await inBrowser(harness, async (page) => {
    const [ours, alone, flips] = [[], [], []];
    for (const target of PAUSES) {
      await open(page, props);
      const { frame, ms } = await page.evaluate(pauseAt, target);
      ours.push(ms);
      await quiet(page);
      flips.push(...(await page.evaluate(flip)));
      await page.reload();
      alone.push(1000 * (await seconds(() => decodeFrame(clip, frame))));
    }
    report(`${name}: pause to true pixels, over decoding alone`, median(ours) / median(alone), '×', {
      atMost: 1.5,
      detail: `${median(ours).toFixed(0)} ms against ${median(alone).toFixed(0)} ms`,
    });
    report(`${name}: flip between neighbours`, median(flips), 'ms', {
      atMost: 16.7,
      detail: `slowest ${Math.max(...flips).toFixed(0)} ms`,
    });
  });
}

const huge = await streamProps(harness, { after: await take('8k', '7680x4320', 24) });
await inBrowser(harness, async (page, browser) => {
  await open(page, huge);
  const held = [];
  for (const frame of upTo(24).slice(1)) {
    await page.keyboard.press('ArrowRight');
    await page.waitForFunction((frame) => shown.at(-1).frame === frame && isExact(), frame);
    held.push(await megabytesOf(browser));
  }
  const [early, all] = [Math.max(...held.slice(0, 8)), Math.max(...held)];
  report('8K: memory after 24 frames, over that after 8', all / early, '×', {
    atMost: 1.5,
    detail: `${all} MB against ${early} MB`,
  });
});
harness.close();

/** A fresh player that has its first frame and its proxies, and so has nothing else to do. */
async function open(page, props) {
  await page.evaluate((props) => {
    window.isExact = () => shown.length > 0 && !document.querySelector('.player-proxy');
    // Reading a pixel makes the browser finish the painting that it would otherwise put off.
    window.finish = () =>
      document.querySelector('.player-picture canvas').getContext('2d').getImageData(0, 0, 1, 1);
    window.press = (key) => dispatchEvent(new KeyboardEvent('keydown', { key }));
    mount(props);
  }, props);
  await page.waitForFunction(
    () => {
      const canvas = document.querySelector('.player-thumbnails');
      return isExact() && canvas.getContext('2d').getImageData(canvas.width - 30, 9, 1, 1).data[3] > 0;
    },
    null,
    { polling: 200 },
  );
  await quiet(page);
}

/** Waits until no request has been under way for a while. */
async function quiet(page) {
  for (let since = Date.now(); Date.now() - since < QUIET_MS; await page.waitForTimeout(100))
    if (harness.answering() > 0) since = Date.now();
}

async function pauseAt(target) {
  press(' ');
  while (shown.at(-1).frame < target) await new Promise(requestAnimationFrame);
  const start = performance.now();
  press(' ');
  await new Promise((resolve) =>
    new MutationObserver(() => isExact() && resolve()).observe(document.body, {
      childList: true,
      subtree: true,
    }),
  );
  finish();
  return { frame: shown.at(-1).frame, ms: performance.now() - start };
}

async function flip() {
  const times = [];
  for (const key of Array(3).fill(['ArrowRight', 'ArrowLeft', 'ArrowLeft', 'ArrowRight']).flat()) {
    const [start, from] = [performance.now(), shown.at(-1).frame];
    press(key);
    await Promise.resolve();
    while (shown.at(-1).frame === from || !isExact()) await new Promise(requestAnimationFrame);
    finish();
    times.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  return times;
}
