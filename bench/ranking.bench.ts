// Seeded simulations of a ranking, on synthetic panels whose true strengths are known.
import { mostTellingPair } from '../src/main/votes/index.ts';
import { intervalsOf } from '../src/main/votes/leaderboard.ts';
import { fitStrengths } from '../src/main/votes/strengths.ts';
import { simulatedPanel } from '../test/support/panels.ts';
import { report } from './measure.ts';

const PANELS = 2000;
const RUN = 8;
const BUDGETS = [40, 80, 120, 160];
const SHARE = 0.6;

const atRandom = ({ vote, anyPair }, total) => Array.from({ length: total }, () => vote(anyPair()));

/** As over links: each critic has a short run, and their next pair is chosen while they watch the one before. */
function asChosen({ names, vote, shuffledPairs }, total) {
  const votes = [];
  while (votes.length < total) {
    const run = { pairs: shuffledPairs(), given: [], length: RUN };
    while (run.given.length < RUN) {
      run.given.push(mostTellingPair(names, run.given.length > 0 ? votes.slice(0, -1) : votes, run));
      votes.push(vote(run.given.at(-1)));
    }
  }
  return votes;
}

function gathered(count, gather, total) {
  return Array.from({ length: PANELS }, (_, seed) => {
    const panel = simulatedPanel(seed, count);
    return { ...panel, votes: gather(panel, total) };
  });
}

const percentOf = (marks) => (100 * marks.filter(Boolean).length) / marks.length;
const firstOf = (values) => values.indexOf(Math.max(...values));

function reportCover(name, panels, total) {
  const covered = panels.flatMap(({ names, votes, truth }) =>
    intervalsOf(fitStrengths(names, votes.slice(0, total))).map(
      ({ low, high }, take) => low <= truth[take] && truth[take] <= high,
    ),
  );
  report(`95% intervals that hold the truth, ${name}`, percentOf(covered), '%', { atLeast: 93, atMost: 97 });
}

const foundBest = (panels, total) =>
  percentOf(
    panels.map(
      ({ names, votes, truth }) =>
        firstOf(fitStrengths(names, votes.slice(0, total)).weights) === firstOf(truth),
    ),
  );

const random = gathered(8, atRandom, BUDGETS.at(-1));
const chosen = gathered(8, asChosen, SHARE * BUDGETS.at(-1));
reportCover('4 takes, 24 random', gathered(4, atRandom, 24), 24);
reportCover('12 takes, 600 random', gathered(12, atRandom, 600), 600);
for (const total of [40, 160]) reportCover(`8 takes, ${total} random`, random, total);
for (const total of [48, 96]) reportCover(`8 takes, ${total} chosen`, chosen, total);
for (const total of BUDGETS) {
  const atLeast = foundBest(random, total);
  report(`best of 8 found by ${SHARE * total} chosen pairs`, foundBest(chosen, SHARE * total), '%', {
    atLeast,
    detail: `which is what ${total} random pairs do`,
  });
}
