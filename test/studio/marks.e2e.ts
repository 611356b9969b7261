import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'playwright/test';
import sharp from 'sharp';
import { lotKey } from '../../src/main/catalog/lot-view.ts';
import { sweatboxJson } from '../support/cli.ts';
import { movies } from '../support/movies.ts';
import { scratch } from '../support/scratch.ts';
import { serveStudio } from '../support/studio.ts';
import { sealedSide } from '../support/verdicts.ts';
import {
  approve,
  button,
  expectAccessible,
  expectShowing,
  link,
  onScreen,
  send,
  test,
  watch,
} from './pages.ts';

let env;
let lot;
let round;
let studio;

test.beforeAll(() => {
  env = { SWEATBOX_HOME: scratch() };
});
test.beforeEach(async () => {
  const media = await movies();
  lot = join(scratch(), 'walk');
  round = await sweatboxJson(['compare', media.old, media.new, '--lot', lot], { env });
  studio = await serveStudio(lot, env);
});
test.afterEach(() => studio.stop());

const marksSent = () =>
  JSON.parse(readFileSync(join(lot, 'reviews', `${round.round}-s1-v1.json`), 'utf8')).marks;
const near = (...point) => point.map((share) => expect.closeTo(share, 1.7));
const tray = (page) => page.getByRole('button', { name: /^Point or draw/ });

async function placesOn(page, picture) {
  const { x, y, width, height } = await page.getByLabel(`Mark ${picture}`).boundingBox();
  return ([across, down]) => ({ x: x + across * width, y: y + down * height });
}

async function goToFrame(page, frame) {
  await page.getByRole('slider', { name: 'Frame' }).press('Home');
  for (let step = 0; step < frame; step++) await page.keyboard.press('ArrowRight');
  await expect.poll(async () => (await onScreen(page))[0]?.number).toBe(frame);
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a finger pins, drags and sketches, two fingers zoom, and the marks survive a reload', async ({
    page,
  }) => {
    await page.goto(studio.origin + round.seats[0].link);
    await watch(page, 'Critic 1');
    await tray(page).tap();
    const screen = await page.context().newCDPSession(page);
    /** Each step has a place for each finger. */
    const touch = async (picture, ...steps) => {
      const place = await placesOn(page, picture);
      for (const [index, step] of [...steps, []].entries()) {
        const type = index === 0 ? 'touchStart' : step.length > 0 ? 'touchMove' : 'touchEnd';
        await screen.send('Input.dispatchTouchEvent', { type, touchPoints: step.map(place) });
      }
    };
    await goToFrame(page, 2);
    await touch('A', [[0.1, 0.1]]);
    await button(page, 'Remove this mark').tap();
    await touch('A', [[0.25, 0.75]], [[0.255, 0.75]]);
    await page.getByLabel('Note on A, frame 2').fill('This foot slides');
    await touch('A', [[0.5, 0.9]], [[0.5, 0.5]], [[0.5, 0.1]]);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await button(page, 'B').tap();
    await touch(
      'B',
      [
        [0.4, 0.5],
        [0.6, 0.5],
      ],
      [
        [0.3, 0.5],
        [0.7, 0.5],
      ],
    );
    await expect(page.getByRole('img', { name: 'B' })).toHaveAttribute('data-zoomed', 'true');
    await button(page, 'Draw in blue').tap();
    await touch('B', [[0.4, 0.4]], [[0.5, 0.6]], [[0.6, 0.4]]);
    await page.keyboard.press('F');
    await goToFrame(page, 5);
    await button(page, 'Show this sketch until frame 5').tap();

    await page.reload();
    await expect(tray(page)).toContainText('3 marks');
    await approve(page, 'A');
    await send(page);
    const line = { colour: 'blue', points: [near(0.4, 0.4), near(0.5, 0.6), near(0.6, 0.4)] };
    expect(marksSent()).toEqual([
      { action: 'tap', picture: 'A', frame: 2, at: near(0.25, 0.75), note: 'This foot slides' },
      { action: 'drag', picture: 'A', frame: 2, at: near(0.5, 0.9), to: near(0.5, 0.1) },
      { action: 'sketch', picture: 'B', frame: 2, last_frame: 5, sketch: [line] },
    ]);
  });
});

test('marks made by keyboard and mouse lead the animator from the results to their frame @long', async ({
  page,
}) => {
  await page.goto(studio.origin + round.seats[0].link);
  await watch(page, 'Critic 1');
  await goToFrame(page, 3);
  await tray(page).press('Enter');
  for (const key of ['.', 'ArrowLeft', 'ArrowUp']) await page.keyboard.press(key);
  await expect.poll(async () => (await onScreen(page))[0]?.number).toBe(4);
  await page.keyboard.press('Enter');
  await page.keyboard.type('Too stiff, 2 frames early\n');
  await page.keyboard.down('Shift');
  for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await page.keyboard.up('Shift');
  await expectAccessible(page);

  await goToFrame(page, 7);
  await page.keyboard.press('M');
  await button(page, 'Draw in red').click();
  const place = await placesOn(page, 'B');
  await page.mouse.move(...Object.values(place([0.1, 0.5])));
  await page.mouse.down();
  await page.mouse.move(...Object.values(place([0.4, 0.5])), { steps: 20 });
  await page.mouse.up();
  await approve(page, 'A');
  await send(page);
  expect(marksSent()).toEqual([
    { action: 'tap', picture: 'A', frame: 4, at: [0.48, 0.48], note: 'Too stiff, 2 frames early' },
    { action: 'drag', picture: 'A', frame: 4, at: [0.48, 0.48], to: [0.52, 0.48] },
    {
      action: 'sketch',
      picture: 'B',
      frame: 7,
      sketch: [{ colour: 'red', points: [near(0.9, 0.5), near(0.6, 0.5)] }],
    },
  ]);

  const onB = sealedSide(env.SWEATBOX_HOME, round.round) === 'B' ? 'new' : 'old';
  await sweatboxJson(['review', 'close', lot], { env });
  await page.goto(`${studio.url}#/lots/${lotKey(lot)}/rounds/${round.round}`);
  await link(page, `Frame 7 of the ${onB} take`).click();
  await expectShowing(page, ['old', 7], ['new', 7]);
  await expect(
    page.locator('.player-screen', { has: page.locator('[data-carried=false] .ink-mark') }),
  ).toContainText(onB);
  await expect(page.locator('.player-tick')).toHaveCount(2);
  await expectAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    link(page, 'Save the sketch').click(),
  ]);
  const { marks } = await sweatboxJson(['review', 'marks', lot, '-o', scratch()], { env });
  expect(readFileSync(await download.path())).toEqual(readFileSync(marks[2].file));
  expect(await sharp(marks[2].file).metadata()).toMatchObject({ width: 160, height: 90, hasAlpha: true });
});

test('a pin comes back from a packet that was opened from disk @long', async ({ page }) => {
  const packet = join(scratch(), 'review.html');
  await sweatboxJson(['review', 'packet', lot, '-o', packet], { env });
  await page.goto(pathToFileURL(packet).href);
  await watch(page, 'Critic 1');
  await tray(page).click();
  await page.mouse.click(...Object.values((await placesOn(page, 'B'))([0.3, 0.6])));
  await page.keyboard.type('Here\n');
  await approve(page, 'A');
  await page.locator('button[type=submit]').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator('a[download]').click()]);
  await sweatboxJson(['review', 'import', lot, await download.path()], { env });
  await sweatboxJson(['review', 'cancel', lot], { env });
  const { marks } = await sweatboxJson(['review', 'marks', lot], { env });
  expect(marks).toMatchObject([{ note: 'Here', place: { at: near(0.3, 0.6) } }]);
});
