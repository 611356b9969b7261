// From unblinded verdicts to the figures that say how far they can be trusted. Pure.

import {
  type Agreement,
  type CatchTrials,
  countVotes,
  exactTest,
  isByModel,
  type PanelFigures,
  type Position,
  type Preference,
  SIGNIFICANCE,
  type VerdictView,
  type Votes,
  wilsonInterval,
  winsNeeded,
} from '../../common/review/index.ts';
import { sum } from '../../common/statistics.ts';

const QUESTIONS = ['preference', 'ready', 'event', 'identity'] as const;

export function panelFigures(
  verdicts: VerdictView[],
  hadCatchTrials: boolean,
  apart: Pick<VerdictView, 'preferred'>[] = [],
): PanelFigures {
  const panel = verdicts.filter(({ counted, receipt }) => counted && receipt.independent);
  const isPair = verdicts.some(({ preferred }) => preferred !== null);
  return {
    critics: panel.length,
    models: panel.filter(isByModel).length,
    models_apart:
      apart.length > 0 ? { models: apart.length, votes: isPair ? countVotes(apart) : null } : null,
    preference: isPair ? preference(countVotes(panel)) : null,
    position: isPair ? position(panel) : null,
    agreement: QUESTIONS.flatMap((question) => agreement(panel, question) ?? []),
    catch_trials: hadCatchTrials ? catchTrials(panel) : null,
  };
}

function preference({ after, before }: Votes): Preference {
  const decided = after + before;
  const p = exactTest(after, decided);
  const wins_needed = winsNeeded(decided);
  const leader = after > before ? 'after' : 'before';
  return {
    wins: after,
    decided,
    p,
    interval: decided > 0 ? wilsonInterval(after, decided) : null,
    wins_needed,
    finding: wins_needed === null ? 'too_small' : p < SIGNIFICANCE ? leader : 'cannot_tell',
  };
}

/** Seats are balanced, but absentees and ties can undo that, and then a liking for a take looks like one for its place. */
function position(panel: VerdictView[]): Position {
  const chose = panel.filter(({ preferred }) => preferred !== 'same');
  const decided = chose.length;
  const first = chose.filter(({ verdict }) => verdict.preference === 'A').length;
  const sawNewFirst = chose.filter(({ receipt }) => receipt.after_side === 'A').length;
  const isBalanced = Math.abs(2 * sawNewFirst - decided) <= Math.max(1, Math.sqrt(decided));
  return { first, decided, p: isBalanced ? exactTest(first, decided) : null };
}

function agreement(panel: VerdictView[], question: Agreement['question']): Agreement | null {
  const answers = panel.flatMap(
    (view) => (question === 'preference' ? view.preferred : view.answers.after[question]) ?? [],
  );
  if (answers.length < 2) return null;
  const camps = [...Map.groupBy(answers, String).values()].map(({ length }) => length);
  const pairsAmong = (count: number): number => (count * (count - 1)) / 2;
  return {
    question,
    most: Math.max(...camps),
    pairs: sum(camps.map(pairsAmong)) / pairsAmong(answers.length),
  };
}

function catchTrials(panel: VerdictView[]): CatchTrials {
  const twin = panel.find(({ catch_trial }) => catch_trial)?.catch_trial?.twin;
  return {
    ...(twin && { twin }),
    answered: panel.filter(({ catch_trial }) => catch_trial).length,
    guessed: panel.filter(({ catch_trial }) => catch_trial?.guessed).length,
    votes_without_guessers: countVotes(panel.filter(({ catch_trial }) => !catch_trial?.guessed)),
  };
}
