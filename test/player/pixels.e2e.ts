// The original's own pixels, read back from screenshots.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { blindCloseUp } from '../../src/main/media/strips/close-up.ts';
import { launchOptions } from '../support/chromium.ts';
import { upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { expect, test } from './harness/fixtures.ts';
import { streamProps, stripProps } from './harness/strips.ts';

/** A folder of PNGs whose pixels are `colourAt(x, y, frame)`, with alpha if that gives four values. */
async function drawn({ width, height, frames = 1 }, colourAt) {
  const folder = join(scratch(), 'take');
  await mkdir(folder);
  const channels = colourAt(0, 0, 0).length;
  for (const frame of upTo(frames)) {
    const pixels = Buffer.alloc(width * height * channels);
    for (let at = 0; at < width * height; at++)
      pixels.set(colourAt(at % width, Math.floor(at / width), frame), at * channels);
    await sharp(pixels, { raw: { width, height, channels } })
      .png()
      .toFile(join(folder, `${frame + 1}.png`));
  }
  return folder;
}

/** What is on the screen in one of the player's pictures, a little inside its edges. */
async function screenshotOf(page, index = 0) {
  const ratio = await page.evaluate(() => devicePixelRatio);
  const box = await page.locator('.player-picture canvas').nth(index).boundingBox();
  const [left, top, width, height] = [box.x + 2, box.y + 2, box.width - 4, box.height - 4].map((length) =>
    Math.round(length * ratio),
  );
  const data = await sharp(await page.screenshot())
    .extract({ left, top, width, height })
    .removeAlpha()
    .raw()
    .toBuffer();
  const at = (x, y) => [...data.subarray(3 * (y * width + x), 3 * (y * width + x + 1))];
  return { width, height, data, at, middle: () => at(width >> 1, height >> 1) };
}

const proxyLabels = (page) => page.getByText('Proxy', { exact: true });

/** Colours that no codec with halved chroma could keep apart. They change with the frame. */
const INKS = [
  [
    [255, 0, 0],
    [0, 0, 255],
  ],
  [
    [0, 0, 0],
    [255, 255, 255],
  ],
];

function wrongPixels({ width, height, data, at }, inks) {
  const phase = at(0, 0).join() === inks[0].join() ? 0 : 1;
  let wrong = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    const ink = inks[((pixel % width) + Math.floor(pixel / width) + phase) % 2];
    if (ink.some((value, channel) => data[3 * pixel + channel] !== value)) wrong++;
  }
  return wrong;
}

let board;
const checkerboard = () =>
  (board ??= drawn({ width: 3840, height: 2160, frames: 2 }, (x, y, frame) => INKS[frame][(x + y) % 2]));

/** Playwright's own scaling lays a page out in whole points, which a real screen at 125% does not. */
const onScaledScreen = test.extend({
  page: async ({ playwright }, use) => {
    const args = [...launchOptions.args, '--force-device-scale-factor=1.25', '--window-size=1001,803'];
    await using browser = await playwright.chromium.launch({ ...launchOptions, args });
    await use(await browser.newPage({ viewport: null }));
  },
});

for (const [ratio, onScreen] of [
  [1, test],
  [1.25, onScaledScreen],
]) {
  onScreen(
    `a one-pixel checkerboard in a 4K take reads back exactly at 1:1, on a screen at ${100 * ratio}%`,
    async ({ player, page, harness }) => {
      expect(await page.evaluate(() => devicePixelRatio)).toBe(ratio);
      const take = await checkerboard();
      await player.mount(await streamProps(harness, { before: take, after: take }));
      const expectExact = async (frame, screens) => {
        await player.pausedOn(frame);
        await expect(page.getByRole('figure')).toHaveCount(screens);
        await expect(proxyLabels(page)).toHaveCount(0);
        for (const index of upTo(screens))
          expect(wrongPixels(await screenshotOf(page, index), INKS[frame])).toBe(0);
      };
      await player.press('a');
      await expectExact(0, 2);
      const [stage, screen] = await Promise.all(
        ['.player-stage', '.player-screen'].map((part) => page.locator(part).first().boundingBox()),
      );
      expect(stage.height - screen.height).toBeLessThan(10);
      await player.press('2', 'ArrowRight', 'Shift+ArrowDown', 'm');
      await expectExact(1, 1);

      await player.press('f');
      await player.record(3, 'Space');
      await expect(proxyLabels(page)).toHaveCount(1);
      await player.press('Space', 'Home', 'a');
      await expectExact(0, 1);
    },
  );
}

test('a proxy is as large as its panel, and is labelled until the original has come', async ({
  player,
  page,
  harness,
}) => {
  const heights = [];
  page.on('request', (request) =>
    heights.push(...new URL(request.url()).searchParams.getAll('height').map(Number)),
  );
  const original = Promise.withResolvers();
  await page.route(/exact/, (route) => original.promise.then(() => route.continue()));
  await page.setViewportSize({ width: 600, height: 900 });
  const take = await drawn({ width: 1600, height: 900, frames: 2 }, () => [10, 200, 90]);
  await player.mount(await streamProps(harness, { after: take }));
  await expect(proxyLabels(page)).toBeVisible();
  original.resolve();
  await expect(proxyLabels(page)).toBeHidden();
  expect([...new Set(heights)]).toEqual([360]);

  await player.press('Space');
  await page.setViewportSize({ width: 1100, height: 1000 });
  await expect.poll(() => heights).toContain(720);
  await player.press('+', '+', '+');
  await expect.poll(() => Math.max(...heights)).toBe(900);
  await expect(proxyLabels(page)).toBeHidden();
  await player.press('f');
  await expect(proxyLabels(page)).toBeVisible();
});

test('a take plays without loss at 1:1, beside cropped footage of the same pictures', async ({
  player,
  page,
  harness,
}) => {
  const take = await drawn({ width: 1280, height: 720, frames: 2 }, (x, y) => INKS[0][(x + y) % 2]);
  const framing = { source: { crop: { x: 0, y: 0, width: 320, height: 180 } } };
  await page.route(/exact/, () => {});
  await player.mount(await streamProps(harness, { after: take, source: take }, { framing }));
  await player.press('a', 'Space');
  await expect(page.locator('figcaption')).toHaveText(['The after', 'The sourceProxy']);
  // Both frames have been round by then.
  await player.record(12);
  expect(wrongPixels(await screenshotOf(page), INKS[0])).toBe(0);
});

test('the neighbours of a paused frame, and its onion skins, come ahead and without loss', async ({
  player,
  page,
  shot,
}) => {
  const come = new Map();
  page.on('requestfinished', (request) => {
    const [, url, start, end] = /(.*)\/exact\?start=(\d+)&end=(\d+)/.exec(request.url()) ?? [];
    for (let picture = Number(start); picture < Number(end); picture++)
      come.set(picture, (come.get(picture) ?? new Set()).add(url));
  });
  await player.mount(shot);
  await expect
    .poll(() => [1, 2, 3, 22, 23].map((picture) => come.get(picture)?.size))
    .toEqual(Array(5).fill(3));
  await page.route(/streams/, () => {});
  await player.press('n');
  for (const [key, frame] of [
    ['ArrowRight', 1],
    ['ArrowRight', 2],
    ['Home', 0],
    ['ArrowLeft', 23],
  ]) {
    await player.press(key);
    await player.pausedOn(frame);
    await expect(proxyLabels(page)).toHaveCount(0);
  }
});

test('exposure, channels and backdrops change the picture, and never the colour that is read out', async ({
  player,
  page,
  harness,
}) => {
  const take = await drawn({ width: 90, height: 60, frames: 2 }, (x) =>
    x < 30 ? [0, 0, 0, 0] : x < 60 ? [100, 50, 200, 255] : [201, 77, 13, 3],
  );
  await player.mount(await streamProps(harness, { after: take }));
  await expect(proxyLabels(page)).toHaveCount(0);
  await player.press('a');
  const near = (x) => async () => {
    const { at, width, height } = await screenshotOf(page);
    return at((width >> 1) + x, height >> 1);
  };
  const [clear, solid] = [near(-30), near(0)];
  const steps = [
    [[], solid, [100, 50, 200]],
    [[], clear, [255, 255, 255]],
    [['t'], clear, [128, 128, 128]],
    [['t'], clear, [0, 0, 0]],
    [['c'], solid, [100, 100, 100]],
    [['c'], solid, [50, 50, 50]],
    [['c'], solid, [200, 200, 200]],
    [['c'], solid, [255, 255, 255]],
    [[], near(30), [3, 3, 3]],
    [['c', '>', '>'], solid, [138, 71, 255]],
  ];
  for (const [keys, read, expected] of steps) {
    await player.press(...keys);
    await expect.poll(read, keys.join()).toEqual(expected);
  }

  const { x, y, width, height } = await page.locator('.player-picture canvas').boundingBox();
  await page.mouse.move(x + width / 2 + 30, y + height / 2);
  await expect(page.locator('.player-colour')).toHaveText(/^7[45], (29|30) R 201 G 77 B 13 A 3$/);

  await page.getByRole('button', { name: 'Checkerboard' }).click();
  await expect
    .poll(async () => [await near(-30)(), await near(-22)()].map(([red]) => red).sort())
    .toEqual([153, 204]);
  await page.getByRole('button', { name: 'Grey' }).click();
  await player.record(2, 'Space');
  await expect.poll(clear).toEqual([128, 128, 128]);
});

test('cropped and flipped footage shows, and reads out, the right pixels', async ({
  player,
  page,
  harness,
}) => {
  const source = await drawn({ width: 200, height: 100 }, (x, y) => [x, y, 7]);
  const framing = { source: { crop: { x: 50, y: 20, width: 100, height: 60 }, flip: true } };
  await player.mount(await streamProps(harness, { source }, { framing }));
  await expect(proxyLabels(page)).toHaveCount(0);
  await player.press('a');
  const box = await page.locator('.player-picture canvas').boundingBox();
  const [x, y] = [box.x + box.width / 2 + 40, box.y + box.height / 2 + 20].map(Math.round);
  await page.mouse.move(x, y);
  const pixel = await sharp(await page.screenshot())
    .extract({ left: x, top: y, width: 1, height: 1 })
    .raw()
    .toBuffer();
  const [red, green] = pixel;
  expect(Math.hypot(red - 59.5, green - 70)).toBeLessThan(2);
  await expect(page.locator('.player-colour')).toHaveText(`${red}, ${green} R ${red} G ${green} B 7`);
});

test('an onion skin shows a thin line on white, and nothing of tan paper', async ({
  player,
  page,
  harness,
}) => {
  const size = { width: 1800, height: 600, frames: 2 };
  const lined = (paper, thickness) => (x, _, frame) =>
    frame === 1 && x >= 900 && x < 900 + thickness ? [0, 0, 0] : paper;
  const [white, tan] = [
    [255, 255, 255],
    [225, 205, 170],
  ];
  const [before, after] = [await drawn(size, lined(white, 1)), await drawn(size, lined(tan, 20))];
  await page.setViewportSize({ width: 900, height: 500 });
  await player.mount(await streamProps(harness, { before, after }));
  await page.getByRole('button', { name: 'Side by side' }).click();
  await player.press('n');
  for (const [index, paper] of [white, tan].entries()) {
    const row = async () => {
      const { at, width, height } = await screenshotOf(page, index);
      return upTo(width).map((x) => at(x, height >> 1));
    };
    await expect
      .poll(async () => Math.max(...(await row()).map(([red, , blue]) => blue - red)))
      .toBeGreaterThan(30);
    await expect.poll(async () => (await row())[20]).toEqual(paper);
  }
});

test('a frame that is slow to come is waited for in sight, under the words of the one on screen', async ({
  player,
  page,
  harness,
}) => {
  const take = await drawn({ width: 32, height: 18, frames: 140 }, (_x, _y, frame) => [
    Math.min(frame, 130),
    0,
    0,
  ]);
  const far = Promise.withResolvers();
  await page.route(/start=1[23]\d/, (route) => far.promise.then(() => route.continue()));
  await player.mount(await streamProps(harness, { after: take }));
  await player.press('End');
  const waiting = page.getByRole('progressbar', { name: 'Loading the pictures' });
  await expect(waiting).toBeVisible();
  await expect(page.getByText('Hold', { exact: true })).toBeHidden();
  far.resolve();
  await expect(waiting).toBeHidden();
  await expect(page.getByText('Hold', { exact: true })).toBeVisible();
});

test('two takes that are laid together are each read out by name, in their own pixels', async ({
  player,
  page,
  harness,
}) => {
  const before = await drawn({ width: 4, height: 2 }, () => [1, 2, 3]);
  const after = await drawn({ width: 8, height: 4 }, () => [4, 5, 6]);
  await player.mount(await streamProps(harness, { before, after }));
  await player.press('x');
  await expect(page.getByRole('figure')).toHaveCount(1);
  const { x, y, width, height } = await page.locator('.player-picture canvas').boundingBox();
  await page.mouse.move(x + width / 2 + 9, y + height / 2 + 9);
  await expect(page.locator('.player-colour > span')).toHaveText([
    'The before 2, 1 R 1 G 2 B 3',
    'The after 4, 2 R 4 G 5 B 6',
  ]);
});

test('a saved frame is exactly the pixels of the take on screen', async ({ player, page, harness }) => {
  const size = { width: 1301, height: 777, frames: 2 };
  const before = await drawn(size, (x, y, frame) => [x % 256, y % 256, frame, (x * y) % 256]);
  const after = await drawn(size, (x, y, frame) => [frame, (x ^ y) % 256, 9]);
  await player.mount({ ...(await streamProps(harness, { before, after })), saveAs: 'walk' });
  await player.press('ArrowRight', '+', 'm', '>');
  await player.pausedOn(1);
  for (const [key, name, folder] of [
    ['0', 'after', after],
    ['1', 'before', before],
  ]) {
    await player.press(key);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByLabel('Save this frame').click(),
    ]);
    expect(download.suggestedFilename()).toBe(`walk - The ${name}.2.png`);
    const [saved, original] = await Promise.all(
      [await download.path(), join(folder, '2.png')].map((path) => sharp(path).raw().toBuffer()),
    );
    expect(saved.equals(original)).toBe(true);
  }
});

test('a critic who pauses and zooms in sees lines that the strip cannot hold', async ({
  player,
  page,
  harness,
}) => {
  const take = await drawn({ width: 1920, height: 1080, frames: 2 }, (x, y) => INKS[1][(x + y) % 2]);
  const clip = await openClip(take);
  const inputs = ['A', 'B'].map((role) => ({ role, name: role, clip }));
  const asked = [];
  const answer = Promise.withResolvers();
  await page.route(/close-ups/, async (route) => {
    asked.push(Number(route.request().url().split('/').at(-1)));
    await answer.promise;
    await route.fulfill({ body: await blindCloseUp({ inputs, blind: true }, asked.at(-1)) });
  });
  await player.mount({ ...(await stripProps(harness, { A: take, B: take })), closeUps: 'close-ups/' });
  await player.press('ArrowRight');
  await player.pausedOn(1);
  await expect(proxyLabels(page)).toHaveCount(0);
  await player.press(...Array(8).fill('+'));
  await expect(proxyLabels(page)).toHaveCount(2);
  const values = async (index) => [...new Set((await screenshotOf(page, index)).data)].sort();
  expect(await values(0)).not.toContain(0);
  answer.resolve();
  await expect(proxyLabels(page)).toHaveCount(0);
  for (const index of [0, 1]) expect(await values(index)).toEqual([0, 255]);
  expect(asked).toEqual([1]);
});
