// Bradley–Terry strengths of takes, from votes between two at a time.
import { randomLcg, randomNormal } from 'd3-random';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Vote } from '../../common/ranking.ts';
import { type ChoiceModel, type Choices, type Contrast, fitChoices } from './choice-model.ts';

/** In log-odds. Wide enough to leave a real sample's fit alone, and still give an unbeaten take a finite strength. */
const WEAK_PRIOR = 3;

export type TakePair = [first: number, second: number];

/** Its weights are the strengths of `names`, in order. They add up to nothing. */
export function fitStrengths(names: string[], votes: Vote[], spread: number = WEAK_PRIOR): ChoiceModel {
  return fitChoices(headToHead(names, votes), names.length, spread);
}

export function leadBetween([first, second]: TakePair): Contrast {
  return [
    [first, 1],
    [second, -1],
  ];
}

/** Every two of `count` things, the earlier first. */
export function pairsAmong(count: number): TakePair[] {
  const indices = Array.from({ length: count }, (_, index) => index);
  return indices.flatMap((first) => indices.slice(first + 1).map((second): TakePair => [first, second]));
}

/** For each of `count` takes, a number that it shares with all those that a chain of pairs joins it to. */
export function islandsOf(count: number, pairs: TakePair[]): number[] {
  let groups = Array.from({ length: count }, (_, take) => take);
  for (const [first, second] of pairs) {
    const [kept, joined] = [groups[first] as number, groups[second]];
    if (kept !== joined) groups = groups.map((group) => (group === joined ? kept : group));
  }
  return groups;
}

/** The answers about each pair that has any. */
export function headToHead(names: string[], votes: Vote[]): (Choices & { pair: TakePair })[] {
  const indexOf = new Map(names.map((name, index) => [name, index]));
  const counts = new Map<string, Choices & { pair: TakePair }>();
  for (const { a, b, winner } of votes) {
    const pair = [indexOf.get(a), indexOf.get(b)].sort((x = 0, y = 0) => x - y) as TakePair;
    const count = counts.get(`${pair}`) ?? { pair, contrast: leadBetween(pair), first: 0, second: 0, tie: 0 };
    count[winner === null ? 'tie' : winner === names[pair[0]] ? 'first' : 'second']++;
    counts.set(`${pair}`, count);
  }
  return [...counts.values()];
}

/** Each take's chance of being the strongest, by draws from the posterior. The seed is fixed, so a fit can be repeated. */
export function chancesOfBest({ weights, covariance }: ChoiceModel, draws: number): number[] {
  const normal = randomNormal.source(randomLcg(1))();
  // Rounding leaves an inverse a hair from symmetric, which the decomposition would refuse.
  const symmetric = Matrix.add(covariance, covariance.transpose()).div(2);
  const root = new CholeskyDecomposition(symmetric).lowerTriangularMatrix.transpose();
  const noise = Matrix.rand(draws / 2, weights.length, { random: normal }).mmul(root);
  const wins = weights.map(() => 0);
  for (const half of [noise, Matrix.mul(noise, -1)]) {
    half.addRowVector(weights);
    for (let draw = 0; draw < half.rows; draw++) (wins[half.maxRowIndex(draw)[1]] as number)++;
  }
  return wins.map((count) => count / draws);
}
