// The right frame in every panel, read back from the canvases.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { numberedMovie, numberedSequence, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';
import { expect, numberedProps, test } from './harness/fixtures.ts';
import { streamProps } from './harness/strips.ts';

test.use({ viewport: { width: 800, height: 500 } });

/** `expected[frame]` lists the numbers in the panels. Each way of getting there starts with an empty cache. */
async function expectEveryFrame(player, props, expected) {
  const frames = expected.length;
  const { src } = props;
  const restart = (way) => player.mount({ ...props, src: src.panels ? { ...src, way } : `${src}?${way}` });
  const check = async (frame, way) =>
    expect((await player.pausedOn(frame)).numbers, `${way} to ${frame}`).toEqual(expected[frame]);
  expect(props.strip.frames).toBe(frames);

  await restart('step');
  await check(0, 'open');
  for (const frame of upTo(frames).slice(1)) {
    await player.press('ArrowRight');
    await check(frame, 'step');
  }

  await restart('back');
  for (const frame of upTo(frames - 1).reverse()) {
    await player.press('ArrowLeft');
    await check(frame, 'step back');
  }

  await restart('seek');
  for (const frame of upTo(frames).map((index) => ((index + 1) * 7) % frames)) {
    await player.clickTimeline(frame, frames);
    await check(frame, 'seek');
  }

  await restart('play');
  for (const { frame, numbers } of await player.record(frames * 2, 'Space')) {
    expect(numbers, `playing ${frame}`).toEqual(expected[frame]);
  }
  await player.press('Space');
  const stopped = await player.playhead();
  for (const frame of upTo(frames).map((index) => (stopped + index) % frames)) {
    await check(frame, 'after play, step');
    await player.press('ArrowRight');
  }
}

test('a first frame that is announced before its size is known still comes', async ({
  player,
  blindShot,
  page,
}) => {
  await page.evaluate(() => {
    const { get } = Object.getOwnPropertyDescriptor(HTMLVideoElement.prototype, 'videoWidth');
    let asked = 0;
    Object.defineProperty(HTMLVideoElement.prototype, 'videoWidth', {
      get() {
        return asked++ === 0 ? 0 : get.call(this);
      },
    });
  });
  await player.mount(blindShot);
  expect((await player.screen()).numbers).toEqual([0, 0, 0]);
});

test('a browser that announces frames before it has them still shows the named one', async ({
  player,
  blindShot,
  page,
}) => {
  await page.evaluate(() => {
    const { requestVideoFrameCallback } = HTMLVideoElement.prototype;
    HTMLVideoElement.prototype.requestVideoFrameCallback = function (callback) {
      return requestVideoFrameCallback.call(this, (now, { mediaTime }) =>
        callback(now, { mediaTime: mediaTime + (this.paused ? 0 : 3 / 24) }),
      );
    };
  });
  await expectEveryFrame(
    player,
    blindShot,
    upTo(24).map((frame) => [frame, frame, frame]),
  );
});

test('a browser that loads no picture until it is told to, and cannot reset a canvas, plays', async ({
  player,
  blindShot,
  page,
}) => {
  await page.evaluate(() => {
    const media = HTMLMediaElement.prototype;
    const { load } = media;
    const held = new WeakMap();
    Object.defineProperty(media, 'src', {
      set(url) {
        held.set(this, url);
      },
    });
    media.load = function () {
      if (held.has(this)) this.setAttribute('src', held.get(this));
      held.delete(this);
      load.call(this);
    };
    delete CanvasRenderingContext2D.prototype.reset;
  });
  await player.mount({ ...blindShot, autoPlay: true });
  for (const { frame, numbers } of await player.record(5)) expect(numbers).toEqual([frame, frame, frame]);
});

const RUNS = ['24/1', '24000/1001', '60/1'].flatMap((fps) => [false, true].map((blind) => ({ fps, blind })));
for (const { fps, blind } of RUNS) {
  test(`play, step, reverse step and seek are exact in ${blind ? 'a strip' : 'streams'} at ${fps}${fps === '24000/1001' ? '' : ' @long'}`, async ({
    player,
    harness,
  }) => {
    const props = await numberedProps(harness, { fps, frames: 30, blind });
    expect(props.strip.fps).toBe(fps);
    await expectEveryFrame(
      player,
      props,
      upTo(30).map((frame) => [frame, frame, frame]),
    );
    expect((await player.screen()).tags).toEqual([0, 1, 2]);
  });
}

test('a variable rate, a late start and B-frames stay in step', async ({ player, harness }) => {
  const folder = scratch();
  const movie = (name, ...args) =>
    numberedMovie(join(folder, name), { args: [...args, '-pix_fmt', 'yuv420p'] });
  const media = {
    before: await movie('vfr.mp4', '-vf', "select='not(between(n,5,9))'", '-fps_mode', 'vfr'),
    after: await movie('start.mkv', '-output_ts_offset', '1.509'),
    source: await movie('bf.mp4', '-bf', '3', '-x264-params', 'b-adapt=0:scenecut=0'),
  };
  const expected = upTo(24).map((frame) => [frame >= 5 && frame <= 9 ? 4 : frame, frame, frame]);
  await expectEveryFrame(player, await streamProps(harness, media), expected);
});

test('a gapped sequence, a short transparent one and a rotated phone clip stay in step', async ({
  player,
  harness,
  page,
}) => {
  const folder = scratch();
  const drawn = upTo(12).filter((frame) => frame !== 3);
  const sideways = await numberedMovie(join(folder, 'sideways.mp4'), {
    frames: 24,
    fps: '48',
    width: 90,
    height: 160,
    args: ['-vf', 'transpose=clock', '-pix_fmt', 'yuv420p'],
  });
  const media = {
    before: await numberedSequence(join(folder, '50%d off'), {
      numbers: drawn,
      name: (index) => `${995 + drawn[index]}.png`,
    }),
    after: await numberedSequence(join(folder, '原画'), {
      frames: 9,
      width: 161,
      height: 91,
      transparent: true,
    }),
    source: await markRotated(sideways),
  };
  const expected = upTo(12).map((frame) => [frame === 3 ? 2 : frame, Math.min(frame, 8), frame * 2]);
  await expectEveryFrame(player, await streamProps(harness, media), expected);
  await player.clickTimeline(3, 12);
  await expect(page.locator('figcaption')).toHaveText([
    'The beforeits frame 998Missing frame',
    'The after',
    'The sourceits frame 6',
  ]);
});

/** Sets the track's matrix to a quarter turn anticlockwise. No one ffmpeg option does so in every version. */
async function markRotated(path) {
  const bytes = await readFile(path);
  const matrix = bytes.lastIndexOf('tkhd') + 44;
  for (const [at, value] of [
    [0, 0],
    [4, -0x10000],
    [12, 0x10000],
    [16, 0],
  ])
    bytes.writeInt32BE(value, matrix + at);
  await writeFile(path, bytes);
  return path;
}

for (const blind of [false, true]) {
  test(`the far end of a long shot at 23.976 is exact in ${blind ? 'a strip' : 'streams'}`, async ({
    player,
    harness,
  }) => {
    await player.mount(
      await numberedProps(harness, { roles: ['before', 'after'], fps: '24000/1001', frames: 1001, blind }),
    );
    await player.press('End');
    for (const frame of upTo(12).map((back) => 1000 - back)) {
      expect((await player.pausedOn(frame)).numbers).toEqual([frame, frame]);
      await player.press('ArrowLeft');
    }
  });
}

test('slid, trimmed and cycling takes stay in step across segments, while one of them is late', async ({
  player,
  harness,
  page,
}) => {
  const folder = scratch();
  const movie = (tag, frames) => numberedMovie(join(folder, `${tag}.mp4`), { frames, tag, fps: '60' });
  const media = { before: await movie(0, 7), after: await movie(1, 200), source: await movie(2, 300) };
  const framing = {
    before: { cycle: true },
    after: { offset: 5 },
    source: { trim: { start: 100, end: 290 } },
  };
  const props = await streamProps(harness, media, { framing });
  const late = Promise.withResolvers();
  await page.route(`**/${props.src.panels.after.url}/proxy?start=120*`, (route) =>
    late.promise.then(() => route.continue()),
  );
  await player.mount(props);
  await player.press('Space');
  await page.waitForFunction(() => shown.at(-1).frame > 100);
  await expect(page.getByText('Preparing playback…')).toBeVisible();
  expect(await player.playhead()).toBeLessThan(125);
  late.resolve();
  for (const { frame, numbers } of await player.record(150))
    expect(numbers).toEqual([frame % 7, Math.max(0, frame - 5), Math.min(100 + frame, 289)]);
});
