// Screenings: who sits where, and what the studio and the command line show and say of them.

import type { DecisionStatus } from '../decision.ts';
import type { HandedShot } from '../formats/requests.ts';
import type { Person, ScreenedShot, ScreeningTerms } from '../formats/screening.ts';
import { personKey } from '../names.ts';
import { sum } from '../statistics.ts';
import { counted, listed } from '../words.ts';
import type { InvitationView } from './invitations.ts';
import type { RoundState } from './rounds.ts';

export interface HandIn {
  /** Where its paths start from. */
  folder: string;
  /** True where a spreadsheet said it all, and nothing was read from files' names. */
  is_stated: boolean;
  shots: UnderstoodShot[];
  left_out: LeftOut[];
  /** Every movie and run of frames that was found, to choose from when a shot is corrected. */
  media: string[];
}

export interface UnderstoodShot extends HandedShot {
  notes: string[];
  /** What its files' names leave in doubt. Nothing is imported on a guess. */
  question?: string;
  /** The shots that it would be, if the numbers in its files' names do not mean versions. */
  apart?: UnderstoodShot[];
  /** Why it cannot be imported as it is. */
  problem?: string;
}

export interface LeftOut {
  path: string;
  why: string;
}

export interface RosterCheck {
  names: string[];
  /** Authors whose names are not on the roster, each with the names that could be theirs. */
  strangers: { author: string; like: string[] }[];
  warnings: string[];
}

/** `opening`: a crash, a cancel or a bad shot came before every round was open. */
export type ScreeningState = 'draft' | 'opening' | 'open' | 'closed';

/** Nothing in it shows a side or a vote of an open round. */
export interface ScreeningView {
  name: string;
  path: string;
  state: ScreeningState;
  created_at: string;
  terms: ScreeningTerms | null;
  shots: ShotView[];
  /** Empty until it is open. */
  people: PersonView[];
}

export interface ShotView extends ScreenedShot {
  /** The lot's, in the studio's URLs. Null where it cannot be read. */
  key: string | null;
  state: RoundState | null;
  seats: number;
  answered: number;
  outcome: { headline: string; status: DecisionStatus | null; is_vote_only: boolean } | null;
  warnings: string[];
  problem: string | null;
}

export interface PersonView {
  name: string;
  /** For each of the screening's shots. */
  shots: ('own' | 'waiting' | 'answered')[];
  invitation: InvitationView | null;
}

export interface ScreeningSummary extends Pick<ScreeningView, 'name' | 'path'> {
  state: ScreeningState | null;
  /** How far it has come, or why it cannot be read. */
  summary: string;
}

/** Files that were written, one for each person. */
export interface HandedOut {
  folder: string;
  files: { name: string; path: string }[];
  warnings: string[];
  problems: string[];
}

export const STATE_WORDS: Record<ScreeningState, string> = {
  draft: 'Not opened',
  opening: 'Partly opened',
  open: 'Open',
  closed: 'Closed',
};

export const LINK_PAGE_ADVICE = 'Scan your own code only. It works in the first browser that starts it.';

export const FEEDBACK_CAUTION =
  'No critic is named, but their own words and drawings can still give them away. Read each file before you hand it over.';

/** Of either take, each once. */
export function authorsOf(shots: ScreenedShot[]): string[] {
  const all = shots.flatMap(({ author, old_author }) =>
    old_author === null ? author : [author, old_author],
  );
  return [...Map.groupBy(all, personKey).values()].map(([first]) => first as string);
}

export function goesBy({ name, also }: Person, author: string): boolean {
  return [name, ...also].some((each) => personKey(each) === personKey(author));
}

/** In the order of the round's seats. */
export function criticsOf(shot: ScreenedShot, people: Person[]): Person[] {
  const authors = authorsOf([shot]);
  return people.filter((person) => !authors.some((author) => goesBy(person, author)));
}

/** A screening in plain words, for the studio and the terminal. */
export function shotLabel({ title, author }: ScreenedShot): string {
  return `"${title}" by ${author}`;
}

export function describeProgress({ state, shots }: ScreeningView): string {
  const total = (field: 'seats' | 'answered'): number => sum(shots.map((shot) => shot[field]));
  const authors = `${counted(shots.length, 'shot')} by ${counted(authorsOf(shots).length, 'author')}`;
  if (state === 'draft' || state === 'opening') return authors;
  return `${authors}; ${total('answered')} of ${counted(total('seats'), 'verdict')} in`;
}

/** The rounds' warnings, each once, with the shots that it is about. */
export function describeWarnings({ shots }: ScreeningView): string[] {
  const all = shots.flatMap((shot) => shot.warnings.map((warning) => ({ warning, shot })));
  return [...Map.groupBy(all, ({ warning }) => warning)].map(([warning, about]) => {
    const which =
      about.length > 3 ? counted(about.length, 'shot') : listed(about.map(({ shot }) => shotLabel(shot)));
    return `${which}: ${warning}`;
  });
}

/** What closing now would do about empty seats. Empty when there are none. */
export function describeAbsences({ shots, people }: ScreeningView): string[] {
  const isOpen = (at: number): boolean => shots[at]?.state === 'open';
  const absent = people.filter((person) => person.shots.some((cell, at) => cell === 'waiting' && isOpen(at)));
  if (absent.length === 0) return [];
  const open = shots.filter((_, at) => isOpen(at));
  const unseen = open.filter(({ answered }) => answered === 0).length;
  const thin = open.filter(({ answered, seats }) => answered > 0 && answered <= seats / 2).length;
  return [
    `${listed(absent.map(({ name }) => name))} ${absent.length > 1 ? 'have' : 'has'} not finished.`,
    "A majority is over half of a shot's seats, filled or not. So an empty seat helps neither to accept a take nor to reject it, and makes both harder.",
    thin > 0 &&
      `${counted(thin, 'shot has', 'shots have')} too few verdicts for any majority. Remarks still go to the author.`,
    unseen > 0 && `${counted(unseen, 'shot has', 'shots have')} no verdict, and will be cancelled.`,
  ].filter((line) => typeof line === 'string');
}
