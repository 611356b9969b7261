// Which tests agree with the critics, and the words in which the terminal and the studio say so.
import { counted, listed, percent } from '../words.ts';
import type { Cheat } from './counterfactuals.ts';

/** In log-odds of being preferred, for a take that does clearly better on it. `low` and `high` bound a 95% interval. */
export interface Weight {
  /** A test's id, or "new" for being the newer take. */
  id: string;
  name: string;
  weight: number;
  low: number;
  high: number;
  /** Of this test on its own, allowing for how many were looked at. */
  finding: 'agrees' | 'disagrees' | 'unclear';
}

/** On the held-out answers that chose a take. A lower Brier score is better, and a coin's is 0.25. */
export interface Guessing {
  accuracy: number;
  brier: number;
}

export interface PreferenceModel {
  /** The clearest first. */
  weights: Weight[];
  held_out: Record<'model' | 'coin' | 'always_new', Guessing> & {
    answers: number;
    /** Answers by the chance that the model gave the new take, and how often that was in fact chosen. */
    calibration: { answers: number; predicted: number; observed: number }[];
  };
  /** `chance` is that of the cheat being preferred to the take that it was made from. */
  counterfactuals: { cheat: Cheat; lot: string; take: string; chance: number }[];
  /** Null where no cheat could be made. */
  can_be_gamed: boolean | null;
}

export interface PreferenceReport {
  /** People's answers, the different pairs of takes that they are about, and the groups of lots that share nothing. */
  answers: number;
  take_pairs: number;
  groups: number;
  /** Null where there is too little to go on. */
  model: PreferenceModel | null;
  headline: string;
  warnings: string[];
}

export const NEWNESS = { id: 'new', name: 'Being the newer take' };

export const WEIGHT_WORDS: Record<Weight['finding'], string> = {
  agrees: 'Agrees',
  disagrees: 'Disagrees',
  unclear: 'Cannot tell',
};

export const GUESSERS = { model: 'These tests', coin: 'A coin', always_new: 'Always the new take' } as const;

export const CHEAT_WORDS: Record<Cheat, string> = {
  frozen: 'a frozen take',
  'reversed-event': 'a reversed take',
  'copied-photo': 'a copy of the footage',
  'tiny-no-motion': 'a take that barely moves',
};

export function describeAgreement(weights: Weight[]): string {
  const named = (wanted: Weight['finding']): string[] =>
    weights
      .filter(({ id, finding }) => id !== NEWNESS.id && finding === wanted)
      .map(({ name }) => `"${name}"`);
  const [agreeing, against] = [named('agrees'), named('disagrees')];
  const sentences = [
    agreeing.length > 0
      ? `Critics prefer takes that do better on ${listed(agreeing)}.`
      : 'No test clearly agrees with the critics.',
    ...(against.length > 0 ? [`They prefer takes that do worse on ${listed(against)}.`] : []),
  ];
  return sentences.join(' ');
}

/** The cheats that the model does not put below the real take, each with the best chance that it had. */
export function cheatsThatWin({
  counterfactuals,
}: Pick<PreferenceModel, 'counterfactuals'>): [Cheat, number][] {
  const byCheat = [...Map.groupBy(counterfactuals, ({ cheat }) => cheat)];
  const best = byCheat.map(([cheat, tries]): [Cheat, number] => [
    cheat,
    Math.max(...tries.map(({ chance }) => chance)),
  ]);
  return best.filter(([, chance]) => chance >= 0.5);
}

export function describeGaming(model: PreferenceModel): string {
  if (model.can_be_gamed === null)
    return 'No cheat could be made from these takes, so it is not known whether it can be gamed.';
  const winners = cheatsThatWin(model).map(([cheat, chance]) => `${CHEAT_WORDS[cheat]} (${percent(chance)})`);
  return winners.length > 0
    ? `Together the tests are a proxy that can be gamed: they like ${listed(winners)} at least as well as the real one.`
    : `It preferred the real take to each of ${counted(model.counterfactuals.length, 'cheat')}. Other cheats may still fool it.`;
}
