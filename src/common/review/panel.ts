// How far a closed round's votes can be trusted, as figures and in plain words.

import type { Twin } from '../formats/round.ts';
import { sum } from '../statistics.ts';
import { counted, percent } from '../words.ts';
import { describeVotes, QUESTION_WORDS, type Votes } from './explain.ts';

/** Drawn from independent critics alone: one person's repeated votes are not separate trials. */
export interface PanelFigures {
  critics: number;
  /** How many of those are models. */
  models: number;
  /** Models that sat beside people, and so are in no other figure. They vote where two takes were compared. */
  models_apart: { models: number; votes: Votes | null } | null;
  /** Null unless two takes were compared. */
  preference: Preference | null;
  /** Null unless two takes were compared. */
  position: Position | null;
  /** Empty with fewer than two critics. */
  agreement: Agreement[];
  /** Null unless the round had catch trials. */
  catch_trials: CatchTrials | null;
}

export interface Preference {
  /** Votes for the new take, out of those for either. "No difference" is left out. */
  wins: number;
  decided: number;
  p: number;
  /** For the share that prefers the new take. Null with no decided vote. */
  interval: [low: number, high: number] | null;
  wins_needed: number | null;
  finding: 'after' | 'before' | 'cannot_tell' | 'too_small';
}

export interface Position {
  /** Votes for whichever take was shown as A. */
  first: number;
  decided: number;
  /** Null where those who chose did not see the new take as A and as B about equally often. */
  p: number | null;
}

export interface Agreement {
  question: 'preference' | keyof typeof QUESTION_WORDS;
  /** How many gave the commonest answer. */
  most: number;
  /** The share of all pairs of critics that gave the same answer. */
  pairs: number;
}

export interface CatchTrials {
  /** The cheat that the take was shown against, where it was not shown against itself. */
  twin?: Twin;
  answered: number;
  /** How many preferred one of two copies of the same take, or else the twin. */
  guessed: number;
  votes_without_guessers: Votes;
}

const AGREEMENT_WORDS = { preference: 'Which is better', ...QUESTION_WORDS };

export const TWIN_WORDS: Record<Twin, string> = { frozen: 'frozen', 'reversed-event': 'played backwards' };

export const SIGNIFICANCE = 0.05;
const Z_95 = 1.959964;
/** Outcomes that are equally likely can differ in their last digits. */
const ROUNDING = 1 + 1e-7;

export function describeGuess({ twin }: { twin?: Twin }): string {
  return twin
    ? `Shown a take against itself ${TWIN_WORDS[twin]}, this critic preferred the cheat.`
    : 'Shown one take on both sides, this critic preferred one of them. They may be guessing.';
}

const SMALLEST_TELLING_PANEL = 6;

export function formatP(p: number): string {
  // Rounded down, so that a figure just under the bar never prints as the bar.
  return p < 0.001 ? 'p < 0.001' : `p = ${Math.floor(p * 1000 + 1e-9) / 1000}`;
}

/** The exact test chooses the words. At 5 of 5 the interval leaves out one half, and the test does not. */
export function describePreference({ wins, decided, p, wins_needed, finding }: Preference): string {
  if (decided === 0) return 'No independent critic preferred either take, so there is nothing to test.';
  if (finding === 'too_small') {
    return `Too few to tell from chance: ${counted(decided, 'independent critic')} chose a take, and it takes ${SMALLEST_TELLING_PANEL} even when all agree.`;
  }
  if (finding === 'cannot_tell') {
    return `This could be chance (${formatP(p)}). Of ${decided} who chose a take, ${wins_needed} would have to agree.`;
  }
  const [take, votes] = finding === 'after' ? ['new', wins] : ['old', decided - wins];
  return `${votes} of ${decided} for the ${take} take is unlikely to be chance (${formatP(p)}).`;
}

export function describeInterval({ interval, p }: Preference): string | null {
  if (!interval) return null;
  const [low, high] = interval.map(percent);
  return `Between ${low} and ${high} of such critics would prefer the new take (95% Wilson interval; exact test, ${formatP(p)}).`;
}

/** All but the preference, each with its label. */
export function describeChecks({
  critics,
  models,
  models_apart,
  position,
  catch_trials,
  agreement,
}: PanelFigures): [label: string, text: string][] {
  const rows: [string, string | null][] = [
    ['Who answered', models > 0 ? describeModels(models, critics) : null],
    ['Models', models_apart && describeApart(models_apart)],
    ['Place on screen', position && describePosition(position)],
    ['Catch trial', catch_trials && describeCatchTrials(catch_trials)],
    ...agreement.map(({ question, most, pairs }): [string, string] => [
      AGREEMENT_WORDS[question],
      `${most} of ${critics} answered alike; ${percent(pairs)} of pairs agree.`,
    ]),
  ];
  return rows.filter((row): row is [string, string] => row[1] !== null);
}

function describeModels(models: number, critics: number): string {
  const people = critics > models ? counted(critics - models, 'person', 'people') : 'no person';
  return `${counted(models, 'model')} and ${people}. These figures count a model as a person, though models may share their mistakes.`;
}

function describeApart({ models, votes }: NonNullable<PanelFigures['models_apart']>): string {
  const apart = `${counted(models, 'model')} also answered, and ${models === 1 ? 'is' : 'are'} not counted.`;
  return votes ? `${apart} ${describeVotes(votes)}.` : apart;
}

function describePosition({ first, decided, p }: Position): string | null {
  if (decided < 2) return null;
  const split = `${first} chose A and ${decided - first} chose B`;
  if (p === null) return `${split}. Most who chose saw the takes in one order, so a bias cannot be tested.`;
  if (decided < SMALLEST_TELLING_PANEL) return `${split}: too few to show a bias for either place.`;
  return p < SIGNIFICANCE
    ? `${split} (${formatP(p)}). The critics favour a place, whichever take is in it.`
    : `${split} (${formatP(p)}): no sign of a bias for either place.`;
}

function describeCatchTrials({ twin, answered, guessed, votes_without_guessers }: CatchTrials): string {
  if (answered === 0) return 'No independent critic answered the catch trial.';
  const [shown, right, wrong] = twin
    ? [
        `a take against itself ${TWIN_WORDS[twin]}`,
        `none who answered (${answered}) preferred the cheat`,
        'preferred the cheat',
      ]
    : ['one take twice', `all who answered (${answered}) saw no difference`, 'still chose a side'];
  if (guessed === 0) return `Shown ${shown}, ${right}.`;
  const { after, before } = votes_without_guessers;
  return `Shown ${shown}, ${guessed} of ${answered} ${wrong}. They are counted; without them it is ${after} for the new take and ${before} for the old.`;
}

/** The exact two-sided test: the chance of any outcome that is no likelier than this one. */
export function exactTest(successes: number, trials: number, chance = 0.5): number {
  const outcomes = distribution(trials, chance);
  const seen = (outcomes[successes] as number) * ROUNDING;
  return Math.min(1, sum(outcomes.filter((each) => each <= seen)));
}

/** The smallest majority that chance would rarely give, or null where even every vote would not do. */
export function winsNeeded(trials: number): number | null {
  for (let wins = Math.ceil(trials / 2); wins <= trials; wins++) {
    if (exactTest(wins, trials) < SIGNIFICANCE) return wins;
  }
  return null;
}

/** Wilson's 95% interval, with no correction for continuity. */
export function wilsonInterval(successes: number, trials: number): [low: number, high: number] {
  const square = Z_95 ** 2;
  const centre = successes + square / 2;
  const reach = Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4);
  const within = (edge: number): number => Math.min(1, Math.max(0, edge / (trials + square)));
  return [within(centre - reach), within(centre + reach)];
}

/** The chance of each count from 0 to `trials`, by logarithms, since the first can be too small for a double. */
function distribution(trials: number, chance: number): number[] {
  let logarithm = trials * Math.log1p(-chance);
  return Array.from({ length: trials + 1 }, (_, count) => {
    const own = Math.exp(logarithm);
    logarithm += Math.log(((trials - count) * chance) / ((count + 1) * (1 - chance)));
    return own;
  });
}
