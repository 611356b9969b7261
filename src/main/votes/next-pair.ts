// Which two takes to show next.
import type { Vote } from '../../common/ranking.ts';
import { highest, lowest, sum } from '../../common/statistics.ts';
import {
  type ChoiceModel,
  type Contrast,
  chancesOf,
  covarianceOf,
  informationOf,
  leadOf,
} from './choice-model.ts';
import { fitStrengths, islandsOf, leadBetween, pairsAmong, type TakePair } from './strengths.ts';

/** In log-odds. Narrower than the prior of the results, so that one early loss does not write a take off. */
const PRIOR = 1.2;

/** What is known when one critic's next pair is chosen. */
export interface RunSoFar {
  /** Every pair, in a secret order that settles ties. */
  pairs: TakePair[];
  /** Those that this critic has had. */
  given: TakePair[];
  /** How many they get in all. */
  length: number;
}

/** The pair whose answer would do most to settle which take is best. */
export function mostTellingPair(names: string[], votes: Vote[], run: RunSoFar): TakePair {
  const model = fitStrengths(names, votes, PRIOR);
  const hopes = names.map((_, take) => hopeOf(model, take));
  // A contest counts for as much as both of its takes could be the best.
  const contests = pairsAmong(names.length).map((pair) => {
    const doubt = leadBetween(pair);
    const stake = (hopes[pair[0]] as number) * (hopes[pair[1]] as number);
    return { doubt, worth: stake / covarianceOf(model, doubt) };
  });
  const worthOf = (pair: TakePair): number => {
    const question = leadBetween(pair);
    const noise = 1 / informationOf(chancesOf(leadOf(model.weights, question), model.tieLevel));
    // One answer takes this much off the variance of each contest's lead.
    const settled = contests.map(({ doubt, worth }) => worth * covarianceOf(model, question, doubt) ** 2);
    return sum(settled) / (covarianceOf(model, question) + noise);
  };
  return highest(discreetPairs(names.length, run), worthOf) as TakePair;
}

/**
 * The pair that keeps a design balanced, for a critic who must be given all their pairs at once. `others` are those
 * that other critics have. Joining takes that nothing joins yet comes first, then sharing out pairs, then takes.
 */
export function mostBalancingPair(count: number, others: TakePair[], { pairs, given }: RunSoFar): TakePair {
  const all = [...others, ...given];
  const group = islandsOf(count, all);
  const costOf = (pair: TakePair): number =>
    (group[pair[0]] === group[pair[1]] ? 1e12 : 0) +
    1e8 * all.filter((each) => isSamePair(each, pair)).length +
    sum(pair.map((take) => 1e2 * timesShown(all, take) + timesShown(given, take)));
  return lowest(notYetGiven(pairs, given), costOf) as TakePair;
}

/** A take that kept coming back would be seen to lead, so none comes back more often than it well might by chance. */
function discreetPairs(count: number, { pairs, given, length }: RunSoFar): TakePair[] {
  const most = Math.ceil((2 * length) / count) + 2;
  return notYetGiven(pairs, given).filter((pair) => pair.every((take) => timesShown(given, take) < most));
}

function notYetGiven(pairs: TakePair[], given: TakePair[]): TakePair[] {
  return pairs.filter((pair) => !given.some((each) => isSamePair(each, pair)));
}

function isSamePair(one: TakePair, other: TakePair): boolean {
  return one[0] === other[0] && one[1] === other[1];
}

function timesShown(pairs: TakePair[], take: number): number {
  return pairs.filter((pair) => pair.includes(take)).length;
}

/** A quick stand-in for a take's chance of being the best: its chance of being ahead of its hardest rival. */
function hopeOf(model: ChoiceModel, take: number): number {
  const margin = (lead: Contrast): number =>
    leadOf(model.weights, lead) / Math.sqrt(covarianceOf(model, lead));
  const margins = model.weights.flatMap((_, rival) =>
    rival === take ? [] : margin(leadBetween([take, rival])),
  );
  // The logistic curve is within 0.01 of the normal one at this scale.
  return 1 / (1 + Math.exp(-1.7 * Math.min(...margins)));
}
