// What critics answered beyond the vote, once a round has ended: shapes and words for the studio and the terminal.

import type { Grader, ItemGrade } from '../formats/mark-sheet.ts';
import type { RoundKind } from '../formats/round.ts';
import type { Expected } from '../formats/seal.ts';
import { testName } from '../measure/index.ts';
import { counted } from '../words.ts';
import { KINDS, seatsNeeded } from './kinds.ts';
import type { RoundResults, VerdictView } from './rounds.ts';

/** One answer, with the sides revealed. */
export interface Reply {
  id: string;
  question: string;
  answer: string;
  /** The answer for the old take, where it was asked of each. */
  before?: string;
}

/** How many counted critics gave each answer to a yes/no question or a choice. */
export interface AnswerCount {
  id: string;
  question: string;
  options: { answer: string; count: number; before?: number }[];
}

export interface Grade extends ItemGrade {
  by: Grader;
}

export interface GradingView {
  expected: Expected[];
  /** The last word on each item of each verdict. */
  marks: Grade[];
  sheets: { file: string; by: Grader; marked_at: string }[];
}

export interface Passes {
  passed: number;
  /** Waiting for a person to mark them. */
  unsettled: number;
  counted: number;
}

export const GRADE_WORDS: Record<ItemGrade['outcome'], string> = {
  named: 'Named',
  missed: 'Missed',
  unclear: 'Needs a person',
};

export const GRADE_ANSWERS = { named: 'yes', missed: 'no', unclear: 'unsure' } as const;

/** Of the independent critics who are counted, and who are fresh where the kind needs it. */
export function countPasses(kind: RoundKind, verdicts: VerdictView[]): Passes {
  const { passes, needsFresh } = KINDS[kind];
  const outcomes = verdicts
    .filter(({ counted, receipt }) => counted && receipt.independent && (receipt.fresh || !needsFresh))
    .map(passes);
  return {
    passed: outcomes.filter((outcome) => outcome === true).length,
    unsettled: outcomes.filter((outcome) => outcome === null).length,
    counted: outcomes.length,
  };
}

/** "2 of 3 fresh critics named the action". */
export function describePasses(kind: RoundKind, verdicts: VerdictView[]): string {
  const { passed, unsettled, counted: critics } = countPasses(kind, verdicts);
  if (critics === 0) return verdicts.length > 0 ? 'No fresh, independent critic answered' : 'No verdicts';
  if (unsettled === critics) return `${counted(unsettled, 'answer is', 'answers are')} not marked yet`;
  const waiting = unsettled > 0 ? `; ${unsettled} not marked yet` : '';
  return `${passed} of ${counted(critics, 'fresh critic')} ${KINDS[kind].did}${waiting}`;
}

/** Why an ended round has no ledger entry. */
export function describeNoEntry({ kind, state, deciding_seats: seats }: RoundResults): string {
  if (state !== 'closed') return `No decision is recorded: the round is ${state}.`;
  const { test } = KINDS[kind];
  const bar = `${counted(seatsNeeded(kind, seats), 'fresh critic')} in its ${counted(seats, 'seat')}`;
  return `This round fills test ${test} (${testName(test)}), which needs ${bar}. It makes no ledger entry.`;
}

export function describeReply({ answer, before }: Reply): string {
  return before === undefined ? answer : `New take: ${answer}. Old take: ${before}.`;
}

export function gradedItemLabel(item: string): string {
  if (item === 'action') return 'The action';
  return item === 'animals' ? 'Every animal' : item;
}

export function describeList(list: Expected[]): [label: string, names: string][] {
  const [action, ...animals] = list.map(({ accepts }) => accepts.join(' / ') || 'Nothing was sealed');
  const rows: [string, string][] = [
    ['The action', action ?? ''],
    ['The animals', animals.join(', ')],
  ];
  return rows.filter(([, names]) => names !== '');
}

export function describeGrader({ kind, name }: Grader): string {
  return kind === 'rules' ? `${name}'s rules` : name;
}

export function describeGrade({ by, why }: Grade): string {
  return by.kind === 'person' ? `${by.name}: ${why}` : why;
}
