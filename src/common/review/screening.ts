// Screenings: what the studio and the command line show of them, and who sits where.
import type { RoundState } from '../api.ts';
import type { DecisionStatus } from '../decision.ts';
import type { HandedShot } from '../formats/requests.ts';
import type { Person, ScreenedShot, ScreeningTerms } from '../formats/screening.ts';
import { personKey } from '../names.ts';
import type { InvitationView } from './reach.ts';

export type { HandedShot };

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
  outcome: { headline: string; status: DecisionStatus | null } | null;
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
