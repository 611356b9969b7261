import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { expect, test, vi } from 'vitest';
import {
  MAX_SHOWN_PIXELS,
  partHeader,
  partsOf,
  proxyHeight,
  proxySize,
  segmentAround,
} from '../../src/common/streams.ts';
import { openClip } from '../../src/main/media/clips/open-clip.ts';
import { buildStrip } from '../../src/main/media/strips/build.ts';
import { blindCloseUp } from '../../src/main/media/strips/close-up.ts';
import { exactPictures, findHolds, planStreams } from '../../src/main/media/strips/streams.ts';
import { streamRoutes } from '../../src/main/server/studio/streams.ts';
import { numberedFrame, numberedMovie, numberedSequence, readNumber, upTo } from '../support/numbered.ts';
import { scratch } from '../support/scratch.ts';

const partsIn = (...chunks) => Array.fromAsync(partsOf(ReadableStream.from(chunks)));

async function numberIn(image) {
  const { data, info } = await sharp(image).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return readNumber({ data, ...info })?.number;
}

function serving(clip) {
  const routes = streamRoutes(() => ({ clip }));
  return async (path) => Array.fromAsync(partsOf((await routes.request(`/take/${path}`)).body));
}

test('parts come whole however the bytes are split, and a cut is never taken for the end', async () => {
  const parts = fc.array(fc.uint8Array({ maxLength: 9 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(parts, fc.integer({ min: 1, max: 20 }), async (sent, size) => {
      const bytes = Buffer.concat(sent.flatMap((part) => [partHeader(part.length), part]));
      const chunks = upTo(Math.ceil(bytes.length / size)).map((at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      expect(await partsIn(...chunks)).toEqual(sent);
      await expect(partsIn(bytes.subarray(0, -1))).rejects.toThrow('cut short');
    }),
  );
});

test('a proxy is never smaller than it is drawn nor larger than the original, and each picture has one segment', async () => {
  const side = fc.integer({ min: 1, max: 16_384 });
  await fc.assert(
    fc.property(side, side, side, fc.nat(500), fc.boolean(), (width, height, drawn, picture, isLossless) => {
      const stream = { width, height, pictures: { start: Math.min(7, picture), end: 501 } };
      const kind = { height: proxyHeight(stream, drawn), isLossless };
      expect(kind.height).toBeLessThanOrEqual(height);
      expect(proxyHeight(stream, kind.height)).toBe(kind.height);
      expect((proxySize(stream, kind.height).width - 1) * kind.height).toBeLessThan(MAX_SHOWN_PIXELS);
      if (width * height <= MAX_SHOWN_PIXELS)
        expect(kind.height).toBeGreaterThanOrEqual(Math.min(drawn, height));
      const segment = segmentAround(stream, kind, picture);
      expect(picture >= segment.start && picture < segment.end).toBe(true);
      for (const end of [segment.start, segment.end - 1])
        expect(segmentAround(stream, kind, end)).toEqual(segment);
    }),
  );
});

test('streams have the holds, keys and warnings of a strip, and a slide decodes nothing again', async () => {
  const folder = scratch();
  const before = await openClip(
    await numberedMovie(join(folder, 'a.mp4'), { numbers: [0, 0, 1, 1, 1, 2, 0], args: ['-qp', '0'] }),
  );
  const after = await openClip(
    await numberedSequence(join(folder, 'b'), { numbers: [3, 3, 4, 5, 5, 6, 6, 7, 8, 9] }),
  );
  const request = (offset) => ({
    inputs: [
      { role: 'before', name: 'a', clip: before, cycle: true, keys: [2] },
      { role: 'after', name: 'b', clip: after, offset },
    ],
    frames: 12,
  });
  const { exposures, lacksHolds } = await planStreams(request(1));
  expect([lacksHolds, exposures.before.changes, exposures.before.keys]).toEqual([true, [], [2, 9]]);
  await findHolds(request(1));
  const [plan, strip] = [await planStreams(request(1)), await buildStrip(request(1))];
  expect(plan.exposures.before.changes).toEqual([0, 2, 5, 6, 9]);
  expect(plan).toMatchObject({ lacksHolds: false, exposures: strip.exposures, warnings: strip.warnings });

  vi.stubEnv('FFMPEG_PATH', join(folder, 'none'));
  const slid = await planStreams(request(2)).finally(() => vi.unstubAllEnvs());
  expect(slid.exposures.after.changes).toEqual([0, 4, 5, 7, 9, 10, 11]);
  expect(slid.streams.map(({ name }) => name)).toEqual(plan.streams.map(({ name }) => name));
});

test('a proxy is made once, originals come exactly, and a wrong request or a lost file is named', async () => {
  const numbers = [0, 1, 1, 2, 3];
  const folder = await numberedSequence(join(scratch(), 'take'), { numbers, transparent: true });
  const ask = serving(await openClip(folder));
  expect((await ask('exact?start=2&end=5')).map((part) => Buffer.from(part))).toEqual(
    [1, 2, 3].map((number) => numberedFrame(number, { transparent: true })),
  );
  const proxy = 'proxy?start=0&end=5&height=90';
  const [made, joined] = await Promise.all([ask(proxy), ask(proxy)]);
  expect(await Promise.all(made.map(numberIn))).toEqual(numbers);
  expect(joined).toEqual(made);

  for (const wrong of ['start=4&end=6', 'start=-1&end=2', 'start=1&end=1', 'start=0.5&end=2', 'end=2'])
    await expect(ask(`exact?${wrong}`)).rejects.toThrow('within 0:5');
  await expect(ask('proxy?start=0&end=5&height=9000')).rejects.toThrow('no proxy of height 9000');
  await rm(join(folder, 'frame.0004.png'));
  expect(await ask(proxy)).toEqual(made);
  await expect(ask(`${proxy}&lossless`)).rejects.toThrow('frame.0004.png');
});

test('a file that was exported again never passes for the one that is open', async () => {
  const folder = await numberedSequence(join(scratch(), 'take'), { frames: 3 });
  const clip = await openClip(folder);
  await numberedSequence(folder, { numbers: [0, 7, 2] });
  await expect(exactPictures({ clip }, { start: 1, end: 2 }).next()).rejects.toThrow(
    'frame.0002.png changed',
  );
});

test('a close-up has the height of the smaller take', async () => {
  const take = async (role, height) => ({
    role,
    name: role,
    clip: await openClip(
      await numberedSequence(join(scratch(), role), { frames: 3, width: 2 * height, height }),
    ),
  });
  const inputs = [await take('A', 1000), await take('B', 700)];
  const panels = await partsIn(await blindCloseUp({ inputs, blind: true }, 2));
  expect(await Promise.all(panels.map((png) => sharp(png).metadata()))).toMatchObject(
    Array(2).fill({ width: 1400, height: 700 }),
  );
  expect(await Promise.all(panels.map(numberIn))).toEqual([2, 2]);
});
