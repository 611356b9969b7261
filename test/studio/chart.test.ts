import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chartOf, onTimeline } from '../../src/renderer/studio/tests/chart.ts';
import { closeUp, spotOf } from '../../src/renderer/studio/tests/spot.ts';
import { upTo } from '../support/numbered.ts';

const BOX = { width: 300, height: 80 };
const plotOf = (figures, bar = {}) => ({ label: '', bar, points: figures.map((figure, at) => [at, figure]) });

test('a long plot is thinned to its pixels, and keeps a spike and a dip of one frame', () => {
  const plot = plotOf(upTo(10_000).map(Math.sin).with(4321, 9).with(4322, -9));
  const points = chartOf(plot, undefined, 10_000, BOX).trace(plot.points);
  expect(points.length).toBeLessThanOrEqual(2 * BOX.width);
  expect(points.filter(([, figure]) => Math.abs(figure) > 1)).toEqual([
    [4321, 9],
    [4322, -9],
  ]);
});

test("the curve, the parent's and the bar all lie inside the box", async () => {
  const figure = fc.integer({ min: -1e6, max: 1e6 }).map((whole) => whole / 1000);
  const bars = fc.record({ min: figure, max: figure }, { requiredKeys: [] });
  await fc.assert(
    fc.property(fc.array(figure), fc.array(figure), bars, (own, parent, bar) => {
      const { y } = chartOf(plotOf(own, bar), plotOf(parent), own.length, BOX);
      for (const each of [...own, ...parent, ...Object.values(bar)]) {
        expect(y(each)).toBeGreaterThan(0);
        expect(y(each)).toBeLessThan(BOX.height);
      }
    }),
  );
});

test('a plot follows a take that starts late and repeats', () => {
  expect(onTimeline(plotOf([5, 6]), [0, 0, 0, 1, 2, 0, 1]).points).toEqual([
    [0, 5],
    [3, 6],
    [5, 5],
    [6, 6],
  ]);
});

test('only small marks are ringed, and a close look at one in a corner stays on the picture', () => {
  const ring = (...strokes) => spotOf([{ strokes }], BOX);
  expect(ring()).toBeNull();
  expect(ring([[0, 0]], [[200, 40]])).toBeNull();
  expect(ring([[2, 40]], [[6, 40]]).centre).toEqual([4, 40]);
  expect(closeUp(ring([[4, 40]]), BOX)).toEqual({ scale: 4, x: 0.125, y: 0.5 });
});
