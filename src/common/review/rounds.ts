import type { RoundStatus } from '../api.ts';
import type { EntrySummary, LotView } from '../lot.ts';

export function isUnfinished({ state }: RoundStatus): boolean {
  return state === 'open' || state === 'closing';
}

/** The entry that says how a lot stands. A finding about stills must not hide one about the motion. */
export function lastDecision({
  ledger,
  rounds,
}: Pick<LotView, 'ledger' | 'rounds'>): EntrySummary | undefined {
  const ofStills = rounds.filter(({ kind }) => kind === 'identity').map(({ round }) => round);
  return ledger.findLast(({ round }) => !ofStills.includes(round ?? '')) ?? ledger.at(-1);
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
