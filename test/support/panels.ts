// Synthetic panels of critics, whose taste is known.
import { randomLcg, randomNormal } from 'd3-random';
import { pairsAmong } from '../../src/main/votes/index.ts';

/** Takes whose true strengths are normal about zero, and critics who see no difference in one close pair of six. */
export function simulatedPanel(seed, count, spread = 1) {
  // The first draws from neighbouring seeds are alike, so the seeds are spread out.
  const random = randomLcg(Math.imul(seed + 1, 0x9e3779b1) >>> 0);
  const names = Array.from({ length: count }, (_, take) => `take-${take}`);
  const drawn = names.map(() => randomNormal.source(random)(0, spread)());
  const truth = drawn.map((strength) => strength - drawn.reduce((a, b) => a + b) / count);
  const pairs = pairsAmong(count);
  return {
    names,
    truth,
    anyPair: () => pairs[Math.floor(random() * pairs.length)],
    shuffledPairs: () =>
      pairs
        .map((pair) => ({ pair, ticket: random() }))
        .sort((a, b) => a.ticket - b.ticket)
        .map(({ pair }) => pair),
    vote([first, second]) {
      const [forFirst, forSecond] = [1, -1].map((sign) =>
        Math.exp((sign * (truth[first] - truth[second])) / 2),
      );
      const roll = random() * (forFirst + forSecond + 0.4);
      const [a, b] = [names[first], names[second]];
      return { a, b, winner: roll < forFirst ? a : roll < forFirst + forSecond ? b : null };
    },
  };
}
