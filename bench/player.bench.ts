// Seeks in a critic's strip against the file that one would make by hand; scrubbing and memory in the studio.
import { join } from 'node:path';
import { serveHarness } from '../test/player/harness/serve.ts';
import { streamProps, stripProps } from '../test/player/harness/strips.ts';
import { ffmpeg, upTo } from '../test/support/numbered.ts';
import { inBrowser, megabytesOf } from './browser.ts';
import { median, report } from './measure.ts';

const FRAMES = 120;
/** Scattered frames, none so near an earlier one that the player could have read it ahead. */
const TARGETS = [64, 16, 112, 40, 88, 28, 100, 52, 76];
const ROUNDS = 3;
const BT709 = ['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'bt709'];

const harness = await serveHarness();
const served = (name) => join(harness.folder, name);
const media = {};
for (const [index, role] of ['before', 'after', 'source'].entries()) {
  const picture = `testsrc2=s=1920x1080:r=24:d=5,hue=h=${index * 50},drawgrid=w=97:h=97:t=1:c=black`;
  media[role] = served(`${role}.mp4`);
  await ffmpeg(['-f', 'lavfi', '-i', picture, '-preset', 'veryfast', ...BT709, media[role]]);
}
const ours = await stripProps(harness, media, { height: 540 });
const plain = { ...ours, src: 'plain.mp4' };
const streams = await streamProps(harness, media);
const stacked = '[0]scale=-2:540[a];[1]scale=-2:540[b];[2]scale=-2:540[c];[a][b][c]hstack=3';
await ffmpeg([
  ...Object.values(media).flatMap((path) => ['-i', path]),
  '-filter_complex',
  stacked,
  served(plain.src),
]);
const long = {};
for (const [role, path] of Object.entries(media)) {
  long[role] = served(`long-${role}.mp4`);
  await ffmpeg(['-stream_loop', '9', '-i', path, '-c', 'copy', long[role]]);
}

await inBrowser(harness, async (page) => {
  await compare(
    'Random seek in a strip, speed over the plain file',
    (props) => page.evaluate(seekVideo, [props.src, TARGETS]),
    5,
  );

  await open(page, streams);
  await scrub(page, upTo(FRAMES).reverse(), FRAMES);
  report('Scrub to a frame already seen', median(await scrub(page, TARGETS, FRAMES)), 'ms', { atMost: 16.7 });
});

const small = await inBrowser(harness, peakMemory(streams));
const large = await inBrowser(harness, peakMemory(await streamProps(harness, long)));
report('10× longer takes, memory of the browser', large / small, '×', {
  atMost: 1.5,
  detail: `${large} MB against ${small} MB`,
});
harness.close();

async function compare(name, time, atLeast) {
  const [fast, slow] = [[], []];
  for (const _ of upTo(ROUNDS)) {
    fast.push(...(await time(ours)));
    slow.push(...(await time(plain)));
  }
  const detail = `${median(fast).toFixed(0)} ms against ${median(slow).toFixed(0)} ms`;
  report(name, median(slow) / median(fast), '×', { atLeast, detail });
}

/** A fresh player, once it has drawn its last thumbnail and so has nothing else to do. */
async function open(page, props) {
  await page.reload();
  await page.evaluate((props) => {
    // Reading a pixel makes the browser finish the painting that it would otherwise put off.
    const finish = (canvas) => canvas.getContext('2d').getImageData(0, 0, 1, 1);
    window.inspect = () => {
      document.querySelectorAll('.player-picture canvas').forEach(finish);
      return { time: performance.now() };
    };
    addEventListener('pointerdown', () => Object.assign(window, { pressed: performance.now() }), true);
    mount(props);
  }, props);
  await page.waitForFunction(
    () => {
      const canvas = document.querySelector('.player-thumbnails');
      return canvas?.getContext('2d').getImageData(canvas.width - 30, 9, 1, 1).data[3] > 0;
    },
    null,
    { polling: 200, timeout: 120_000 },
  );
}

/** The milliseconds from each click on the timeline to its picture. */
async function scrub(page, targets, frames) {
  const { x, y, width } = await page.getByRole('slider', { name: 'Frame' }).boundingBox();
  const times = [];
  for (const frame of targets) {
    await page.mouse.click(x + ((frame + 0.5) * width) / frames, y + 10);
    await page.waitForFunction((frame) => shown.at(-1).frame === frame, frame);
    times.push(await page.evaluate(() => shown.at(-1).time - pressed));
  }
  return times;
}

async function seekVideo([src, targets]) {
  const video = Object.assign(document.createElement('video'), { src, muted: true, preload: 'auto' });
  const event = (name) => new Promise((resolve) => video.addEventListener(name, resolve, { once: true }));
  await event('canplaythrough');
  const times = [];
  for (const frame of targets) {
    const start = performance.now();
    video.currentTime = (frame + 0.5) / 24;
    await event('seeked');
    times.push(performance.now() - start);
  }
  video.removeAttribute('src');
  video.load();
  return times;
}

/** The most that the browser holds while the takes play through once. */
function peakMemory(props) {
  return async (page, browser) => {
    await open(page, props);
    await page.getByLabel('Loop', { exact: true }).click();
    await page.keyboard.press('Space');
    let peak = 0;
    while (await page.evaluate((last) => shown.at(-1).frame < last, props.strip.frames - 1)) {
      await page.waitForTimeout(1000);
      peak = Math.max(peak, await megabytesOf(browser));
    }
    return peak;
  };
}
