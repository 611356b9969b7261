import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactTest, formatP, wilsonInterval, winsNeeded } from '../../src/common/review/panel.ts';

// The first is Conover's (1971, p. 97). The rest are as SciPy gives them.
test.each([
  [682, 925, 0.75, 0.38249156, 8],
  [100, 250, 0.5, 0.0018833, 7],
  [154, 273, 0.5, 0.039416, 6],
  [3, 3, 0.5, 0.25, 12],
  [5, 5, 0.5, 0.0625, 12],
  [6, 6, 0.5, 0.03125, 12],
  [8, 10, 0.5, 0.109375, 12],
  [9, 10, 0.5, 0.021484, 6],
  [0, 0, 0.5, 1, 12],
])('%i of %i at a chance of %f has p = %f', (wins, trials, chance, p, digits) => {
  expect(exactTest(wins, trials, chance)).toBeCloseTo(p, digits);
});

test('no panel under six can tell, and larger ones need these majorities', () => {
  expect([0, 1, 5].map(winsNeeded)).toEqual([null, null, null]);
  expect([6, 7, 8, 9, 10, 12, 15, 20].map(winsNeeded)).toEqual([6, 7, 8, 8, 9, 10, 12, 15]);
});

// Newcombe, Statistics in Medicine 17 (1998), method 3.
test.each([
  [81, 263, 0.2552885, 0.3662096],
  [15, 148, 0.0623864, 0.1604872],
  [0, 20, 0, 0.1611252],
  [1, 29, 0.0061132, 0.1717552],
  [10, 10, 0.7224672, 1],
])("Wilson's interval for %i of %i is %f to %f", (wins, trials, low, high) => {
  expect(wilsonInterval(wins, trials)).toEqual([expect.closeTo(low, 6), expect.closeTo(high, 6)]);
});

test('the test agrees with whole-number arithmetic, past where a half to the power of the panel is zero', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 1500 }), fc.nat(), (trials, draw) => {
      const wins = draw % (trials + 1);
      let [ways, tail] = [1n, 0n];
      for (let count = 0; count <= Math.min(wins, trials - wins); count++) {
        tail += ways;
        ways = (ways * BigInt(trials - count)) / BigInt(count + 1);
      }
      const exact = Number((2n * tail * 10n ** 12n) / 2n ** BigInt(trials)) / 1e12;
      expect(exactTest(wins, trials)).toBeCloseTo(Math.min(1, exact), 9);
    }),
  );
});

test('a figure on either side of the bar is printed on that side', () => {
  expect([0.04996, 0.05, 0.0625, 0.0004, 1].map(formatP)).toEqual([
    'p = 0.049',
    'p = 0.05',
    'p = 0.062',
    'p < 0.001',
    'p = 1',
  ]);
});
