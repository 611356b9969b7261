// The five kinds of round. All that differs between them is said here.

import type { LedgerInput } from '../formats/ledger-input.ts';
import type { Question, RoundKind } from '../formats/round.ts';
import type { VerdictView } from './rounds.ts';

/** What a critic can be shown beside the new take. */
export type Companion = 'before' | 'source' | 'design';

export interface Kind {
  name: string;
  /** For whoever opens the round. */
  about: string;
  /** For the critic, so it must give nothing away. An A/B round's depends on what it shows. */
  greeting?: string;
  /** The whole take, its keys each held until the next, or one frame for each key. */
  picture: 'take' | 'held_keys' | 'key_stills';
  /** Unset where the critic may loop, step and scrub. */
  viewing?: 'once' | 'stills';
  /** Each is shown if the lot has it. Nothing else is sent. */
  companions: Companion[];
  needsDoodle?: true;
  /** The wording is stored in each round, so changing it never changes what a past critic was asked. */
  questions: (shown: Record<Companion, unknown>) => (Question | null)[];
  /** Its own questions are answered before the round's added ones are shown, and cannot be corrected. */
  isFirstImpression?: true;
  /** Counts only critics who were never shown the lot. */
  needsFresh?: true;
  /** What the answers are marked against. */
  seals: ('action' | 'animals')[];
  /** The number of seats, where the studio's policy does not decide it. */
  seats?: number;
  /** Those of its ledger entry. With none it appends nothing. */
  claims: NonNullable<LedgerInput['claims']>;
  /** The id of the test that it fills. */
  test: string;
  /** In how many seats a critic must pass the take, where that is not simply over half. */
  needed?: (seats: number) => number;
  /** What a critic who `passes` the take did. */
  did: string;
  /** Null until a person has marked the answer. */
  passes: (view: VerdictView) => boolean | null;
}

export const PREFERENCE: Question = { id: 'preference', text: 'Which is the better animation?' };
const NOTES: Question[] = [
  { id: 'gap', text: 'What is the one gap that matters most?' },
  { id: 'repair', text: 'What is the smallest repair?' },
  { id: 'protect', text: 'What must not be lost?' },
];
const ACTION: Question = { id: 'action', type: 'text', text: 'What is happening?' };
const AS_THE_DOODLE: Question = { id: 'identity', text: 'Is it the same character as the doodle?' };

export const KINDS: Record<RoundKind, Kind> = {
  ab: {
    name: 'Blind A/B',
    about: 'Critics see the takes as A and B, in an order that stays sealed until the round closes.',
    picture: 'take',
    companions: ['before', 'source', 'design'],
    questions: ({ before, source, design }) => [
      before ? PREFERENCE : null,
      { id: 'ready', text: 'Is it ready?' },
      source ? { id: 'event', text: 'Does it show what happens in the source?' } : null,
      design ? AS_THE_DOODLE : { id: 'identity', text: 'Does it stay the same character?' },
      ...NOTES,
    ],
    seals: [],
    claims: ['motion', 'drawing'],
    test: 'J2',
    did: 'preferred the new take',
    passes: ({ preferred }) => preferred === 'after',
  },
  keys: {
    name: 'Keys alone',
    about: 'Fresh critics see only the keys, each held until the next, and say what is happening.',
    greeting: 'Watch it, then say what you saw.',
    picture: 'held_keys',
    companions: [],
    questions: () => [ACTION],
    isFirstImpression: true,
    needsFresh: true,
    seals: ['action'],
    claims: [],
    test: 'J3',
    did: 'named the action',
    passes: namedEverything,
  },
  story: {
    name: 'Story',
    about: 'Fresh critics see the take, silent, and name the action and every animal.',
    greeting: 'Watch it, then say what you saw. It has no sound.',
    picture: 'take',
    companions: [],
    questions: () => [
      ACTION,
      { id: 'animals', type: 'text', text: 'Which animals did you see, if any? Name every one.' },
    ],
    isFirstImpression: true,
    needsFresh: true,
    seals: ['action', 'animals'],
    claims: [],
    test: 'J1',
    did: 'named the action and every animal',
    passes: namedEverything,
  },
  identity: {
    name: 'Identity',
    about: 'Fresh critics see the doodle and the keys as stills. It judges the drawing, never the motion.',
    greeting: 'Look at a doodle and some drawings, then answer a few questions.',
    picture: 'key_stills',
    viewing: 'stills',
    companions: ['design'],
    needsDoodle: true,
    questions: () => [AS_THE_DOODLE, { id: 'ready', text: 'Are the drawings ready?' }, ...NOTES],
    needsFresh: true,
    seals: [],
    claims: ['drawing'],
    test: 'J4',
    did: 'found it the same character as the doodle',
    passes: ({ answers }) => answers.after.identity === 'yes',
  },
  replay: {
    name: 'Replay',
    about: 'Fresh critics see the take once, say whether they would watch it again, and then get the chance.',
    greeting: 'It plays once, when you are ready. Then say what you thought.',
    picture: 'take',
    viewing: 'once',
    companions: [],
    questions: () => [
      { id: 'again', type: 'yes_no', text: 'Would you watch it again?' },
      { id: 'why', type: 'text', text: 'Why?' },
    ],
    isFirstImpression: true,
    needsFresh: true,
    seals: [],
    seats: 3,
    claims: [],
    test: 'J5',
    // Two of three, and as large a share of a larger panel.
    needed: (seats) => Math.max(2, Math.ceil((2 * seats) / 3)),
    did: 'watched it again',
    passes: ({ verdict, receipt }) => verdict.replayed === true && receipt.watched.includes('after'),
  },
};

export const ROUND_KINDS = Object.keys(KINDS) as RoundKind[];

export function appendsEntry(kind: RoundKind): boolean {
  return KINDS[kind].claims.length > 0;
}

export function seatsNeeded(kind: RoundKind, seats: number): number {
  return KINDS[kind].needed?.(seats) ?? Math.floor(seats / 2) + 1;
}

function namedEverything({ marking }: VerdictView): boolean | null {
  if (marking.some(({ outcome }) => outcome === 'missed')) return false;
  return marking.length > 0 && marking.every(({ outcome }) => outcome === 'named') ? true : null;
}
