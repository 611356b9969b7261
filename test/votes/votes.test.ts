import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describeDoubts, topTwo } from '../../src/common/ranking.ts';
import {
  fitVotesFile,
  leaderboardOf,
  mostBalancingPair,
  mostTellingPair,
  pairsAmong,
} from '../../src/main/votes/index.ts';
import { islandsOf } from '../../src/main/votes/strengths.ts';
import { sweatbox } from '../support/cli.ts';
import { simulatedPanel } from '../support/panels.ts';
import { hasPythonLibrary, inPython } from '../support/python.ts';
import { hasSamples, sample } from '../support/samples.ts';
import { scratch } from '../support/scratch.ts';

const times = (count, vote) => Array(count).fill(vote);
/** "a>b" is a win for a, and "a=b" a tie. */
const votesOf = (text, critic) =>
  text.split(' ').map(([a, sign, b]) => ({ a, b, winner: sign === '>' ? a : null, critic }));
const byName = ({ takes }) => Object.fromEntries(takes.map((take) => [take.name, take]));

function saved(text) {
  const path = join(scratch(), 'votes.csv');
  writeFileSync(path, text);
  return path;
}

describe('strengths', () => {
  test.skipIf(!hasSamples)('agree with the maximum-likelihood fit of 1,213 real votes', async () => {
    const { stdout } = await sweatbox(['rank', 'fit', sample('votes', 'tone-mapping.csv'), '--json']);
    const { takes, votes, best } = JSON.parse(stdout);
    expect([votes, best]).toEqual([1213, 'irawan05']);
    for (const [place, above] of [2.78, 2.27, 2.01, 1.64, 1.47, 0.96, 0].entries())
      expect(Math.abs(takes[place].strength - takes[6].strength - above)).toBeLessThan(0.02);
  });

  test.skipIf(!hasPythonLibrary('choix'))('agree with choix', () => {
    const panels = [3, 5, 8, 12].map((count) => {
      const { names, vote, anyPair } = simulatedPanel(count, count);
      const votes = Array.from({ length: 50 * count }, () => vote(anyPair())).filter(({ winner }) => winner);
      const wins = votes.map(({ a, b, winner }) =>
        [winner, winner === a ? b : a].map((n) => names.indexOf(n)),
      );
      return { names, votes, wins };
    });
    const theirs = inPython(
      'import choix\nresult = [list(choix.ilsr_pairwise(len(p["names"]), p["wins"])) for p in given]',
      panels,
    );
    for (const [index, { names, votes }] of panels.entries()) {
      const ours = byName(leaderboardOf(names, votes));
      for (const [take, name] of names.entries())
        expect(Math.abs(ours[name].strength - theirs[index][take])).toBeLessThan(0.05);
    }
  });

  test('are the log-odds of a win, however many ties there are', () => {
    const votes = votesOf('a>b a>b a>b b>a a=b a=b').flatMap((vote) => times(500, vote));
    const { a, b } = byName(leaderboardOf(['a', 'b'], votes));
    expect(a.strength - b.strength).toBeCloseTo(Math.log(3), 2);
    expect(a).toMatchObject({ won: 1500, lost: 500, tied: 1000 });
  });

  test('stay finite for an unbeaten take', () => {
    const { takes, sentence } = leaderboardOf(['a', 'b'], times(100_000, votesOf('a>b')[0]));
    expect(takes[0].high).toBeLessThan(20);
    expect(sentence).toBe('a is best.');
  });

  test('name the takes that cannot be told apart, and how many more votes would help', () => {
    const votes = votesOf('b>a b>a b>a b>a c>a c>a c>a c>a c>b c>b b>c');
    const { sentence, best, more_needed } = leaderboardOf(['a', 'b', 'c'], votes);
    expect(best).toBeNull();
    expect(sentence).toBe(`c and b cannot be told apart; about ${more_needed} more comparisons would help.`);
    const more = [...votes, ...times(more_needed, votesOf('c>b')[0])];
    expect(leaderboardOf(['a', 'b', 'c'], more).best).toBe('c');
  });

  test('ask for more votes the more takes are level', () => {
    const [two, four] = ['ab', 'abcd'].map(([...names]) => {
      const votes = pairsAmong(names.length).flatMap((pair) => {
        const [a, b] = pair.map((take) => names[take]);
        return votesOf(`${a}>${b} ${b}>${a}`);
      });
      return leaderboardOf(names, votes).more_needed;
    });
    expect(four).toBeGreaterThan(2 * two);
  });

  test('give no leader where every answer is a tie', () => {
    const board = leaderboardOf([...'abc'], votesOf('a=b b=c a=c'));
    expect(board.sentence).toBe('Every answer was "no difference", so no take leads.');
    expect(topTwo(board).areLevel).toBe(true);
  });

  test('name a take that nobody judged, and make it no runner-up', () => {
    const board = leaderboardOf([...'abc'], votesOf('a>c'));
    expect(topTwo(board)).toEqual({ leader: 'a', runnerUp: 'c', areLevel: false });
    expect(describeDoubts(board)).toEqual([expect.stringContaining('is about b.')]);
  });

  test('do not depend on the order of votes or sides, and their chances add up to one', async () => {
    const answers = fc.array(
      fc.tuple(fc.shuffledSubarray([...'abcd'], { minLength: 2, maxLength: 2 }), fc.nat(2)),
    );
    await fc.assert(
      fc.property(answers, (drawn) => {
        const votes = drawn.map(([[a, b], answer]) => ({ a, b, winner: [a, b, null][answer] }));
        const turned = votes.map(({ a, b, winner }) => ({ a: b, b: a, winner })).reverse();
        const [one, other] = [votes, turned].map((each) => byName(leaderboardOf([...'abcd'], each)));
        for (const name of 'abcd') expect(one[name].low).toBeCloseTo(other[name].low, 4);
        expect(Object.values(one).reduce((all, take) => all + take.chance_best, 0)).toBeCloseTo(1);
      }),
      { seed: 1, numRuns: 15 },
    );
  });
});

describe('doubts', () => {
  const IN_ORDER = 'a>b a>c a>d b>c b>d c>d';
  const doubts = (...runs) =>
    leaderboardOf(
      [...'abcd'],
      runs.flatMap((run, index) => votesOf(run, `critic-${index + 1}`)),
    );

  test('a critic who goes in a circle is named, and is no dissenter for one odd answer', () => {
    expect(doubts(IN_ORDER, IN_ORDER, 'a>b c>a a>d b>c b>d c>d')).toMatchObject({
      circles: [{ critic: 'critic-3', takes: ['a', 'b', 'c'] }],
      dissenters: [],
    });
  });

  test('a circle of the majority is found though each critic is consistent', () => {
    const { circles } = doubts('a>b b>c a>c', 'b>c c>a b>a', 'c>a a>b c>b');
    expect(circles).toEqual([{ critic: null, takes: ['a', 'b', 'c'] }]);
  });

  test('a critic of the opposite taste dissents, but not against just one other', () => {
    const opposite = 'b>a c>a d>a c>b d>b d>c';
    expect(doubts(IN_ORDER, opposite, IN_ORDER).dissenters).toEqual([
      { critic: 'critic-2', agreed: 0, answered: 6 },
    ]);
    expect(doubts(IN_ORDER, opposite).dissenters).toEqual([]);
  });
});

describe('the next pair', () => {
  test('is the two leaders, when the rest are far behind', () => {
    const votes = votesOf('c>a c>b d>a d>b').flatMap((vote) => times(6, vote));
    expect(mostTellingPair([...'abcd'], votes, { pairs: pairsAmong(4), given: [], length: 6 })).toEqual([
      2, 3,
    ]);
  });

  test.each([3, 4, 5, 8, 12])('never repeats in a run, or shows one of %i takes in most pairs', (count) => {
    const { names, vote, shuffledPairs } = simulatedPanel(count, count, 3);
    const [votes, length] = [[], Math.min(8, pairsAmong(count).length)];
    for (let critic = 0; critic < 5; critic++) {
      const given = [];
      while (given.length < length) {
        given.push(mostTellingPair(names, votes, { pairs: shuffledPairs(), given, length }));
        votes.push(vote(given.at(-1)));
      }
      expect(new Set(given.map(String)).size).toBe(length);
      for (const take of names.keys())
        expect(given.filter((pair) => pair.includes(take)).length).toBeLessThanOrEqual(4);
    }
  });

  test('for packets joins all the takes as soon as can be, and shares them out evenly', async () => {
    await fc.assert(
      fc.property(
        fc.integer({ min: 3, max: 12 }),
        fc.integer({ min: 1, max: 6 }),
        fc.nat(),
        (count, critics, seed) => {
          const { names, shuffledPairs } = simulatedPanel(seed, count);
          const [all, length] = [[], Math.min(8, pairsAmong(count).length)];
          for (let critic = 0; critic < critics; critic++) {
            const run = { pairs: shuffledPairs(), given: [], length };
            while (run.given.length < length) run.given.push(mostBalancingPair(count, all, run));
            all.push(...run.given);
          }
          expect(new Set(islandsOf(count, all)).size).toBe(Math.max(1, count - all.length));
          const shown = names.map((_, take) => all.filter((pair) => pair.includes(take)).length);
          expect(Math.max(...shown) - Math.min(...shown)).toBeLessThanOrEqual(2);
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe('a file of votes', () => {
  test('reads the same as a spreadsheet saves it', async () => {
    const clean = 'a,b,winner\nslow,"fast, 2",slow\nslow,held,held\nheld,"fast, 2",\nslow,held,\n';
    const typed =
      '\ufeffMonday\r\n\r\nScene;Winner;Take A;B;\r\n1;SLOW;slow;fast, 2;\r\n;;;;\r\n1; Held ;Slow;held\r\n2;;held;Fast, 2\r\n2;Tie;slow;held';
    expect(await fitVotesFile(saved(typed))).toEqual(await fitVotesFile(saved(clean)));
  });

  test.each([
    ['a,b,winner\nx,y,x\ny,z,z\np,q,p', /"p" and "q" were never compared with the rest \("x", "y" and "z"\)/],
    ['a,b,winner\n\nx,y,z', /row 3: the winner "z" is neither "x" nor "y"/],
    ['a,b,winner\nx,X,x', /row 2: "x" is compared with itself/],
    ['a,b,winner\nx,,x', /row 2: a vote needs/],
    ['a,b,winner\n', /no votes/],
    ['left,right,winner\nx,y,x', /no row of headings/],
    [`a,b,winner\n${Array.from({ length: 200 }, (_, n) => `x,y${n},x`).join('\n')}`, /limit is 200/],
  ])('is refused by its cause (%#)', async (text, cause) => {
    await expect(fitVotesFile(saved(text))).rejects.toThrow(cause);
  });
});
