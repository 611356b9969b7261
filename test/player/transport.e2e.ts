import { upTo } from '../support/numbered.ts';
import { expect, numberedProps, test } from './harness/fixtures.ts';

test.use({ viewport: { width: 1000, height: 600 } });

const right = (count) => Array(count).fill('ArrowRight');
const withKeys = (props, keys) => ({
  ...props,
  exposures: Object.fromEntries(
    Object.entries(props.exposures).map(([role, exposure]) => [
      role,
      { ...exposure, keys: keys[role] ?? [] },
    ]),
  ),
});

/** Playback went round `cycle` in order, and owned up to every frame that it skipped. */
function expectCourse(shown, cycle) {
  let at = -1;
  for (const { frame, dropped, numbers } of shown) {
    at += 1 + dropped;
    expect(frame).toBe(cycle[at % cycle.length]);
    expect(numbers[0]).toBe(frame);
  }
}

test('a loop range repeats, ping-pongs, plays backward and plays once', async ({ player, page, shot }) => {
  await player.mount(shot);
  await player.press(...right(4), 'i', ...right(4), 'o');
  await expect(page.getByText('5–9')).toBeVisible();
  const fromStart = async (count, key) => {
    await player.press('k', 'Home');
    await player.pausedOn(4);
    return player.record(count, key);
  };
  expectCourse(await fromStart(15, 'l'), [4, 5, 6, 7, 8]);
  const backward = await fromStart(12, 'j');
  expectCourse(backward, [8, 7, 6, 5, 4]);
  expect(backward.some(({ realTime }) => realTime)).toBe(false);

  await page.getByLabel('Ping-pong').click();
  expectCourse(await fromStart(20, 'l'), [4, 5, 6, 7, 8, 7, 6, 5]);

  await page.getByLabel('Ping-pong').click();
  await fromStart(1, 'l');
  await player.pausedOn(8);
  await expect(page.getByLabel('Play', { exact: true })).toBeVisible();
  await player.press('u', 'End');
  await player.pausedOn(23);
});

test('a stall is counted as dropped frames', async ({ player, page, shot }) => {
  await player.mount(shot);
  await player.record(2, 'Space');
  await expect(async () => {
    await page.evaluate(() => {
      for (const end = performance.now() + 300; performance.now() < end; );
    });
    await expect(page.getByText(/[1-9]\d* dropped/)).toBeVisible({ timeout: 500 });
  }).toPass();
  await player.press('Space');
  const dropped = await page.evaluate(() => shown.reduce((sum, each) => sum + each.dropped, 0));
  await expect(page.getByText(`${dropped} dropped`, { exact: true })).toBeVisible();
});

test('frames already seen are shown within the key press, at the pace of each speed', async ({
  player,
  page,
  shot,
}) => {
  await page.clock.install();
  await player.mount(shot);
  for (const frame of upTo(24)) {
    await player.pausedOn(frame);
    await player.press('ArrowRight');
  }
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  const stepped = await page.evaluate(() => {
    dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft' }));
    return shown.at(-1).frame;
  });
  expect(stepped).toBe(23);

  for (const [speed, expected] of Object.entries({ Quarter: 6, Half: 12, Normal: 24, Double: 48 })) {
    await page.getByTitle(`${speed} speed`).click();
    await page.evaluate(() => shown.splice(0).length);
    await player.press('Space');
    await page.clock.runFor(1000);
    const realTime = await page.evaluate(() => shown.map((each) => each.realTime));
    await player.press('Space');
    expect(realTime, speed).toEqual(Array(expected).fill(speed === 'Normal'));
  }
});

test('keys-only holds each panel on its own key while the footage runs on', async ({
  player,
  page,
  shot,
}) => {
  const keys = { before: [0, 8, 16], after: [3, 5, 20] };
  const held = (role, frame) => keys[role].findLast((key) => key <= frame) ?? 0;
  await player.mount(withKeys(shot, keys));
  for (const [key, frame] of [
    ['.', 3],
    ['.', 5],
    ['.', 8],
    [',', 5],
  ]) {
    await player.press(key);
    await player.pausedOn(frame);
  }
  await player.press('1', '.', '.');
  await player.pausedOn(16);

  await player.press('0', 'h');
  await expect(page.getByLabel('Keys only')).toHaveAttribute('aria-pressed', 'true');
  await player.press('ArrowRight');
  await expect(page.locator('figcaption')).toHaveText([
    /its frame 16Key$/,
    /its frame 5Key$/,
    /its frame 17$/,
  ]);
  for (const { frame, numbers, realTime } of await player.record(48, 'Space')) {
    expect(numbers).toEqual([held('before', frame), held('after', frame), frame]);
    expect(realTime).toBe(false);
  }
});

test('other takes keep the playhead, view and zoom', async ({ player, page, harness, shot }) => {
  await player.mount(shot);
  await player.press(...right(15), '2');
  await player.mount(await numberedProps(harness, { numbers: upTo(20).map((frame) => 100 + frame) }));
  expect(await player.pausedOn(15)).toMatchObject({ numbers: [115], tags: [1] });
  await player.press('+', '+');
  await player.mount({
    ...(await numberedProps(harness, { frames: 10 })),
    numbers: upTo(10).map((frame) => 1001 + frame),
  });
  await player.pausedOn(9);
  await expect(page.getByText('2.0×')).toBeVisible();
  await expect(page.locator('.player-counter')).toHaveText('101010 of 10');
});

test('a take can come and go while onion skins are up', async ({ player, page, harness, shot }) => {
  const alone = await numberedProps(harness, { roles: ['after'] });
  await player.mount(alone);
  await player.press('n', 'ArrowRight');
  for (const props of [shot, alone]) {
    await player.mount(props);
    await player.pausedOn(1);
    await expect(page.getByRole('figure')).toHaveCount(props.strip.panels.length);
  }
});

test('a still keeps playing, so that it can be watched for a while', async ({ player, harness }) => {
  await player.mount({ ...(await numberedProps(harness, { roles: ['A'], frames: 1 })), autoPlay: true });
  expectCourse(await player.record(5), [0]);
});

for (const blind of [false, true]) {
  test(`${blind ? 'a strip' : 'a stream'} that does not arrive says so, and can be tried again`, async ({
    player,
    page,
    shot,
    blindShot,
  }) => {
    await page.route(/mp4$|streams/, (route) => route.abort());
    await page.evaluate((props) => mount(props), blind ? blindShot : shot);
    await expect(page.getByRole('alert')).toContainText('could not be loaded');
    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    expect((await player.pausedOn(0)).numbers).toEqual([0, 0, 0]);
    await expect(page.getByRole('alert')).toBeHidden();
  });
}
