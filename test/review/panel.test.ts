import { expect, test } from 'vitest';
import { describeChecks, describePreference } from '../../src/common/review/panel.ts';
import { panelFigures } from '../../src/main/results/panel.ts';

/** One critic for each word: the side that the new take was on, then the side chosen, or "=" for neither. */
function figuresOf(votes, { independent = true, models = 0 } = {}) {
  const views = votes.split(' ').map(([side, choice], index) => ({
    counted: true,
    receipt: { independent, after_side: side },
    verdict: {
      critic: { kind: index < models ? 'model' : 'human' },
      preference: choice === '=' ? 'same' : choice,
    },
    preferred: choice === '=' ? 'same' : choice === side ? 'after' : 'before',
    answers: { after: { ready: choice === side ? 'yes' : 'no', identity: 'yes' } },
    catch_trial: null,
  }));
  return panelFigures(views, false);
}
const onPosition = (figures) => Object.fromEntries(describeChecks(figures))['Place on screen'];

test('five of five is too small to tell, though its interval leaves out one half', () => {
  const { preference } = figuresOf('AA BB AA BB AA');
  expect(preference).toMatchObject({ p: expect.closeTo(0.0625), finding: 'too_small', wins_needed: null });
  expect(preference.interval[0]).toBeCloseTo(0.566, 3);
  expect(describePreference(preference)).toMatch(/^Too few to tell from chance: 5 independent critics/);
});

test.each([
  ['AA BB AA BB AA BB', 'after', '6 of 6 for the new take is unlikely to be chance (p = 0.031).'],
  ['AB BA AB BA AB BA A=', 'before', '6 of 6 for the old take is unlikely to be chance (p = 0.031).'],
  [
    'AA BB AA BB AA BB AA BB AB BA',
    'cannot_tell',
    'This could be chance (p = 0.109). Of 10 who chose a take, 9 would have to agree.',
  ],
  ['A= B=', 'too_small', 'No independent critic preferred either take, so there is nothing to test.'],
])('%s finds %s', (votes, finding, words) => {
  const { preference } = figuresOf(votes);
  expect([preference.finding, describePreference(preference)]).toEqual([finding, words]);
});

test("one person's votes from many seats are not trials", () => {
  const figures = figuresOf('AA BB AA BB AA BB', { independent: false });
  expect(figures).toMatchObject({ critics: 0, agreement: [], preference: { decided: 0, interval: null } });
});

test('models are owned up to, and only where there are any', () => {
  const whoOf = (models) =>
    Object.fromEntries(describeChecks(figuresOf('AA BB AB', { models })))['Who answered'];
  expect([0, 1, 3].map((models) => whoOf(models)?.split('.')[0])).toEqual([
    undefined,
    '1 model and 2 people',
    '3 models and no person',
  ]);
});

test('critics who always choose A are told from critics who like one take', () => {
  expect(onPosition(figuresOf('AA BA AA BA AA BA AA BA'))).toMatch(/p = 0.007.*favour a place/);
  expect(onPosition(figuresOf('AA BB AA BB AA BB AA BB'))).toMatch(/no sign of a bias/);
});

test('a bias is not claimed when absentees leave the new take always on A', () => {
  const figures = figuresOf('AA AA AA AA AA AA AA');
  expect(figures.position).toEqual({ first: 7, decided: 7, p: null });
  expect(onPosition(figures)).toMatch(/cannot be tested/);
});

test('agreement is given for each question that was asked', () => {
  expect(figuresOf('AA BB AA BA A=').agreement).toEqual([
    { question: 'preference', most: 3, pairs: 0.3 },
    { question: 'ready', most: 3, pairs: 0.4 },
    { question: 'identity', most: 5, pairs: 1 },
  ]);
});
