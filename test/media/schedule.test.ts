import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { rateTerms } from '../../src/common/rate.ts';
import { endOnStrip, schedule, stripRate } from '../../src/main/media/strips/schedule.ts';
import { upTo } from '../support/numbered.ts';

const rates = fc.constantFrom(
  '8/1',
  '12/1',
  '25/2',
  '24000/1001',
  '24/1',
  '25/1',
  '30000/1001',
  '30/1',
  '60/1',
);

const clipOf = (fps, starts) => ({
  fps,
  starts,
  frames: starts.at(-1) + 1,
  keys: [],
  media: { kind: 'sequence' },
});

/** A sequence with gaps, trimmed and slid. */
const inputs = fc
  .record({
    fps: fc.oneof(rates, fc.constant('120/1')),
    later: fc.uniqueArray(fc.integer({ min: 1, max: 40 }), { maxLength: 30 }),
    cut: fc.tuple(fc.nat(), fc.nat()),
    offset: fc.integer({ min: -20, max: 20 }),
    cycle: fc.boolean(),
  })
  .map(({ fps, later, cut, offset, cycle }) => {
    const clip = clipOf(fps, [0, ...later.toSorted((a, b) => a - b)]);
    const [start, last] = cut.map((frame) => frame % clip.frames).sort((a, b) => a - b);
    return {
      clip,
      cycle,
      trim: { start, end: last + 1 },
      offset: cycle ? offset : Math.max(offset, start - last),
    };
  });

/** The rule in whole numbers: each of the clip's frames is dealt to the strip frame nearest its time. */
function dealt({ clip, trim, offset, cycle }, fps, frames) {
  const [strip, own] = [rateTerms(fps), rateTerms(clip.fps)];
  const [top, bottom] = [strip.frames * own.seconds, strip.seconds * own.frames];
  const length = trim.end - trim.start;
  const shown = [];
  let held;
  for (let tick = 0; shown.length <= frames; tick++) {
    const played = tick - offset;
    const frame = cycle ? (played + 20 * length) % length : Math.min(Math.max(played, 0), length - 1);
    const nearest = Math.floor((2 * tick * top + bottom) / (2 * bottom));
    while (shown.length < nearest) shown.push(held);
    held = clip.starts.findLastIndex((start) => start <= trim.start + frame);
    if (tick === 0) shown.push(held);
  }
  return shown.slice(0, frames);
}

test('each frame starts on the nearest strip frame and holds until the next', async () => {
  await fc.assert(
    fc.property(inputs, rates, fc.nat(30), (input, fps, extra) => {
      const frames = endOnStrip(input, fps) + extra;
      const { pictures, shown } = schedule(input, fps, { frames });
      expect(shown.map((index) => pictures.start + index)).toEqual(dealt(input, fps, frames));
      expect(Math.max(...shown)).toBeLessThan(pictures.end - pictures.start);
    }),
    { numRuns: 500 },
  );
});

test('a take up to 60 fps loses no frame and no key, whatever is beside it', async () => {
  await fc.assert(
    fc.property(rates, rates, rates, fc.integer({ min: 2, max: 99 }), (own, other, footage, length) => {
      const [take, rival, source] = [own, other, footage].map((rate) => ({
        clip: clipOf(rate, upTo(length)),
      }));
      const fps = stripRate([take, rival, { ...source, isSource: true }]);
      const { shown, keys, missing } = schedule({ ...take, keys: upTo(length) }, fps, {
        frames: endOnStrip(take, fps),
      });
      expect([own, other]).toContain(fps);
      expect([...new Set(shown)]).toEqual(upTo(length));
      expect(keys).toEqual(upTo(length).map((frame) => shown.indexOf(frame)));
      expect(missing).toEqual([]);
    }),
  );
});

test('a still does not set the rate', () => {
  const [still, source] = [{ clip: clipOf('24/1', [0]) }, { clip: clipOf('30/1', [0, 1]), isSource: true }];
  expect(stripRate([still, { clip: clipOf('12/1', [0, 1]) }, source])).toBe('12/1');
  expect(stripRate([still, source])).toBe('30/1');
});
