// Answers that one order of the takes cannot explain.
import type { Leaderboard, Vote } from '../../common/ranking.ts';
import { sum } from '../../common/statistics.ts';
import { fitStrengths, headToHead } from './strengths.ts';

/** Critics are set aside in at most this many groups, so that a crowd costs no more fits than a panel. */
const FOLDS = 10;
/** How many times likelier a dissenter's answers must be from a coin than from the others' taste. */
const DISSENT_ODDS = 10;

/** One for each critic who made any. The majority's comes first, where there is more than one critic. */
export function circlesIn(names: string[], votes: Vote[]): Leaderboard['circles'] {
  const critics = [...byCritic(votes)];
  const voices: [string | null, Vote[]][] = critics.length === 1 ? critics : [[null, votes], ...critics];
  return voices.flatMap(([critic, own]) => {
    const takes = firstCircle(names, own);
    return takes ? { critic, takes } : [];
  });
}

export function dissentersIn(names: string[], votes: Vote[]): Leaderboard['dissenters'] {
  const critics = [...byCritic(votes)];
  // Of two who disagree, neither is the odd one.
  if (critics.length < 3) return [];
  const folds = Map.groupBy(critics, (_, index) => index % FOLDS);
  return [...folds.values()].flatMap((fold) => {
    const aside = new Set(fold.flatMap(([, own]) => own));
    const others = votes.filter((vote) => !aside.has(vote));
    const { weights } = fitStrengths(names, others);
    const strengthOf = (name: string): number => weights[names.indexOf(name)] as number;
    return fold.flatMap(([critic, own]) => {
      const leads = own.flatMap(({ a, b, winner }) =>
        winner === null ? [] : strengthOf(winner) - strengthOf(winner === a ? b : a),
      );
      const agreed = leads.filter((lead) => lead > 0).length;
      const surprise = sum(leads.map((lead) => Math.log((1 + Math.exp(-lead)) / 2)));
      const isApart = leads.length >= 3 && agreed <= leads.length / 3 && surprise > Math.log(DISSENT_ODDS);
      return isApart ? { critic, agreed, answered: leads.length } : [];
    });
  });
}

function byCritic(votes: Vote[]): Map<string, Vote[]> {
  const signed = votes.filter(({ critic }) => critic);
  return Map.groupBy(signed, ({ critic }) => critic as string);
}

function firstCircle(names: string[], votes: Vote[]): string[] | null {
  const beaten = names.map(() => new Set<number>());
  for (const { pair, first, second } of headToHead(names, votes)) {
    const [winner, loser] = first > second ? pair : [pair[1], pair[0]];
    if (first !== second) beaten[winner]?.add(loser);
  }
  for (const [one, seconds] of beaten.entries())
    for (const two of seconds)
      for (const three of beaten[two] ?? [])
        if (beaten[three]?.has(one)) return [one, two, three].map((take) => names[take] as string);
  return null;
}
