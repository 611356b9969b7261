// A Bayesian model of choices between two things, where "no difference" is an answer too (Davidson, 1970).
//
// The log-odds that the first is chosen over the second is a weighted sum of how they differ. With a weight for
// each take this is Bradley–Terry; with one for each test, it asks which tests agree with the critics.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { sum } from '../../common/statistics.ts';

/** How the first thing differs from the second: the index of a weight, and the amount that it multiplies. */
export type Contrast = [weight: number, amount: number][];

/** Of the three answers: counts in a sample, and chances in a prediction. */
export interface Answers {
  first: number;
  second: number;
  tie: number;
}

export interface Choices extends Answers {
  contrast: Contrast;
}

/** A normal approximation to the posterior, at its mode. */
export interface ChoiceModel {
  weights: number[];
  covariance: Matrix;
  /** The log of the odds of a tie against either answer, between equals. */
  tieLevel: number;
}

/** Half the width of a 95% interval, in standard deviations. */
export const Z_95 = 1.96;

/** It has one answer in six between equals be a tie, and gives way to a handful of votes. */
const TIE_PRIOR = { centre: -1, spread: 2 };
const SETTLED = 1e-10;
const MAX_STEPS = 100;

/** Each of the `size` weights has a normal prior about zero, whose standard deviation is `spread`. */
export function fitChoices(sample: Choices[], size: number, spread: number): ChoiceModel {
  const priors = [...Array.from({ length: size }, () => ({ centre: 0, spread })), TIE_PRIOR];
  let here = expandAt(
    priors.map(({ centre }) => centre),
    sample,
    priors,
  );
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const newton = new CholeskyDecomposition(here.curvature).solve(here.slope);
    if (newton.dot(here.slope) < SETTLED) break;
    // The posterior has one peak, but far from it a whole step can overshoot.
    const from = here;
    for (let stride = 1; here === from || here.height < from.height - SETTLED; stride /= 2) {
      const place = from.place.map((value, index) => value + stride * newton.get(index, 0));
      here = expandAt(place, sample, priors);
    }
  }
  const covariance = new CholeskyDecomposition(here.curvature).solve(Matrix.eye(size + 1));
  return {
    weights: here.place.slice(0, size),
    covariance: covariance.subMatrix(0, size - 1, 0, size - 1),
    tieLevel: here.place[size] as number,
  };
}

/** The log-odds of the first over the second. */
export function leadOf(weights: number[], contrast: Contrast): number {
  return sum(contrast.map(([index, amount]) => (weights[index] as number) * amount));
}

/** How two leads vary together. Of a contrast with itself, it is that lead's variance. */
export function covarianceOf({ covariance }: ChoiceModel, one: Contrast, other: Contrast = one): number {
  let total = 0;
  for (const [row, a] of one) for (const [column, b] of other) total += a * b * covariance.get(row, column);
  return total;
}

export function chancesOf(lead: number, tieLevel: number): Answers {
  const [first, second, tie] = [Math.exp(lead / 2), Math.exp(-lead / 2), Math.exp(tieLevel)];
  const all = first + second + tie;
  return { first: first / all, second: second / all, tie: tie / all };
}

/** What one answer adds to the precision of a lead. */
export function informationOf({ first, second }: Answers): number {
  return (first + second - (first - second) ** 2) / 4;
}

/** The log posterior at `place`, which is the weights and then the tie level, with its first two derivatives. */
function expandAt(
  place: number[],
  sample: Choices[],
  priors: (typeof TIE_PRIOR)[],
): { place: number[]; height: number; slope: Matrix; curvature: Matrix } {
  const level = place.length - 1;
  const offsets = priors.map(({ centre, spread }, index) => ((place[index] as number) - centre) / spread);
  const slope = Matrix.columnVector(priors.map(({ spread }, index) => -(offsets[index] as number) / spread));
  const curvature = Matrix.diag(priors.map(({ spread }) => spread ** -2));
  const add = (matrix: Matrix, row: number, column: number, amount: number): void =>
    void matrix.set(row, column, matrix.get(row, column) + amount);
  let height = -sum(offsets.map((offset) => offset ** 2)) / 2;

  for (const { contrast, first, second, tie } of sample) {
    const chance = chancesOf(leadOf(place, contrast), place[level] as number);
    const count = first + second + tie;
    const lean = (chance.first - chance.second) / 2;
    height += first * Math.log(chance.first) + second * Math.log(chance.second) + tie * Math.log(chance.tie);
    add(slope, level, 0, tie - count * chance.tie);
    add(curvature, level, level, count * chance.tie * (1 - chance.tie));
    for (const [row, amount] of contrast) {
      add(slope, row, 0, amount * ((first - second) / 2 - count * lean));
      add(curvature, row, level, -amount * count * chance.tie * lean);
      add(curvature, level, row, -amount * count * chance.tie * lean);
      for (const [column, other] of contrast)
        add(curvature, row, column, amount * other * count * informationOf(chance));
    }
  }
  return { place, height, slope, curvature };
}
