// A model of people's blind preferences, from how two takes' test results differ. Pure.
import type { Result } from '../../../common/formats/measurements.ts';
import type { Split } from '../../../common/formats/preference-pair.ts';
import { type Guessing, NEWNESS, type PreferenceModel, type Weight } from '../../../common/learn/index.ts';
import { testName } from '../../../common/measure/index.ts';
import type { Votes } from '../../../common/review/index.ts';
import { mean, median, sum } from '../../../common/statistics.ts';
import { type Choices, type Contrast, covarianceOf, fitChoices, leadOf, Z_95 } from '../../votes/index.ts';

/** By test, a figure that is higher for the better take. */
export type Merits = Map<string, number>;

/** All the answers about one pair of takes. */
export interface JudgedPair {
  before: Merits;
  after: Merits;
  votes: Votes;
  split: Split;
}

export interface FittedPreference extends Pick<PreferenceModel, 'weights' | 'held_out'> {
  /** The chance that `one` is preferred to `other`, if neither is the newer. */
  chanceOver: (one: Merits, other: Merits) => number;
}

/** In log-odds: one test alone seldom makes the odds more than seven to one. */
const PRIOR = 1;
/** Answers about one pair share whatever the tests miss in it. This is taken for their correlation, on the safe side. */
const SHARED = 0.5;
/** A test that parts fewer pairs than this has no weight worth showing. */
const FEWEST_DIFFERENCES = 5;
/** The chance that noise alone makes any test look clear. */
const FALSE_ALARM = 0.05;
const BINS = 5;

export function meritsOf(results: Result[]): Merits {
  return new Map(
    results.flatMap(({ id, status, value, bar: { min, max } = {} }): [string, number][] => {
      if (value === null || (status !== 'pass' && status !== 'fail')) return [];
      if (min !== undefined && max !== undefined) return [[id, -Math.abs(value - (min + max) / 2)]];
      return [[id, max === undefined ? value : -value]];
    }),
  );
}

/** Null where no test tells the takes of enough training pairs apart. */
export function fitPreference(pairs: JudgedPair[]): FittedPreference | null {
  const training = pairs.filter(({ split }) => split === 'train');
  const scales = usualDifferences(training);
  if (scales.length === 0) return null;
  // Differences level off, so that one wild figure cannot decide a pair. A test that either take lacks says nothing.
  const contrastOf = (one: Merits, other: Merits): Contrast =>
    scales.map(([id, scale], index) => [index, Math.tanh(differenceIn(id, one, other) / scale)]);
  const asJudged = ({ after, before }: JudgedPair): Contrast => [
    ...contrastOf(after, before),
    [scales.length, 1],
  ];
  const sample = training.map((pair) => discounted(pair.votes, asJudged(pair)));
  const model = fitChoices(sample, scales.length + 1, PRIOR);
  // Doubt about the weights draws a chance towards a half (MacKay, 1992).
  const chanceOf = (contrast: Contrast): number =>
    1 /
    (1 +
      Math.exp(
        -leadOf(model.weights, contrast) / Math.sqrt(1 + (Math.PI * covarianceOf(model, contrast)) / 8),
      ));

  const named = [...scales.map(([id]) => ({ id, name: testName(id) })), NEWNESS];
  const clear = Math.sqrt(2 * Math.log(named.length / FALSE_ALARM));
  const weights = named
    .map((test, index) => ({ test, index, margin: marginAlone(sample, index) }))
    .sort((a, b) => Math.abs(b.margin) - Math.abs(a.margin))
    .map(({ test, index, margin }): Weight => {
      const [weight, reach] = [
        model.weights[index] as number,
        Z_95 * Math.sqrt(covarianceOf(model, [[index, 1]])),
      ];
      const finding = Math.abs(margin) < clear ? 'unclear' : margin > 0 ? 'agrees' : 'disagrees';
      return { ...test, weight, low: weight - reach, high: weight + reach, finding };
    });
  const heldOut = pairs.filter(({ split }) => split === 'held_out');
  return {
    weights,
    held_out: score(heldOut.map((pair) => ({ ...pair.votes, chance: chanceOf(asJudged(pair)) }))),
    chanceOver: (one, other) => chanceOf(contrastOf(one, other)),
  };
}

/**
 * How many standard deviations from zero one weight is, in a model of just that and newness, which comes last. Tests
 * that rise and fall together share their weight in the whole model, where none of them might stand out.
 */
function marginAlone(sample: Choices[], index: number): number {
  const narrowed = sample.map(({ contrast, ...answers }) => {
    const kept = contrast.filter(([at]) => at === index || at === contrast.length - 1);
    return { ...answers, contrast: kept.map(([, amount], at): Contrast[number] => [at, amount]) };
  });
  const alone = fitChoices(narrowed, 2, PRIOR);
  return (alone.weights[0] as number) / Math.sqrt(covarianceOf(alone, [[0, 1]]));
}

function differenceIn(id: string, one: Merits, other: Merits): number {
  return (one.get(id) ?? NaN) - (other.get(id) ?? NaN) || 0;
}

/** For each test that differs often enough, the size of its median difference. */
function usualDifferences(pairs: JudgedPair[]): [id: string, scale: number][] {
  const ids = [...new Set(pairs.flatMap(({ after }) => [...after.keys()]))];
  return ids.flatMap((id): [string, number][] => {
    const sizes = pairs.map(({ after, before }) => Math.abs(differenceIn(id, after, before))).filter(Boolean);
    return sizes.length >= FEWEST_DIFFERENCES ? [[id, median(sizes)]] : [];
  });
}

function discounted({ after, before, same }: Votes, contrast: Contrast): Choices {
  const worth = 1 / (1 + (after + before + same - 1) * SHARED);
  return { contrast, first: after * worth, second: before * worth, tie: same * worth };
}

function score(pairs: (Votes & { chance: number })[]): PreferenceModel['held_out'] {
  const answers = pairs.flatMap(({ after, before, chance }) =>
    Array.from({ length: after + before }, (_, index) => ({ chance, choseNew: Number(index < after) })),
  );
  const guessing = (guess: (chance: number) => number): Guessing => ({
    accuracy: mean(
      answers.map(({ chance, choseNew }) => (1 + Math.sign((guess(chance) - 0.5) * (choseNew - 0.5))) / 2),
    ),
    brier: mean(answers.map(({ chance, choseNew }) => (guess(chance) - choseNew) ** 2)),
  });
  const bins = Map.groupBy(answers, ({ chance }) => Math.floor(chance * BINS));
  const calibration = [...bins.values()].map((bin) => ({
    answers: bin.length,
    predicted: mean(bin.map(({ chance }) => chance)),
    observed: sum(bin.map(({ choseNew }) => choseNew)) / bin.length,
  }));
  return {
    answers: answers.length,
    model: guessing((chance) => chance),
    coin: guessing(() => 0.5),
    always_new: guessing(() => 1),
    calibration: calibration.sort((a, b) => a.predicted - b.predicted),
  };
}
