// The arithmetic of the tests against doodles.
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { quickDrawAddress } from '../../src/common/measure/doodles.ts';
import { mean, sum } from '../../src/common/statistics.ts';
import { classify } from '../../src/main/doodles/classify.ts';
import { redraw } from '../../src/main/doodles/classify.worker.ts';
import { asDoodle, strokesOf } from '../../src/main/doodles/doodle.ts';
import { openModel } from '../../src/main/doodles/model-folder.ts';
import { populationOf, strokeStatistics, typicalityOf } from '../../src/main/doodles/population.ts';
import { parseReferences } from '../../src/main/doodles/references.worker.ts';
import { strokeCount } from '../../src/main/measure/tests/doodle-keys.ts';
import { doodleLikeness as likeness } from '../../src/main/measure/tests/likeness.ts';
import { doodleStyle as style } from '../../src/main/measure/tests/style.ts';
import { fenceRecords, linesOf } from '../support/doodles.ts';
import { hasSamples, sample } from '../support/samples.ts';

const near = (values, digits) => [...values].map((value) => expect.closeTo(value, digits));
const referencesOf = (bytes) => ({ ...parseReferences(Buffer.from(bytes), 'doodles'), warnings: [] });
const specimenOf = (character, parts) => ({
  take: { firstNumber: 1 },
  scene: { cels: [{ character }], exposure: [0], keys: [0] },
  ...parts,
});

describe.runIf(hasSamples)('published figures', () => {
  const designOf = (lot) =>
    strokesOf(JSON.parse(readFileSync(sample('public-lots/shots', lot, 'design.json'), 'utf8')).drawing);

  test("the cow's six statistics", () => {
    const expected = [17, 4.55388, 13, 5.74954, 0.718555, 1.20283];
    expect(strokeStatistics(designOf('cow'))).toEqual(near(expected, 5));
  });

  test('the cow among cats: d, M2, M2b against the fan, and the range of T2', () => {
    const references = referencesOf(readFileSync(sample('quickdraw/cat.ndjson')));
    const cow = designOf('cow');
    expect(references.drawings).toHaveLength(1694);
    expect(typicalityOf(strokeStatistics(cow), references.population)).toMatchObject({
      remoteness: expect.closeTo(1.29337, 5),
      percentile: expect.closeTo(16.33, 2),
    });
    const specimen = specimenOf(cow, { references, doodle: { strokes: designOf('fan') } });
    expect(likeness(specimen, { min: 0.5 }).value).toBeCloseTo(0.05664, 5);
    expect(strokeCount(specimen)).toMatchObject({ status: 'fail', value: 17, bar: { min: 5, max: 16 } });
  });

  test.each(Object.entries({ giraffe: 23, cow: 21, camel: 20, horse: 18, dog: 10 }))(
    'of 25 doodles of a %s, doodleNet names %i',
    async (category, named) => {
      const model = await openModel(sample('classifier'));
      const lines = readFileSync(sample(`quickdraw/${category}.ndjson`), 'utf8')
        .trim()
        .split('\n');
      const drawings = lines.map((line) => strokesOf(JSON.parse(line).drawing));
      const readings = await classify(model, model.labels.indexOf(category), drawings);
      expect(readings.filter(({ guess }) => guess.category === category)).toHaveLength(named);
    },
  );
});

describe('for any drawing', () => {
  const place = fc.integer({ min: 0, max: 400 });
  const drawing = fc.array(fc.array(fc.tuple(place, place), { minLength: 1 }), { minLength: 1 });
  const references = referencesOf(linesOf(fenceRecords()));

  test('size and place change neither its statistics nor what the classifier is shown', async () => {
    await fc.assert(
      fc.property(drawing, fc.constantFrom(2, 4, 16), place, (strokes, factor, shift) => {
        const moved = strokes.map((stroke) =>
          stroke.map(([x, y]) => [x * factor + shift, y * factor - shift]),
        );
        expect(strokeStatistics(asDoodle(moved))).toEqual(strokeStatistics(asDoodle(strokes)));
        expect(redraw(moved)).toEqual(redraw(strokes));
      }),
    );
  });

  test('it leaves ink, and every figure is finite, even for a dot or a level line', async () => {
    const property = fc.property(drawing, (strokes) => {
      const specimen = specimenOf(strokes, { references, doodle: { strokes } });
      const findings = [style(specimen, {}), likeness(specimen, {}), strokeCount(specimen)];
      JSON.stringify(findings, (_, value) => {
        if (typeof value === 'number') expect(Number.isFinite(value)).toBe(true);
        return value;
      });
      expect(findings[1].value).toBeCloseTo(1, 4);
      expect(sum(redraw(strokes))).toBeGreaterThan(1);
    });
    await fc.assert(property, {
      examples: [
        [[[[5, 5]]]],
        [
          [
            [
              [0, 9],
              [90, 9],
            ],
          ],
        ],
      ],
    });
  });
});

test('the quick search for neighbours agrees with sorting them all', async () => {
  const row = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 6, maxLength: 6 });
  await fc.assert(
    fc.property(fc.array(row, { minLength: 2, maxLength: 60, size: 'max' }), (rows) => {
      const { places, baseline } = populationOf(rows);
      const slowly = places.map((place, index) => {
        const others = places.toSpliced(index, 1);
        const distances = others.map((other) =>
          Math.hypot(...other.map((value, axis) => value - place[axis])),
        );
        return mean(distances.sort((a, b) => a - b).slice(0, 25));
      });
      expect(baseline).toEqual(near(slowly, 6));
    }),
  );
});

test('a closed path keeps its corners when it is simplified', () => {
  const square = [
    [0, 0],
    [255, 0],
    [255, 255],
    [0, 255],
    [0, 0],
  ];
  expect(asDoodle([square.toSpliced(1, 0, [100, 1])])).toEqual([square]);
});

test("a category's address has the data's own spelling", () => {
  const names = ['Sea_Turtle', 'teddy bear', 'the mona lisa'].map((each) =>
    quickDrawAddress(each).split('/').at(-1),
  );
  expect(names).toEqual(['sea%20turtle.ndjson', 'teddy-bear.ndjson', 'The%20Mona%20Lisa.ndjson']);
});
