import type { RoundKind } from '../formats/round.ts';

/** `closing`: the sides are revealed, but a crash came before the rest was recorded. Closing again finishes it. */
export type RoundState = 'open' | 'closing' | 'closed' | 'cancelled';

export interface RoundStatus {
  round: string;
  kind: RoundKind;
  state: RoundState;
  opened_at: string;
  before: string | null;
  after: string;
  /** False on any machine but the one that opened it, and so cannot seat critics or close it. */
  sealed_here: boolean;
  seats: SeatStatus[];
  warnings: string[];
}

export interface SeatStatus {
  id: string;
  commitment: string;
  answered: boolean;
  /** Whose it is, in an open round of a screening. */
  reserved_for?: string;
  /** The critic's page, as a path on the server, while the seat can be used. */
  link: string | null;
}

export function isUnfinished({ state }: RoundStatus): boolean {
  return state === 'open' || state === 'closing';
}

export const MAX_VERDICTS_PER_SEAT = 20;

/** `number` is 1 for a seat's first verdict, and counts on through its corrections. */
export const verdictId = (round: string, seat: string, number: number): string =>
  `${round}-${seat}-v${number}`;

/** The takes that critics are still judging blind. Nothing that may reach them can show these by name. */
export function takesUnderReview(rounds: RoundStatus[]): Set<string> {
  return new Set(
    rounds.flatMap(({ state, before, after }) => (state === 'open' ? [before ?? after, after] : [])),
  );
}
