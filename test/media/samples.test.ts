// Six cards, saved in each of 17 forms that animators' programs write.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeFrame, openClip } from '../../src/main/media/index.ts';
import { upTo } from '../support/numbered.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { distance, framesOf, stripOf } from './strips.ts';

const patches = hasSamples ? JSON.parse(readFileSync(sample('ordinary-files/patches.json'), 'utf8')) : {};

function overWhite({ data, width }, x, y) {
  const [red, green, blue, alpha] = data.subarray(4 * (y * width + x));
  return [red, green, blue].map((value) => 255 - ((255 - value) * alpha) / 255);
}

function expectCard(picture, number, patch, what) {
  const isInk = (x, y) => overWhite(picture, x, y)[1] < 128;
  expect([picture.width, picture.height], what).toEqual([160, 96]);
  expect([isInk(8, 8), isInk(150, 8)], what).toEqual([true, false]);
  expect(distance(overWhite(picture, 140, 45), [255, 255, 255]), what).toBeLessThan(8);
  expect(
    upTo(3).map((bit) => Number(isInk(20 * bit + 10, 88))),
    what,
  ).toEqual(upTo(3).map((bit) => (number >> bit) & 1));
  // A comb shows on neighbouring rows, near the patch's edges.
  for (const [x, y] of [65, 80, 94].flatMap((x) => [
    [x, 14],
    [x, 15],
  ]))
    expect(distance(overWhite(picture, x, y), patch), `${what} at ${x},${y}`).toBeLessThanOrEqual(8);
}

describe.skipIf(!hasSamples)('the samples of ordinary files, which are skipped where they are absent', () => {
  test('are all here', () => expect(Object.keys(patches)).toHaveLength(17));

  test.each(Object.entries(patches))('%s', async (name, patch) => {
    const path = sample('ordinary-files', name);
    const clip = await openClip(path);
    const strip = await stripOf(path, { height: 96, soundFrom: 'before' });
    const frames = await framesOf(strip);
    expect(clip.starts).toHaveLength(6);
    for (const [index, start] of clip.starts.entries())
      expectCard(frames[start], index + 1, patch, `card ${index + 1} of the strip`);
    expectCard(await decodeFrame(clip, clip.starts[3]), 4, patch, 'card 4 alone');
    expect(strip.hasSound).toBe(name === 'unknown-sound-first.mov');
  });
});
