// What an ended round comes to. `review results --json` prints the same shapes.
import type { DecisionStatus, LedgerEntry } from '../decision.ts';
import type { Advice } from '../formats/policy.ts';
import type { Receipt } from '../formats/receipt.ts';
import type { Twin } from '../formats/round.ts';
import type { SideAnswers, Verdict } from '../formats/verdict.ts';
import type { Explanation, Votes } from './explain.ts';
import type { PanelFigures } from './panel.ts';
import type { AnswerCount, Grade, GradingView, Reply } from './replies.ts';
import type { RoundStatus } from './rounds.ts';

export interface RoundResults extends RoundStatus {
  headline: string;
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
