import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boxOf, distance, lengthOf, samplesOf } from '../../src/common/geometry.ts';
import { Refusal } from '../../src/common/refusal.ts';
import { traceGrey } from '../../src/main/vision/trace/trace.ts';
import { repainted, ring, sketch } from '../support/sketches.ts';

const FIGURE = [ring(60, 60, 30), 'M120 30L210 120', 'M30 130H110'];
const strokesOf = (...drawing) => traceGrey(sketch(...drawing)).strokes;
const endsOf = (stroke) => [stroke[0], stroke.at(-1)];

function expectNear(points, wanted, within = 2.5) {
  expect(points).toHaveLength(wanted.length);
  for (const [index, point] of points.entries()) expect(distance(point, wanted[index])).toBeLessThan(within);
}

function randomNumbers(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

describe('strokes', () => {
  test('a straight line is its two ends, from the top, whichever way it was drawn', () => {
    for (const path of ['M30 40L200 120', 'M200 120L30 40'])
      expectNear(strokesOf([path]).flat(), [
        [30, 40],
        [200, 120],
      ]);
  });

  test('a ring is one closed stroke', () => {
    const [stroke, ...others] = strokesOf([ring(100, 80, 50)]);
    expect(others).toEqual([]);
    expect(stroke.at(-1)).toEqual(stroke[0]);
    expect(lengthOf(stroke) / (100 * Math.PI)).toBeCloseTo(1, 1);
  });

  test.each([2, 3, 6])('lines that cross go straight on, with a pen of %i', (pen) => {
    for (const rise of [35, 45, 60, 70]) {
      const strokes = strokesOf([`M50 ${80 - rise}L190 ${80 + rise}`, `M50 ${80 + rise}L190 ${80 - rise}`], {
        pen,
      });
      const ends = strokes
        .map((stroke) => endsOf(stroke).sort((a, b) => a[0] - b[0]))
        .sort((a, b) => a[0][1] - b[0][1])
        .flat();
      expectNear(
        ends,
        [
          [50, 80 - rise],
          [190, 80 + rise],
          [50, 80 + rise],
          [190, 80 - rise],
        ],
        4,
      );
    }
  });

  test('a T is a bar and a stem, and a sharp corner is one stroke', () => {
    const lengths = strokesOf(['M20 30H220', 'M120 30V130']).map(lengthOf);
    expect(lengths.map((length) => Math.round(length / 10)).sort((a, b) => a - b)).toEqual([10, 20]);
    expect(strokesOf(['M60 140L120 20L180 140'], { pen: 5 })).toHaveLength(1);
  });

  test('a dot is kept, and dust and a bump on a line are not', () => {
    const solids = [ring(60, 40, 3.5), 'M150 40h1v1h-1z', ring(120, 97, 2.5)];
    const [line, dot, ...others] = strokesOf(['M20 100H220'], { pen: 5, solids }).sort(
      (a, b) => lengthOf(b) - lengthOf(a),
    );
    expect(others).toEqual([]);
    expectNear(endsOf(line), [
      [20, 100],
      [220, 100],
    ]);
    expectNear([dot[0]], [[60, 40]]);
  });

  test('a solid hoof is traced out to its edge, and its ink is kept', () => {
    const { strokes, recall } = traceGrey(
      sketch(['M100 10V100', 'M140 10V100', ring(40, 40, 30)], { solids: ['M95 100h50v40h-50z'] }),
    );
    expect(boxOf(strokes.flat()).bottom).toBeGreaterThanOrEqual(137);
    expect(recall).toBeGreaterThanOrEqual(0.98);
    expect(strokes.length).toBeLessThanOrEqual(6);
  });

  test('a silhouette is outlined', () => {
    const [outline] = strokesOf([], { solids: [ring(120, 80, 50)] });
    for (const point of outline) expect(distance(point, [120, 80])).toBeGreaterThan(46);
  });

  test('ink that runs off the picture stays at its own side', () => {
    const { strokes, recall } = traceGrey(sketch(['M0 0V160', 'M240 0V160']));
    expect(strokes.map((stroke) => Math.round(stroke[0][0] / 10)).sort()).toEqual([0, 24]);
    expect(recall).toBe(1);
  });

  test('dust that is dropped counts against the recall, and is shown', () => {
    const solids = Array.from({ length: 40 }, (_, speck) => `M${20 + 5 * speck} 40h1v1h-1z`);
    const { recall, missed } = traceGrey(sketch(['M20 100H220'], { pen: 5, solids }));
    expect(recall).toBeLessThan(0.98);
    expect(missed.filter(([, y]) => y === 40)).toHaveLength(40);
  });

  const point = fc.tuple(fc.integer({ min: 10, max: 190 }), fc.integer({ min: 10, max: 130 }));
  const scribbles = fc.array(fc.array(point, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 4 });

  test('any scribble keeps its ink, and its strokes stay on the ink', async () => {
    const holds = (lines, pen) => {
      const grey = sketch(
        lines.map((line) => `M${line.join('L')}`),
        { pen },
      );
      const { strokes, recall, piecesKept } = traceGrey(grey);
      expect(recall).toBeGreaterThanOrEqual(0.98);
      expect(piecesKept).toBe(1);
      const steps = [-2, -1, 0, 1, 2].flatMap((x) => [-2, -1, 0, 1, 2].map((y) => y * grey.width + x));
      const isOff = ([x, y]) =>
        steps.every((step) => grey.data[Math.round(y) * grey.width + Math.round(x) + step] >= 170);
      expect(strokes.flatMap((stroke) => samplesOf(stroke)).filter(isOff)).toEqual([]);
    };
    await fc.assert(fc.property(scribbles, fc.integer({ min: 2, max: 9 }), holds), { numRuns: 100 });
  });

  test('a drawing that is moved gives the same strokes, moved', () => {
    const grey = sketch([...FIGURE, 'M100 100L200 40']);
    const moved = repainted(grey, (_, x, y) =>
      x < 7 || y < 4 ? 255 : grey.data[(y - 4) * grey.width + x - 7],
    );
    const back = traceGrey(moved).strokes.map((stroke) => stroke.map(([x, y]) => [x - 7, y - 4]));
    expect(back).toEqual(traceGrey(grey).strokes);
  });
});

describe('paper', () => {
  const clean = traceGrey(sketch(FIGURE)).strokes;
  const grain = randomNumbers(1);
  const photographed = repainted(
    sketch(FIGURE, { ink: 110 }),
    (shade, x, y) => shade * (0.85 - x / 600 - y / 1200) + 8 * grain(),
  );

  test.each([
    ['tan', sketch(FIGURE, { paper: 193 })],
    ['grey, and darker than ink on white', sketch(FIGURE, { paper: 140 })],
    ['black, with white lines', sketch(FIGURE, { paper: 0, ink: 255 })],
    ['a blackboard', sketch(FIGURE, { paper: 70, ink: 220 })],
    ['photographed in uneven light', photographed],
    [
      'with a pale layout under the lines',
      repainted(sketch(FIGURE), (shade, x) => Math.min(shade, x % 20 ? 255 : 180)),
    ],
  ])('%s gives the strokes that white does', (_, grey) => {
    const { strokes, recall } = traceGrey(grey);
    expect(recall).toBeGreaterThanOrEqual(0.98);
    const corners = (drawing) =>
      drawing
        .map(boxOf)
        .map(({ left, bottom }) => [left, bottom])
        .sort((a, b) => a[0] - b[0] + (a[1] - b[1]) / 4);
    expectNear(corners(strokes), corners(clean), 3);
  });

  test.each([255, 193, 100, 0])('blank paper of shade %i has no strokes and no recall', (paper) => {
    for (const width of [1, 240])
      expect(traceGrey(sketch([], { paper, width }))).toMatchObject({
        strokes: [],
        recall: 0,
        piecesKept: 0,
      });
  });

  test('noise is refused, with the reason', () => {
    const random = randomNumbers(2);
    const snow = repainted(sketch([]), () => 256 * random());
    expect(() => traceGrey(snow, 'snow.png')).toThrow(/^snow.png is not line art: only \d+% of it is bare/);
    for (const share of [0.01, 0.05, 0.1, 0.2, 0.25, 0.3, 0.34, 0.5, 0.9]) {
      const specks = repainted(sketch([]), () => (random() < share ? 0 : 255));
      expect(() => traceGrey(specks), `${share}`).toThrow(Refusal);
    }
  });

  test('a picture past the limit is refused', () => {
    const vast = { width: 9000, height: 9000, data: new Uint8Array(9000 * 9000) };
    expect(() => traceGrey(vast)).toThrow(/limit of 72 million pixels/);
  });
});
