import sharp from 'sharp';
import { violationsOf } from '../support/axe.ts';
import { numberedFrame, readNumber, upTo } from '../support/numbered.ts';
import { expect, test } from './harness/fixtures.ts';

const greens = (samples) => upTo(32).map((cell) => samples[cell * 4 + 1]);
/** The 32 cells of frame 0 in a panel: 0 for black, 1 for white. */
const cellsOf = (tag) => greens(numberedFrame(0, { width: 8, height: 4, tag })).map((green) => green / 255);
const [BEFORE, AFTER, SOURCE] = upTo(3).map(cellsOf);
const screens = async (player) =>
  (await player.screen()).samples.map((samples) =>
    greens(samples).map((green) => Math.round(green / 127.5) / 2),
  );
const boxes = (page) =>
  page
    .locator('.player-picture')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

test('each view shows the right pixels', async ({ player, page, shot }) => {
  await player.mount(shot);
  const expectScreens = (...expected) => expect.poll(() => screens(player)).toEqual(expected);
  for (const [index, cells] of [BEFORE, AFTER, SOURCE].entries()) {
    await player.press(`${index + 1}`);
    await expectScreens(cells);
  }
  await player.press('m');
  await expectScreens(SOURCE.map((_, cell) => SOURCE[cell ^ 7]));
  await player.press('m', 'x');
  await expectScreens(BEFORE.map((value, cell) => Math.abs(value - AFTER[cell])));
  await player.press('v', '2');
  await expectScreens(AFTER.map((value, cell) => (value * (1 + SOURCE[cell])) / 2));

  // The two takes differ only in their first column, which starts on the left of the wipe.
  await player.press('w');
  await expectScreens(BEFORE);
  const [{ x, y, width }] = await boxes(page);
  await page.mouse.move(x + width / 2, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 5, y + 100);
  await page.mouse.up();
  await expectScreens(AFTER);

  await player.press('w');
  await expectScreens(BEFORE, AFTER, SOURCE);
  await page.getByLabel('Stacked').click();
  expect(new Set((await boxes(page)).map((box) => box.x)).size).toBe(1);
});

test('wheel, drag, pinch and keys zoom and pan every panel together', async ({ player, page, shot }) => {
  await player.mount(shot);
  // At 2×, the samples see one quarter of the picture, each cell twice over.
  const quarter = (left, top) => (cells) =>
    upTo(32).map((cell) => cells[(top + (cell >> 4)) * 8 + left + ((cell % 8) >> 1)]);
  const expectAll = (cut) => expect.poll(() => screens(player)).toEqual([BEFORE, AFTER, SOURCE].map(cut));
  const [{ x, y, width, height }] = await boxes(page);

  await page.mouse.move(x + 1, y + 1);
  for (const _ of upTo(2)) await page.mouse.wheel(0, -173);
  await expectAll(quarter(0, 0));
  await page.mouse.move(x + 10, y + height - 1);
  await page.mouse.down();
  await page.mouse.move(x + 10, y);
  await page.mouse.up();
  await expectAll(quarter(0, 2));
  await player.press(...Array(10).fill('Shift+ArrowRight'));
  await expectAll(quarter(4, 2));
  await player.press('f');
  await expectAll((cells) => cells);

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...spreads) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: spreads.map((spread, id) => ({ id, x: x + width / 2 + spread, y: y + height / 2 })),
    });
  await touch('touchStart', -40, 40);
  await touch('touchMove', -120, 120);
  await touch('touchEnd');
  await expect(page.getByText('3.0×')).toBeVisible();
});

test('a saved view holds every panel at full size, under the sequence’s own number', async ({
  player,
  page,
  shot,
}) => {
  await player.mount({
    ...shot,
    saveAs: 'walk',
    numbers: upTo(shot.strip.frames).map((frame) => 1001 + frame),
  });
  await player.clickTimeline(7, 24);
  await player.pausedOn(7);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByLabel('Save this view').click(),
  ]);
  expect(download.suggestedFilename()).toBe('walk.1008.png');
  const { data, info } = await sharp(await download.path())
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const read = upTo(3).map((at) =>
    readNumber({ ...info, data }, { x: at * 166, y: 0, width: 160, height: 90 }),
  );
  expect(read).toEqual(upTo(3).map((tag) => ({ number: 7, tag })));
});

test('each thumbnail shows the frame under it', async ({ player, page, shot }) => {
  await player.mount(shot);
  const read = async () => {
    const image = await page.locator('.player-thumbnails').evaluate((canvas) => {
      const { width, height, data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return { width, height, data: data.join() };
    });
    const pixels = { ...image, data: image.data.split(',').map(Number) };
    const count = Math.floor(image.width / 73.2);
    return [0, count - 1].map((index) =>
      readNumber(pixels, { x: ((index + 0.5) * image.width) / count - 35.5, y: 0, width: 71, height: 40 }),
    );
  };
  await expect.poll(read).toEqual([0, 23].map((number) => ({ number, tag: 1 })));
});

for (const variant of ['studio', 'critic']) {
  test(`the ${variant}’s player has no accessibility faults, and labels stay text`, async ({
    player,
    page,
    shot,
    blindShot,
  }) => {
    await player.mount({
      ...(variant === 'critic' ? blindShot : { ...shot, saveAs: 'shot' }),
      labels: { ...shot.labels, before: '<b>old</b>' },
    });
    await expect(page.locator('.player-title').first()).toHaveText('<b>old</b>');
    if (variant === 'critic') await page.getByLabel('More views').press('Enter');
    for (const key of ['v', 'w', 'c', '?']) {
      await player.press(key);
      expect(await violationsOf(page)).toEqual([]);
    }
    await expect(page.getByRole('dialog')).toContainText('Play or pause');
  });
}
