import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeVotes } from '../../src/common/review/explain.ts';
import { judgeIndependence } from '../../src/main/review/receipts.ts';
import { drawSeats, otherSide } from '../../src/main/rounds/records.ts';
import { tally } from '../../src/main/rounds/tally.ts';

const answer = fc.constantFrom('yes', 'no', 'unsure');
const answers = fc.record({ ready: answer, event: answer, identity: answer });
const opinion = fc.record({
  prefers: fc.constantFrom('after', 'before', 'same'),
  after: answers,
  before: answers,
  side: fc.constantFrom('A', 'B'),
  independent: fc.boolean(),
});
const panel = fc.tuple(fc.array(opinion, { minLength: 1, maxLength: 7 }), fc.nat(3));

function ballot({ prefers, after, before, side, independent, kind = 'human' }, seat) {
  const preference = { after: side, before: otherSide(side), same: 'same' }[prefers];
  return {
    verdict: { critic: { kind }, preference, sides: { [side]: after, [otherSide(side)]: before } },
    receipt: {
      seat,
      after_side: side,
      independent,
      corrected_by: null,
      watched: ['after', 'before', 'source'],
    },
  };
}

function outcome(opinions, seats) {
  const rules = { kind: 'ab', seats: Array(seats), models_apart: true };
  const { bar, votes, event, identity, independent, comparedPlayback } = tally(opinions.map(ballot), rules);
  return { bar, votes, event, identity, independent, comparedPlayback };
}

test('the outcome does not depend on sides, order or what was said of the old take', async () => {
  await fc.assert(
    fc.property(panel, answers, ([opinions, empty], before) => {
      const seats = opinions.length + empty;
      const turned = opinions.toReversed().map((each) => ({ ...each, before, side: otherSide(each.side) }));
      expect(outcome(turned, seats)).toEqual(outcome(opinions, seats));
    }),
  );
});

test('a finding needs independent critics in over half the seats', async () => {
  await fc.assert(
    fc.property(panel, ([opinions, empty]) => {
      const independents = opinions.filter((each) => each.independent);
      fc.pre(independents.length > 0);
      const seats = opinions.length + empty;
      const carry = (holds) => 2 * independents.filter(holds).length > seats;
      const found = outcome(opinions, seats);
      for (const flag of ['event', 'identity']) {
        expect(found[flag] === true).toBe(carry(({ after }) => after[flag] === 'yes'));
        expect(found[flag] === false).toBe(carry(({ after }) => after[flag] === 'no'));
      }
      const isBlocked =
        carry(({ prefers }) => prefers === 'before') || carry(({ prefers }) => prefers === 'same');
      const preferring = (take) => independents.filter(({ prefers }) => prefers === take).length;
      const wins = preferring('after') > preferring('before');
      expect(found.bar === 'bar_met').toBe(wins && !isBlocked && carry(({ after }) => after.ready === 'yes'));
    }),
    { numRuns: 2000 },
  );
});

test('models change nothing where people sit on the panel', async () => {
  await fc.assert(
    fc.property(panel, fc.array(opinion, { maxLength: 5 }), ([people, empty], others) => {
      const mixed = [...people, ...others.map((each) => ({ ...each, kind: 'model' }))];
      expect(outcome(mixed, mixed.length + empty)).toEqual(outcome(people, people.length + empty));
    }),
  );
});

test('sides are balanced to within one, and any seat can get either', () => {
  for (let count = 1; count <= 9; count++) {
    const draws = Array.from({ length: 200 }, () => drawSeats(count, true).map((seat) => seat.after_side));
    for (const sides of draws)
      expect(Math.abs(2 * sides.filter((side) => side === 'A').length - count)).toBeLessThan(2);
    for (let seat = 0; seat < count; seat++) expect(new Set(draws.map((sides) => sides[seat])).size).toBe(2);
  }
});

test.each([
  ['the animator', 'The  Animator '],
  ['ＡＮＩＭＡＴＯＲ', 'animator'],
  ['STRASSE', 'Straße'],
  ['cafe\u0301', 'CAFÉ'],
  ['ani\u200bmator', 'Animator'],
  ['İ', 'i'],
])('"%s" is the author "%s"', (critic, author) => {
  expect(judgeIndependence([[critic], ['Critic 2']], [author]).map(([reason]) => reason)).toEqual([
    'is_an_author',
    'not_an_author',
  ]);
});

test.each([
  [{ after: 4, before: 1, same: 0 }, 'New take preferred, 4 to 1'],
  [{ after: 1, before: 2, same: 1 }, 'Old take preferred, 2 to 1; 1 saw no difference'],
  [{ after: 1, before: 1, same: 0 }, 'A tie, 1 to 1'],
  [{ after: 0, before: 0, same: 1 }, 'No difference seen, by 1 critic'],
  [{ after: 1, before: 0, same: 3 }, 'No difference seen by 3; 1 for the new take, 0 for the old'],
])('%j reads "%s"', (votes, words) => expect(describeVotes(votes)).toBe(words));
