// From unblinded verdicts to what the ledger is told. Pure.

import type { VerdictView } from '../../../common/api.ts';
import type { StoredInput } from '../../../common/decision.ts';
import type { Receipt } from '../../../common/formats/receipt.ts';
import type { RoundKind } from '../../../common/formats/round.ts';
import type { SideAnswers, Verdict } from '../../../common/formats/verdict.ts';
import type { Votes } from '../../../common/review/explain.ts';
import { countVotes } from '../../../common/review/explain.ts';
import { appendsEntry, KINDS } from '../../../common/review/kinds.ts';
import { otherSide } from '../sides.ts';

export interface Ballot {
  verdict: Verdict;
  receipt: Receipt;
}

export interface Tally {
  /** The ballots that the rest is drawn from. */
  counted: Ballot[];
  independent: boolean;
  votes: Votes;
  bar: StoredInput['critic']['verdict'];
  event: boolean | 'unknown';
  identity: boolean | 'unknown';
  /** Every counted critic watched before, after and source. */
  comparedPlayback: boolean;
}

export function unblind({ verdict, receipt }: Ballot): Pick<VerdictView, 'preferred' | 'answers'> {
  const { preference, sides } = verdict;
  const side = receipt.after_side;
  return {
    preferred:
      preference === 'A' || preference === 'B' ? (preference === side ? 'after' : 'before') : preference,
    answers: { after: sides[side] ?? {}, before: sides[otherSide(side)] ?? null },
  };
}

/** Majorities are of the seats, not of those who answered: an empty seat never helps a take. */
export function tally(ballots: Ballot[], seats: number, kind: RoundKind = 'ab'): Tally {
  const standing = ballots.filter(({ receipt }) => receipt.corrected_by === null);
  const independents = standing.filter(
    ({ receipt }) => receipt.independent && (receipt.fresh || !KINDS[kind].needsFresh),
  );
  // An entry can say that it rests on others. A test cannot.
  const counted = independents.length > 0 || !appendsEntry(kind) ? independents : standing;
  const opinions = counted.map(unblind);

  const isMajority = (count: number): boolean => count > seats / 2;
  const finding = (question: keyof SideAnswers): boolean | 'unknown' => {
    const saying = (answer: string): number =>
      opinions.filter(({ answers }) => answers.after[question] === answer).length;
    if (isMajority(saying('yes'))) return true;
    return isMajority(saying('no')) ? false : 'unknown';
  };
  const votes = countVotes(opinions);
  const bar = (): Tally['bar'] => {
    const ready = finding('ready');
    if (isMajority(votes.before)) return 'bar_not_met';
    if (isMajority(votes.same) || ready === 'unknown') return 'uncertain';
    return ready ? 'bar_met' : 'bar_not_met';
  };
  return {
    counted,
    independent: independents.length > 0,
    votes,
    bar: bar(),
    event: finding('event'),
    identity: finding('identity'),
    comparedPlayback: counted.length > 0 && counted.every(({ receipt }) => receipt.watched.length === 3),
  };
}
