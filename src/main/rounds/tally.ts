// From unblinded verdicts to what the ledger is told. Pure.
import type { StoredInput } from '../../common/decision.ts';
import type { Receipt } from '../../common/formats/receipt.ts';
import type { Reveal } from '../../common/formats/reveal.ts';
import type { RoundKind } from '../../common/formats/round.ts';
import type { SideAnswers, Verdict } from '../../common/formats/verdict.ts';
import {
  appendsEntry,
  countVotes,
  isByModel,
  KINDS,
  type VerdictView,
  type Votes,
} from '../../common/review/index.ts';
import { otherSide } from './records.ts';

export interface SignedVerdict {
  verdict: Verdict;
  receipt: Receipt;
}

/** All that it takes to say which take an answer is about. */
export type Sided = { verdict: Verdict; receipt: Pick<Receipt, 'after_side'> };

/** The seats that decide a round. */
export interface Jury {
  /** With the empty ones, which never help a take. */
  seats: number;
  /** The last verdict of each that answered. */
  standing: SignedVerdict[];
  /** The verdicts that the decision is drawn from. */
  counted: SignedVerdict[];
  independent: boolean;
  /** The last verdicts of models that sat beside people. */
  apart: SignedVerdict[];
}

/** What a round's count depends on, besides its verdicts. */
interface Rules extends Pick<Reveal, 'models_apart'> {
  kind: RoundKind;
  seats: unknown[];
}

export interface Tally extends Jury {
  votes: Votes;
  bar: StoredInput['critic']['verdict'];
  event: boolean | 'unknown';
  identity: boolean | 'unknown';
  /** Every counted critic watched before, after and source. */
  comparedPlayback: boolean;
}

export function unblind({ verdict, receipt }: Sided): Pick<VerdictView, 'preferred' | 'answers'> {
  const { preference, sides } = verdict;
  const side = receipt.after_side;
  return {
    preferred:
      preference === 'A' || preference === 'B' ? (preference === side ? 'after' : 'before') : preference,
    answers: { after: sides[side] ?? {}, before: sides[otherSide(side)] ?? null },
  };
}

/** Where people answered, their seats decide. No answer is looked at. */
export function juryOf(signed: SignedVerdict[], { kind, seats, models_apart }: Rules): Jury {
  // A correction cannot turn a model into a person.
  const modelSeats = new Set(signed.filter(isByModel).map(({ receipt }) => receipt.seat));
  const last = signed.filter(({ receipt }) => receipt.corrected_by === null);
  const people = last.filter(({ receipt }) => !modelSeats.has(receipt.seat));
  const standing = models_apart && people.length > 0 ? people : last;
  const apart = last.filter((each) => !standing.includes(each));
  const independents = standing.filter(
    ({ receipt }) => receipt.independent && (receipt.fresh || !KINDS[kind].needsFresh),
  );
  // An entry can say that it rests on others. A test cannot.
  const counted = independents.length > 0 || !appendsEntry(kind) ? independents : standing;
  return {
    seats: seats.length - apart.length,
    standing,
    counted,
    independent: independents.length > 0,
    apart,
  };
}

/** Majorities are of the jury's seats, not of those who answered. */
export function tally(signed: SignedVerdict[], rules: Rules): Tally {
  const jury = juryOf(signed, rules);
  const { counted, seats } = jury;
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
    if (!ready || votes.before > votes.after) return 'bar_not_met';
    const isAlone = opinions.every(({ preferred }) => preferred === null);
    return isAlone || votes.after > votes.before ? 'bar_met' : 'uncertain';
  };
  return {
    ...jury,
    votes,
    bar: bar(),
    event: finding('event'),
    identity: finding('identity'),
    comparedPlayback: counted.length > 0 && counted.every(({ receipt }) => receipt.watched.length === 3),
  };
}
