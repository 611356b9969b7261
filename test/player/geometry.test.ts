import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstPass, nextPass, upcoming } from '../../src/renderer/player/engine/course.ts';
import { PictureCache } from '../../src/renderer/player/engine/PictureCache.ts';
import { rulerFrames } from '../../src/renderer/player/timeline/Timeline.tsx';
import { arrangeCritic, arrangeStudio, CAPTION_HEIGHT } from '../../src/renderer/player/view/arrange.ts';
import { FIT, panned, pictureRect, zoomed } from '../../src/renderer/player/view/zoom.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const WIDE = 16 / 9;

test('a ping-pong stays in its range and never shows a frame twice running', async () => {
  const ranges = fc
    .tuple(fc.nat(20), fc.integer({ min: 1, max: 20 }))
    .map(([first, more]) => ({ first, last: first + more }));
  await fc.assert(
    fc.property(ranges, fc.nat(50), fc.constantFrom(1, -1), (range, frame, direction) => {
      const frames = [];
      for (
        let pass = firstPass(frame, direction, range);
        frames.length < 100;
        pass = nextPass(pass, range, 'ping-pong')
      ) {
        frames.push(...upcoming(pass, 0, pass.length, undefined));
      }
      expect([Math.min(...frames), Math.max(...frames)]).toEqual([range.first, range.last]);
      expect(frames.slice(1).every((each, index) => Math.abs(each - frames[index]) === 1)).toBe(true);
    }),
  );
});

test('the cache stays in its budget, closes every picture that it lets go, and keeps those in use', async () => {
  const puts = fc.array(fc.tuple(fc.integer({ min: 2, max: 12 }), fc.integer({ min: 1, max: 3 })), {
    size: 'medium',
  });
  await fc.assert(
    fc.property(puts, (frames) => {
      const open = new Set();
      const cache = new PictureCache(8 * 4);
      cache.keep([1]);
      for (const [frame, width] of [[1, 1], [0, 1], ...frames]) {
        const bitmap = { width, height: 1, close: () => open.delete(bitmap) };
        open.add(bitmap);
        cache.put(frame, { bitmap });
        expect(frame === 1 || open.has(cache.get(0).bitmap)).toBe(true);
        expect(cache.has(1)).toBe(true);
        expect([...open].reduce((pixels, { width }) => pixels + width, 0)).toBeLessThanOrEqual(8);
      }
      cache.clear();
      expect(open.size).toBe(0);
    }),
  );
});

test('zooming in keeps the point under the pointer still, and no pan bares the screen', async () => {
  const size = { width: 1000, height: 1000 };
  const points = (reach) => fc.record({ x: between(...reach), y: between(...reach) });
  await fc.assert(
    fc.property(between(1, 100), points([0, 1]), points([-3, 3]), (factor, about, by) => {
      const zoom = zoomed(FIT, factor, about);
      const placed = pictureRect(size, size, zoom);
      expect(placed.x + about.x * placed.width).toBeCloseTo(about.x * 1000);
      const moved = pictureRect(size, size, panned(zoom, by));
      expect(Math.max(moved.x, 1000 - moved.y - moved.height)).toBeLessThan(1e-6);
    }),
  );
});

test('the studio’s pictures fit any room, undistorted', async () => {
  const rooms = fc.record({
    width: fc.integer({ min: 300, max: 4000 }),
    height: fc.integer({ min: 200, max: 2000 }),
  });
  const aspects = fc.array(between(0.4, 4), { minLength: 2, maxLength: 3 });
  await fc.assert(
    fc.property(aspects, rooms, fc.constantFrom(undefined, 'side', 'stacked'), (aspects, room, mode) => {
      const { screens, columns, width } = arrangeStudio(aspects, room, mode);
      expect(width).toBeLessThanOrEqual(room.width);
      expect(Math.ceil(aspects.length / columns) * (screens[0].height + CAPTION_HEIGHT)).toBeLessThanOrEqual(
        room.height,
      );
      for (const [index, screen] of screens.entries()) {
        expect(Math.abs(screen.width / aspects[index] - screen.height)).toBeLessThan(3.1);
      }
    }),
  );
});

test('the arrangement follows the shape of the room', () => {
  const columns = (width, height) => arrangeStudio([WIDE, WIDE, WIDE], { width, height }, undefined).columns;
  expect([columns(1800, 400), columns(1200, 700), columns(600, 1000)]).toEqual([3, 2, 1]);
  const { screens } = arrangeCritic([WIDE, WIDE, 3 / 4], { width: 390, height: 650 }, undefined);
  expect(screens.map(({ width }) => width)).toEqual([390, 390, 390]);
});

test('the ruler marks round numbers of the sequence’s own', () => {
  const from = (first, length) => Array.from({ length }, (_, frame) => first + frame);
  // A take that is slid four frames later, and holds its last frame while the footage runs on.
  expect(rulerFrames([1, 1, 1, 1, ...from(1, 20), ...Array(24).fill(20)], 300)).toEqual([13, 23]);
  expect(rulerFrames(from(1001, 48), 300).map((frame) => 1001 + frame)).toEqual([1010, 1020, 1030, 1040]);
  expect(rulerFrames(from(-2, 4), 1000)).toEqual([0, 1, 2, 3]);
  expect(rulerFrames(from(1, 48), 0)).toEqual([]);
});
