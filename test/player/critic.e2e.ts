import { expect, test } from './harness/fixtures.ts';

const ALL = ['before', 'after', 'source'];
const visible = async (player) => (await player.record(2)).at(-1).visible;

test('only panels in plain sight are reported as visible', async ({ player, page, blindShot }) => {
  await player.mount({ ...blindShot, autoPlay: true });
  expect((await player.record(1))[0]).toMatchObject({ visible: ALL, realTime: true });
  const views = [
    ['2', ['after']],
    ['w', []],
    ['x', []],
    ['v', []],
    ['0', ALL],
    ['+', []],
    ['f', ALL],
    ['?', []],
    ['Escape', ALL],
  ];
  for (const [key, expected] of views) {
    await player.press(key);
    expect(await visible(player), key).toEqual(expected);
  }
  await page.evaluate(() => scrollTo(0, 250));
  expect(await visible(player)).toEqual(['source']);
  await page.evaluate(() => scrollTo(0, 1000));
  expect(await visible(player)).toEqual([]);
});

test('playback waits while the tab is hidden', async ({ player, page, blindShot }) => {
  await player.mount({ ...blindShot, autoPlay: true });
  // A headless tab cannot really be hidden.
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      return shown.splice(0);
    }, value);
  await setHidden(true);
  await page.waitForTimeout(300);
  expect((await setHidden(false)).filter((each) => each.realTime || each.visible.length > 0)).toEqual([]);
  expect(await visible(player)).toEqual(ALL);
});

test('a critic sees no keys, holds or rates, and has a way back from any view', async ({
  player,
  page,
  blindShot,
}) => {
  const exposures = { before: { changes: [0, 2], keys: [0, 9], missing: [1] } };
  await player.mount({ ...blindShot, exposures });
  await page.getByLabel('More views').click();
  await player.press('.', 'h', 'ArrowRight');
  expect((await player.pausedOn(1)).numbers).toEqual([1, 1, 1]);
  expect(await page.getByLabel('Player', { exact: true }).ariaSnapshot()).not.toMatch(
    /key|hold|missing|fps|dropped/i,
  );

  await player.press('w', '+', '[', 'Space');
  await page.getByLabel('Back to normal viewing').click();
  expect((await player.record(2))[1]).toMatchObject({ visible: ALL, realTime: true });
});

test('fields, controls and dialogs keep their own keys', async ({ player, page, blindShot }) => {
  await player.mount(blindShot);
  await page.getByLabel('Note').pressSequentially('jkl w1?');
  await player.press('ArrowLeft', 'End');
  await expect(page.getByLabel('Note')).toHaveValue('jkl w1?');
  await page.getByLabel('Prefer A').press('Space');
  await player.press('ArrowRight');
  await expect(page.getByLabel('Prefer B')).toBeChecked();
  await page.getByLabel('More views').press('Space');
  await expect(page.getByLabel('Wipe')).toBeVisible();
  await player.press('?', 'l', 'ArrowRight', 'w', 'Escape', 'Control+1');
  expect(await player.playhead()).toBe(0);
  await expect(page.getByLabel('Play', { exact: true })).toBeVisible();
  await expect(page.getByRole('figure')).toHaveCount(3);

  await page.getByRole('button', { name: 'Mirror' }).click();
  expect((await player.record(2, 'Space'))[1].realTime).toBe(true);
  await expect(page.getByRole('button', { name: 'Mirror' })).toHaveAttribute('aria-pressed', 'true');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test('pictures are full width, the transport is in reach, and scrolling shows the rest', async ({
    player,
    page,
    blindShot,
  }) => {
    await player.mount(blindShot);
    const widths = await page.getByRole('img').evaluateAll((all) => all.map((each) => each.clientWidth));
    expect(widths).toEqual([390, 390, 390]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await expect(page.getByLabel('Play', { exact: true })).toBeInViewport({ ratio: 1 });
    await page.getByLabel('Play', { exact: true }).tap();
    expect(await visible(player)).toEqual(['before', 'after']);
    await page.evaluate(() => scrollTo(0, 200));
    expect(await visible(player)).toEqual(['after', 'source']);
  });
});
