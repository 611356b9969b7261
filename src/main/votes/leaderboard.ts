// What a set of votes comes to: each take's strength, one sentence, and the answers that give cause for doubt.
import type { Leaderboard, Placing, Vote } from '../../common/ranking.ts';
import { sum } from '../../common/statistics.ts';
import { counted, firstFew } from '../../common/words.ts';
import {
  type ChoiceModel,
  type Contrast,
  chancesOf,
  covarianceOf,
  informationOf,
  leadOf,
  Z_95,
} from './choice-model.ts';
import { circlesIn, dissentersIn } from './doubts.ts';
import { chancesOfBest, fitStrengths, leadBetween } from './strengths.ts';

/** The chance at which a take is called the best. */
const SURE = 0.9;
/** How many standard deviations of lead more comparisons are to buy: a little more than `SURE` needs. */
const WANTED_MARGIN = 1.645;
const DRAWS = 20_000;

export function leaderboardOf(names: string[], votes: Vote[]): Leaderboard {
  const model = fitStrengths(names, votes);
  const chances = chancesOfBest(model, DRAWS);
  const takes = intervalsOf(model)
    .map((interval, index): Placing => {
      const name = names[index] as string;
      return { name, ...interval, chance_best: chances[index] as number, ...recordOf(name, votes) };
    })
    .sort((a, b) => b.strength - a.strength);
  const leaders = leadersAmong(takes);
  const [first = 0, ...rivals] = leaders.map((name) => names.indexOf(name));
  const needed = sum(rivals.map((rival) => comparisonsToPart(model, leadBetween([first, rival]))));
  const more_needed = Number(Math.ceil(needed).toPrecision(2));
  return {
    takes,
    votes: votes.length,
    best: rivals.length === 0 ? (leaders[0] as string) : null,
    more_needed,
    sentence: sentenceFor(leaders, more_needed, votes),
    circles: circlesIn(names, votes),
    dissenters: dissentersIn(names, votes),
  };
}

function sentenceFor(leaders: string[], moreNeeded: number, votes: Vote[]): string {
  if (votes.every(({ winner }) => winner === null))
    return 'Every answer was "no difference", so no take leads.';
  if (leaders.length === 1) return `${leaders[0]} is best.`;
  return `${firstFew(leaders)} cannot be told apart; about ${counted(moreNeeded, 'more comparison')} would help.`;
}

/** Votes say nothing of where all the strengths lie together, so each is taken above their mean. */
export function intervalsOf(model: ChoiceModel): Pick<Placing, 'strength' | 'low' | 'high'>[] {
  return model.weights.map((_, take, all) => {
    const aboveMean: Contrast = all.map((_, other) => [other, Number(other === take) - 1 / all.length]);
    const strength = leadOf(all, aboveMean);
    const reach = Z_95 * Math.sqrt(covarianceOf(model, aboveMean));
    return { strength, low: strength - reach, high: strength + reach };
  });
}

function recordOf(name: string, votes: Vote[]): Pick<Placing, 'won' | 'lost' | 'tied'> {
  const own = votes.filter(({ a, b }) => a === name || b === name);
  const [won = 0, tied = 0] = [name, null].map((who) => own.filter(({ winner }) => winner === who).length);
  return { won, lost: own.length - won - tied, tied };
}

/** The fewest takes among which the best surely is, the likeliest first. */
function leadersAmong(takes: Placing[]): string[] {
  const likeliest = takes.toSorted((a, b) => b.chance_best - a.chance_best);
  return likeliest
    .filter((_, place) => sum(likeliest.slice(0, place).map(({ chance_best }) => chance_best)) < SURE)
    .map(({ name }) => name);
}

/** If the true lead is as large as the votes so far make one expect. */
function comparisonsToPart(model: ChoiceModel, contest: Contrast): number {
  const [lead, variance] = [leadOf(model.weights, contest), covarianceOf(model, contest)];
  const precisionLacking = WANTED_MARGIN ** 2 / (lead ** 2 + variance) - 1 / variance;
  return Math.max(3, precisionLacking / informationOf(chancesOf(lead, model.tieLevel)));
}
