import { Ajv2020 } from 'ajv/dist/2020.js';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KINDS, ROUND_KINDS } from '../../src/common/kinds.ts';
import { answerSchema } from '../../src/main/review/answer-schema.ts';
import { requireAnswers } from '../../src/main/review/answers.ts';
import { heldTiming } from '../../src/main/review/key-pictures.ts';
import { parseExpected, requireNoHint } from '../../src/main/review/marking/expected.ts';
import { markByRules } from '../../src/main/review/marking/rules.ts';
import { questionsFor } from '../../src/main/review/questions.ts';
import { checkVerdict } from '../../src/main/review/rounds.ts';
import { isSameGap } from '../../src/main/review/same-gap.ts';

const outcomes = (list, action, animals = '') =>
  markByRules(parseExpected('story', list), { action, animals }).map(({ outcome }) => outcome);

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

test("a round's schema takes just the verdicts that the studio takes", async () => {
  const own = [
    { text: 'Notes?' },
    { text: 'Heavy?', type: 'yes_no' },
    { text: 'Pace?', type: 'choice', options: ['Slow', 'Fast'] },
  ];
  const one = fc.constantFrom('yes', 'Slow', ' ', 'walks');
  const side = fc.record(
    { ready: fc.constant('no'), identity: fc.constant('yes'), event: fc.constant('yes') },
    { requiredKeys: [] },
  );
  const edits = {
    preference: fc.constantFrom('A', null),
    sides: fc.record({ A: side, B: side }, { requiredKeys: [] }),
    replayed: fc.constantFrom(true, undefined),
    gap: fc.constant('The feet'),
    answers: fc.dictionary(
      fc.constantFrom('action', 'again', 'q1', 'q2', 'q3', 'q4'),
      fc.oneof(one, fc.constant(undefined), fc.record({ A: one, B: one })),
      { maxKeys: 1 },
    ),
  };
  const example = ({ properties, enum: options, type }) =>
    properties
      ? Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, example(inner)]))
      : (options?.[0] ?? { string: 'words', boolean: false }[type] ?? null);
  for (const kind of ROUND_KINDS) {
    const shown = Object.fromEntries(KINDS[kind].companions.map((name) => [name, true]));
    const round = {
      ...shown,
      strip: { viewing: KINDS[kind].viewing },
      questions: questionsFor(kind, shown, own),
    };
    const schema = answerSchema(round);
    const [meetsSchema, sound] = [new Ajv2020().compile(schema), example(schema)];
    const isTaken = (answers) => {
      const envelope = {
        format_version: 1,
        round: 'r',
        seat: 's1',
        critic: { name: 'Critic 1', kind: 'model' },
        watch: {},
      };
      try {
        requireAnswers(checkVerdict({ ...envelope, ...answers }, 'It'), round);
        return true;
      } catch {
        return false;
      }
    };
    expect(isTaken(sound), kind).toBe(true);
    await fc.assert(
      fc.property(
        fc.oneof(...Object.entries(edits).map(([name, edit]) => fc.record({ [name]: edit }))),
        (edit) => {
          const edited = JSON.parse(
            JSON.stringify({ ...sound, ...edit, answers: { ...sound.answers, ...edit.answers } }),
          );
          expect(isTaken(edited)).toBe(meetsSchema(edited));
        },
      ),
    );
  }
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
