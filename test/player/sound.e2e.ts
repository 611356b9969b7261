import { expect, numberedProps, test } from './harness/fixtures.ts';

const TONE = ['-f', 'lavfi', '-i', 'sine=440:d=1', '-pix_fmt', 'yuv420p'];

/** Runs in the page: taps the output of whatever plays, and keeps the loudest sample. */
function listen() {
  const context = new AudioContext();
  const analyser = new AnalyserNode(context, { fftSize: 32768 });
  const samples = new Float32Array(analyser.fftSize);
  const tapped = new Set();
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    if (!tapped.has(this)) context.createMediaElementSource(this).connect(analyser);
    tapped.add(this);
    return play.call(this);
  };
  window.level = () => {
    analyser.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
}

for (const blind of [false, true]) {
  test(`sound plays, scrubs and can be turned off in ${blind ? 'a strip' : 'streams'}`, async ({
    player,
    page,
    harness,
  }) => {
    await page.evaluate(listen);
    await player.mount(await numberedProps(harness, { args: TONE, blind }));
    const level = () => page.evaluate(() => level());
    const heard = (key) => async () => {
      await player.press(key);
      return level();
    };
    await expect.poll(heard('ArrowRight')).toBeGreaterThan(0.05);
    await expect.poll(level).toBe(0);

    for (const { frame, numbers } of await player.record(30, 'Space')) expect(numbers[2]).toBe(frame);
    await expect.poll(level).toBeGreaterThan(0.05);

    await page.getByLabel('Turn sound off').click();
    await expect.poll(level).toBe(0);
    await player.record(3);
  });
}

test('the pictures keep to the sound’s clock', async ({ player, page, harness }) => {
  await page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      // A sound that runs slow would leave pictures on a clock of their own far ahead.
      this.playbackRate = 0.5;
      window.inspect = () => ({ samples: [], heard: this.currentTime * 24 });
      return play.call(this);
    };
  });
  await player.mount(await numberedProps(harness, { args: TONE }));
  const shown = (await player.record(20, 'Space')).slice(1).filter(({ frame }) => frame > 0);
  expect(Math.max(...shown.map(({ frame, heard }) => frame - heard))).toBeLessThan(2);
});

test('a browser that withholds sound still plays the pictures, and offers the sound', async ({
  player,
  page,
  harness,
}) => {
  const props = { ...(await numberedProps(harness, { args: TONE, blind: true })), autoPlay: true };
  // Automation counts as a touch, so the refusal has to be staged.
  await page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      return this.muted ? play.call(this) : Promise.reject(new DOMException('', 'NotAllowedError'));
    };
  });
  await player.mount(props);
  await expect(page.getByText('Turn sound on')).toBeVisible();
  expect((await player.record(5)).every(({ realTime }) => realTime)).toBe(true);
});
