// How far a round has come, and what an ended one comes to. The review commands print the same shapes.

import type { DecisionStatus, LedgerEntry } from '../decision.ts';
import type { Advice } from '../formats/policy.ts';
import type { Receipt } from '../formats/receipt.ts';
import type { RoundKind, Twin } from '../formats/round.ts';
import type { SideAnswers, Verdict } from '../formats/verdict.ts';
import type { Explanation, Votes } from './explain.ts';
import type { PanelFigures } from './panel.ts';
import type { AnswerCount, Grade, GradingView, Reply } from './replies.ts';

/** `closing`: the sides are revealed, but a crash came before the rest was recorded. Closing again finishes it. */
export type RoundState = 'open' | 'closing' | 'closed' | 'cancelled';

/** All that it takes to give out the seats of a round, or of a ranking. */
export interface Seating {
  round: string;
  seats: (Pick<SeatStatus, 'id' | 'answered' | 'reserved_for'> & { pairs_answered?: number })[];
  /** In a ranking, how many pairs each seat has. */
  pairs_each?: number;
}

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

export interface RoundResults extends RoundStatus {
  headline: string;
  /** It lacked footage or an older take, so no vote could have accepted the take. */
  is_vote_only: boolean;
  votes: Votes;
  /** What a majority is of: every seat, less those of models that sat beside people. */
  deciding_seats: number;
  panel: PanelFigures;
  verdicts: VerdictView[];
  late: LateVerdict[];
  answer_counts: AnswerCount[];
  /** Null for a kind that marks nothing. */
  marking: GradingView | null;
  entry: LedgerEntry | null;
  status: DecisionStatus | null;
  reasons: Explanation[];
  /** The studio's, on the faults that the round found. */
  advice: Advice[];
}

export type Trust = 'trusted' | 'unknown_signer' | 'invalid';

export interface VerdictView {
  id: string;
  verdict: Verdict;
  receipt: Receipt;
  trust: Trust;
  /** Whether it is one of those that the decision rests on. */
  counted: boolean;
  /** Why it weighs less than others, if it does. */
  caution: string | null;
  preferred: keyof Votes | null;
  /** How the same critic answered when shown one take on both sides. Against a `twin`, to guess is to prefer it. */
  catch_trial: { verdict: string; critic: string; guessed: boolean; twin?: Twin } | null;
  /** `after` is empty in a round that asks nothing of each side. */
  answers: { after: Partial<SideAnswers>; before: SideAnswers | null };
  replies: Reply[];
  marking: Grade[];
}

/** One that came after its round had ended. It is kept, has no receipt, and counts for nothing. */
export interface LateVerdict
  extends Pick<VerdictView, 'id' | 'verdict' | 'preferred' | 'answers' | 'replies'> {
  /** Relative to the lot. */
  file: string;
  after_side: Receipt['after_side'];
}

export function isUnfinished({ state }: Pick<RoundStatus, 'state'>): boolean {
  return state === 'open' || state === 'closing';
}

/** What to call the thing that has this id. A pair of a ranking goes by its ranking. */
export const roundOrRanking = (id: string): 'round' | 'ranking' => (id.startsWith('k') ? 'ranking' : 'round');

export const MAX_VERDICTS_PER_SEAT = 20;

/** `number` is 1 for a seat's first verdict, and counts on through its corrections. */
export const verdictId = (round: string, seat: string, number: number): string =>
  `${round}-${seat}-v${number}`;

/** The takes that critics are still judging blind. Nothing that may reach them can show these by name. */
export function takesUnderReview({
  rounds,
  rankings,
}: {
  rounds: RoundStatus[];
  rankings: { state: RoundState; takes: string[] }[];
}): Set<string> {
  return new Set([
    ...rounds.flatMap(({ state, before, after }) => (state === 'open' ? [before ?? after, after] : [])),
    ...rankings.flatMap(({ state, takes }) => (state === 'open' ? takes : [])),
  ]);
}
