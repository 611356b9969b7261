import { join } from 'node:path';
import { test as base, expect } from 'playwright/test';
import { numberedMovie, readNumber } from '../../support/numbered.ts';
import { scratch } from '../../support/scratch.ts';
import { serveHarness } from './serve.ts';
import { streamProps, stripProps } from './strips.ts';

export { expect };

export const test = base.extend({
  harness: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      process.env.SWEATBOX_HOME = scratch();
      const harness = await serveHarness();
      await use(harness);
      harness.close();
    },
    { scope: 'worker' },
  ],
  /** One second of three numbered panels. */
  shot: [async ({ harness }, use) => use(await numberedProps(harness)), { scope: 'worker' }],
  /** The same in a critic's strip. */
  blindShot: [
    async ({ harness }, use) => use(await numberedProps(harness, { blind: true })),
    { scope: 'worker' },
  ],
  player: async ({ page, harness }, use) => {
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => /Content Security/.test(message.text()) && problems.push(message.text()));
    await page.addInitScript(sampleCanvases);
    await page.goto(harness.url);
    await use(drive(page));
    expect(problems).toEqual([]);
  },
});

/** Props for panels that count their frames, each tagged with its place. `blind` puts them in a strip. */
export async function numberedProps(
  harness,
  { roles = ['before', 'after', 'source'], blind, ...movie } = {},
) {
  const folder = scratch();
  const make = async (role, tag) => [
    role,
    await numberedMovie(join(folder, `${role}.mp4`), { ...movie, tag }),
  ];
  const media = Object.fromEntries(await Promise.all(roles.map(make)));
  return (blind ? stripProps : streamProps)(harness, media, { height: 90, soundFrom: 'source' });
}

/** Runs in the page: takes the middle of each of a numbered frame's cells from every screen. */
function sampleCanvases() {
  const cells = new OffscreenCanvas(8, 4).getContext('2d', { willReadFrequently: true });
  cells.imageSmoothingEnabled = false;
  window.inspect = () => {
    const canvases = [...document.querySelectorAll('.player-picture canvas')];
    const samples = canvases.map((canvas) => {
      // A screen that is alone may be larger than its picture.
      const width = canvases.length > 1 ? canvas.width : Math.min(canvas.width, (canvas.height * 16) / 9);
      const height = canvases.length > 1 ? canvas.height : (width * 9) / 16;
      cells.clearRect(0, 0, 8, 4);
      cells.drawImage(
        canvas,
        (canvas.width - width) / 2,
        (canvas.height - height) / 2,
        width,
        height,
        0,
        0,
        8,
        4,
      );
      return [...cells.getImageData(0, 0, 8, 4).data];
    });
    return { samples, time: performance.now() };
  };
}

function decode({ samples, ...showing }) {
  const read = samples.map((data) => readNumber({ data, width: 8, height: 4 }));
  return {
    ...showing,
    samples,
    numbers: read.map((each) => each?.number),
    tags: read.map((each) => each?.tag),
  };
}

function drive(page) {
  const player = {
    /** Renders the player, and waits for its first picture. */
    async mount(props) {
      await page.evaluate((props) => {
        shown.length = 0;
        mount(props);
      }, props);
      await page.waitForFunction(() => shown.length > 0);
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** What the canvases hold now. */
    screen: async () => decode(await page.evaluate(() => inspect())),
    playhead: async () =>
      Number(await page.getByRole('slider', { name: 'Frame' }).getAttribute('aria-valuenow')) - 1,
    /** Waits until the player says that it is paused on a frame, and returns what the canvases held then. */
    async pausedOn(frame) {
      const last = await page.waitForFunction(
        (frame) => shown.at(-1)?.frame === frame && !shown.at(-1).realTime && JSON.stringify(shown.at(-1)),
        frame,
      );
      return decode(JSON.parse(await last.jsonValue()));
    },
    /** The next `count` frames shown, from just before the keys are pressed. */
    async record(count, ...keys) {
      await page.evaluate(() => shown.splice(0).length);
      await player.press(...keys);
      await page.waitForFunction((count) => shown.length >= count, count);
      return JSON.parse(await page.evaluate((count) => JSON.stringify(shown.slice(0, count)), count)).map(
        decode,
      );
    },
    async clickTimeline(frame, frames) {
      const { x, y, width, height } = await page.getByRole('slider', { name: 'Frame' }).boundingBox();
      await page.mouse.click(x + ((frame + 0.5) * width) / frames, y + height / 2);
    },
  };
  return player;
}
