// How a take stands with the people who judge it, and which take of a lot is in the cut.
import type { Approval } from './formats/approval.ts';

export type TakeState = 'approved' | 'accepted' | 'changes_asked' | 'in_progress';

export interface TakeStanding {
  state: TakeState;
  /** Who approved it or asked for changes, when, and with what words. */
  by: string | null;
  at: string | null;
  remark: string | null;
}

/** `in_round`: the take is kept back, since whoever saw it could tell the sides of an open round apart. */
export type CutTake =
  | (TakeStanding & { take: string })
  | { take: null; state: 'no_take' | 'in_round'; by: null; at: null; remark: null };

export type ApprovalView = Pick<Approval, 'take' | 'decision' | 'by' | 'remark' | 'at'> & { file: string };

export const CUT_WORDS: Record<CutTake['state'], string> = {
  approved: 'Approved',
  accepted: 'Accepted by a blind panel',
  changes_asked: 'Changes asked',
  in_progress: 'Work in progress',
  in_round: 'Being judged blind',
  no_take: 'No take yet',
};

export const DECISION_WORDS: Record<Approval['decision'], string> = {
  approved: CUT_WORDS.approved,
  changes_asked: CUT_WORDS.changes_asked,
  withdrawn: 'Withdrawn',
};

/** Such as "Approved by lead". */
export function describeStanding({ state, by }: Pick<CutTake, 'state' | 'by'>): string {
  return by === null ? CUT_WORDS[state] : `${CUT_WORDS[state]} by ${by}`;
}

/** Whether a person or a panel has passed it. */
export function isPassed({ state }: Pick<CutTake, 'state'>): boolean {
  return state === 'approved' || state === 'accepted';
}
