// What the studio and the command line show of improvement candidates.
import type { Candidate, CandidateKind, CandidateStatus } from '../formats/candidate.ts';
import type { Improvement, Move } from '../formats/improvement.ts';
import { figure } from '../measure/index.ts';
import { counted } from '../words.ts';

export interface ImprovementView extends Improvement {
  /** The ledgers still show its fault in two lots or more. */
  is_supported: boolean;
  /** Every sweatbox.json has its change. Null where that cannot be told, since it is not supported. */
  is_in_force: boolean | null;
  /** Where a person can move it now. */
  next: Move['to'][];
}

export interface Survey {
  candidates: Candidate[];
  /** The same, each with all that is known of it. */
  improvements: ImprovementView[];
  /** How much evidence there is. */
  lots: number;
  entries: number;
  /** Entries that were met again in another lot, and counted once. */
  copies: number;
  left_out: { lot: string; kind: 'synthetic' | 'faulty'; reason: string }[];
  /** False in an archive or on a read-only disk, where candidates can only be looked at. */
  is_saved: boolean;
  /** The studio's key for each lot that it can open, by path from the folder. */
  lot_keys: Record<string, string>;
}

export const KIND_WORDS: Record<CandidateKind, string> = {
  gate: 'Gate',
  skill: 'Advice',
  'workflow-step': 'Required step',
};

export const STAGE_WORDS: Record<CandidateStatus, string> = {
  proposed: 'Proposed',
  evaluating: 'Evaluating',
  'review-required': 'Review required',
  promoted: 'Promoted',
  rejected: 'Rejected',
};

export const NOTHING_RECURS =
  'No fault has come back in two lots yet. Look again when more rounds have closed.';
export const NOT_SAVED =
  'This folder cannot be written to, so nothing was saved. Work on a copy to move a candidate on.';

export function describeEvidence({ lots, entries, copies }: Survey): string {
  const repeats = copies > 0 ? ` ${counted(copies, 'copy', 'copies')} of those counted for nothing.` : '';
  return `Read ${counted(entries, 'ledger entry', 'ledger entries')} in ${counted(lots, 'lot')}.${repeats}`;
}

/** Labels and values. The candidate's own format writes 0 for what is unknown. */
export function describeMetrics({ candidate, figures }: Improvement): [string, string][] {
  const { recurrence, meanCost, meanLatency, rework } = candidate.baselineMetrics;
  const { lots, children, costs, latencies } = figures;
  const mean = (value: string, count: number): string =>
    count === 0 ? 'unknown' : `${value}, over ${counted(count, 'entry', 'entries')}`;
  return [
    ['Seen', `${counted(recurrence, 'time')} in ${counted(lots, 'lot')}`],
    ['Cleared by the next entry', children === 0 ? 'unknown' : `${children - rework} of ${children}`],
    ['Mean cost', mean(`$${meanCost.toLocaleString('en', { maximumSignificantDigits: 3 })}`, costs)],
    ['Mean time', mean(describeTime(meanLatency / 1000), latencies)],
  ];
}

function describeTime(seconds: number): string {
  if (seconds < 120) return `${figure(seconds)} s`;
  return seconds < 7200 ? `${figure(seconds / 60)} min` : `${figure(seconds / 3600)} h`;
}

/** Where the record and the world have parted, if they have. */
export function describeDrift({
  candidate: { status },
  is_supported,
  is_in_force,
}: ImprovementView): string | null {
  if (status === 'promoted')
    return is_in_force === false
      ? "The folder's rules no longer have this. Replay it to promote it again."
      : null;
  if (is_in_force) return 'The policy has this already.';
  return is_supported || status === 'rejected' ? null : 'The ledgers no longer show this in two lots.';
}
