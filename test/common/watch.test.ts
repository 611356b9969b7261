import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { noteFrameShown, shareWatched, startViewing } from '../../src/common/review/sitting.ts';

const timing = { fps: '24/1', frames: 96 };

function shareAfter(showings, shot = timing) {
  const viewing = startViewing(shot);
  for (const showing of showings) noteFrameShown(viewing, { realTime: true, dropped: 0, ...showing }, shot);
  return shareWatched(viewing.log, shot);
}

const playing = (count, frameAt) => Array.from({ length: count }, (_, index) => ({ frame: frameAt(index) }));

test('a viewing is a whole pass from any frame, and three seconds at least', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 200 }), fc.nat(200), (frames, start) => {
      const needed = Math.max(frames, 72);
      const looped = (count) =>
        shareAfter(
          playing(count, (index) => (start + index) % frames),
          { ...timing, frames },
        );
      expect([looped(needed - 1) < 1, looped(needed)]).toEqual([true, 1]);
    }),
  );
});

test('stepping, or looping a part, is no viewing however long it lasts', () => {
  expect(shareAfter(playing(500, (index) => index % 96).map((each) => ({ ...each, realTime: false })))).toBe(
    0,
  );
  expect(shareAfter(playing(500, (index) => index % 48))).toBe(0.5);
});

test('a slow screen may drop frames, but a long stall leaves a gap to watch', () => {
  const dropping = (step) =>
    playing(96 / step, (index) => step * index + step - 1).map((each) => ({ ...each, dropped: step - 1 }));
  expect(shareAfter(dropping(3))).toBe(1);
  expect(shareAfter(dropping(24))).toBeLessThan(0.1);
});
