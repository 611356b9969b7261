// Improvement candidates, for a person at a terminal.

import type { Replay } from '../../../common/formats/improvement.ts';
import {
  describeDrift,
  describeEvidence,
  describeMetrics,
  type ImprovementView,
  NOTHING_RECURS,
  STAGE_WORDS,
  type Survey,
} from '../../../common/learn/improve.ts';
import { STATUS_WORDS } from '../../../common/review/explain.ts';
import { counted } from '../../../common/words.ts';

export const MOVE_FLAGS = {
  evaluating: 'evaluate',
  'review-required': 'submit',
  promoted: 'promote',
  rejected: 'reject',
} as const;

export function describeSurvey(survey: Survey): string[] {
  const synthetic = survey.left_out.filter(({ kind }) => kind === 'synthetic').length;
  return [
    describeEvidence(survey),
    ...(synthetic > 0 ? [`Left out what is synthetic, in ${counted(synthetic, 'lot')}.`] : []),
    ...survey.improvements.flatMap((each) => ['', ...inBrief(each)]),
    '',
    survey.improvements.length === 0
      ? NOTHING_RECURS
      : 'Next: --show ID for the evidence and the diff, or --evaluate ID to replay history.',
  ];
}

export function describeImprovement(view: ImprovementView): string[] {
  const { candidate, evidence, diff, replay, moves, next } = view;
  return [
    ...inBrief(view),
    `  Once promoted: ${candidate.declaredOutcome}`,
    `  Measure: ${candidate.measure}`,
    '',
    'Evidence:',
    ...evidence.map(
      ({ lot, revision, entry, note }) =>
        `  ${entry.slice(0, 12)}  ${lot}, "${revision}"${note && `: ${note}`}`,
    ),
    '',
    `${candidate.proposedDiffPath}:`,
    diff.replaceAll('\r', '').replaceAll('\t', '  '),
    ...(replay ? [...describeReplay(replay), ''] : []),
    ...moves.map(({ to, by, at, note }) => `${at}  ${STAGE_WORDS[to]}, by ${by}${note ? `: ${note}` : ''}`),
    ...next.slice(0, 1).map((to) => `Next: --${MOVE_FLAGS[to]} ${candidate.id}`),
  ];
}

function inBrief(view: ImprovementView): string[] {
  const { candidate, title, cautions } = view;
  const metrics = describeMetrics(view).map(([label, value]) => `${label}: ${value}.`);
  const notes = [...cautions, describeDrift(view) ?? []].flat().map((note) => `Note: ${note}`);
  return [
    `${candidate.id} (${candidate.status})`,
    ...[title, candidate.summary, metrics.slice(1).join(' '), ...notes].map((line) => `  ${line}`),
  ];
}

function describeReplay({ headline, entries, touched, rows, unknowns }: Replay): string[] {
  return [
    `Replay of ${counted(entries, 'entry', 'entries')}: ${headline}`,
    ...rows.map(({ lot, revision, before, after, effect }) => {
      const decision =
        before === after
          ? `still ${STATUS_WORDS[after]}`
          : `${STATUS_WORDS[before]} becomes ${STATUS_WORDS[after]}`;
      return `  ${lot}, "${revision}": ${decision.toLowerCase()}. ${effect}`;
    }),
    ...(touched > rows.length ? [`  And ${touched - rows.length} more.`] : []),
    'What a replay cannot know:',
    ...unknowns.map((line) => `  ${line}`),
  ];
}
