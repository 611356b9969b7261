import { Command } from 'commander';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addKindFlags } from '../../src/main/cli/review/kind-flags.ts';
import { parseExpected, requireNoHint } from '../../src/main/grading/expected.ts';
import { gradeByRules } from '../../src/main/grading/rules.ts';
import { isSameGap } from '../../src/main/review/cautions.ts';
import { heldTiming } from '../../src/main/rounds/lineup.ts';
import { questionsFor } from '../../src/main/rounds/questions.ts';
import { requireAnswers } from '../../src/main/seats/verdicts.ts';

const outcomes = (list, action, animals = '') =>
  gradeByRules(parseExpected('story', list), { action, animals }).map(({ outcome }) => outcome);

test.each([
  ['walk', 'A camel WALKING.', 'named'],
  ['walking', 'it walks to the left and stops', 'named'],
  ['walk / stroll', 'strolled', 'named'],
  ['run', 'it ran', 'named'],
  ['hop', 'hopping', 'named'],
  ['graze', 'grazing', 'named'],
  ['fly', 'flies', 'named'],
  ['drink water', "it's drinking some water", 'named'],
  ['sauté', 'SAUTE', 'named'],
  ['歩く', 'ラクダが歩く', 'named'],
  ['hop', 'hoping', 'missed'],
  ['walk', 'a sidewalk', 'missed'],
  ['drink water', 'drinking', 'missed'],
  ['walk', 'it isn’t walking', 'unclear'],
  ['walk', 'walking or limping', 'unclear'],
  ['walk', 'walk run jump', 'unclear'],
  ['walk', 'walks, waves, nods', 'unclear'],
])('the action "%s", answered "%s", is %s', (action, answer, outcome) => {
  expect(outcomes({ action }, answer)).toEqual([outcome]);
});

test.each([
  ['Two CAMELS and a goose', ['named', 'named']],
  ['geese\r\na dromedary, I think', ['named', 'named']],
  ['a camel', ['named', 'missed']],
  ['camelot', ['missed', 'missed']],
  ['not a camel', ['unclear', 'missed']],
  ['Camel? No.', ['unclear', 'missed']],
  ['camel llama horse goose', ['unclear', 'unclear']],
  ['camel, okapi, goose', ['unclear', 'unclear']],
  ['camel okapi tapir gnu ibex yak lemur sloth stoat goose', ['unclear', 'unclear']],
])('the animals "%s" are %j', (answer, expected) => {
  const list = { action: 'walk', animals: 'Camel/dromedary, goose,' };
  expect(outcomes(list, 'walking', answer).slice(1)).toEqual(expected);
});

test('an animal that is named with the action counts, and nothing is named against an empty list', () => {
  expect(outcomes({ action: 'walk', animals: 'camel' }, 'A camel walks', 'just that')).toEqual([
    'named',
    'named',
  ]);
  expect(outcomes({}, 'walk', 'camel')).toEqual(['unclear', 'unclear']);
});

test('whatever else is typed, a denial is never marked as naming it', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (start, end) => {
      const text = `${start} not a camel ${end}`;
      expect(outcomes({ action: 'walk', animals: 'camel' }, text, text)[1]).toBe('unclear');
    }),
  );
});

test.each([
  'camel (dromedary) & giraffe.',
  '1. Camel\\dromedary\r2) giraffe',
  '- "camel" or “dromedary”\r\n• giraffe\n',
  '2 camel／dromedary，giraffe',
  'camel/dromedary\tgiraffe',
])('a list is read as it was meant: %j', (animals) =>
  expect(parseExpected('story', { action: 'walk', animals }).map(({ accepts }) => accepts)).toEqual([
    ['walk'],
    ['camel', 'dromedary'],
    ['giraffe'],
  ]),
);

test.each([
  [
    () => addKindFlags(new Command()).parse(['--ask-choice', 'Pace? Slow | Right | Fast'], { from: 'user' }),
    'its first choice',
  ],
  [() => parseExpected('ab', { action: 'walk' }), 'does not ask for the action'],
  [() => parseExpected('keys', { animals: 'camel' }), 'does not ask for the animals'],
  [() => parseExpected('keys', { action: 'the' }), 'no word to look for'],
  [() => questionsFor('ab', {}, [{ text: ' ' }]), 'Question 1 is blank'],
  [
    () => questionsFor('ab', {}, [{ text: 'Pace?', type: 'choice', options: ['Slow', ' Slow', ''] }]),
    'from 2 to',
  ],
  [
    () =>
      requireNoHint(
        questionsFor('keys', {}, [{ text: 'Is the walking heavy?' }]),
        parseExpected('keys', { action: 'walk' }),
      ),
    'gives away "walk"',
  ],
])('a list or a question that will not do is refused (%#)', (attempt, message) =>
  expect(attempt).toThrow(message),
);

test.each([
  [{ answers: { why: ' ' } }, 'answers.why needs some words'],
  [{ answers: { again: 'Yes' } }, 'answers.again needs one of ["yes","no"]'],
  [{ answers: { q1: 'Brisk' } }, 'answers.q1 needs one of ["Slow","Fast"]'],
  [{ answers: { q1: { A: 'Slow', B: 'Slow' } } }, 'answers.q1 needs'],
  [{ answers: { q3: 'More' } }, 'does not ask for answers.q3'],
  [{ replayed: undefined }, 'lacks "replayed"'],
  [{ preference: 'A' }, 'does not ask for a preference'],
  [{ sides: { A: { ready: 'yes' } } }, 'does not ask for sides.A.ready'],
  [{ gap: 'The feet' }, 'does not ask for gap'],
])('a verdict with %j does not answer its round', (edit, message) => {
  const own = [{ text: 'Pace?', type: 'choice', options: ['Slow', 'Fast'] }, { text: 'Notes?' }];
  const round = { strip: { viewing: 'once' }, questions: questionsFor('replay', {}, own) };
  const sound = {
    preference: null,
    sides: {},
    replayed: false,
    answers: { again: 'no', why: 'Dull', q1: 'Slow' },
  };
  requireAnswers(sound, round);
  const edited = { ...sound, ...edit, answers: { ...sound.answers, ...edit.answers } };
  expect(() => requireAnswers(edited, round)).toThrow(message);
});

test('held keys keep their spacing, and a cycle its length', async () => {
  await fc.assert(
    fc.property(fc.uniqueArray(fc.nat(39), { minLength: 1 }), fc.boolean(), (unsorted, isCycle) => {
      const keys = unsorted.toSorted((a, b) => a - b);
      const timing = heldTiming(keys, 40, isCycle);
      expect([...new Set(timing)]).toEqual(keys);
      expect(keys.map((key) => timing.indexOf(key) + keys[0])).toEqual(keys);
      expect(timing).toHaveLength(isCycle ? 40 : 40 - keys[0]);
    }),
  );
});

test.each([
  ['The left foot slides', 'foot sliding on contact', true],
  ['The left foot slides', 'The left ear pops', false],
  ['head bobs', 'the head is too big', false],
  ['', '', false],
])('"%s" and "%s" are the same gap: %s', (a, b, isSame) => expect(isSameGap(a, b)).toBe(isSame));
