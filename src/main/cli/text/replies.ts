// A round's typed answers and their marking, as lines for a terminal.
import type { RoundResults, VerdictView } from '../../../common/api.ts';
import {
  type AnswerCount,
  describeList,
  describeMark,
  describeMarker,
  describeReply,
  type MarkingView,
  OUTCOME_WORDS,
} from '../../../common/review/replies.ts';
import { listed } from '../../../common/words.ts';

export function describeAnswers({ answer_counts, marking }: RoundResults): string[] {
  return [...answer_counts.map(describeCount), ...(marking ? describeMarking(marking) : [])];
}

export function describeReplies({
  replies,
  marking,
  verdict,
}: Pick<VerdictView, 'replies' | 'marking' | 'verdict'>): string[] {
  return [
    ...replies.map((reply) => `  ${reply.question} ${describeReply(reply).replaceAll('\n', '\n    ')}`),
    ...marking.map(
      (mark) => `  ${verdict.seat}:${mark.item}  ${OUTCOME_WORDS[mark.outcome]}. ${describeMark(mark)}`,
    ),
  ];
}

function describeCount({ question, options }: AnswerCount): string {
  const counts = options.map(
    ({ answer, count, before }) => `${answer} ${count}${before === undefined ? '' : ` (old take ${before})`}`,
  );
  return `${question} ${counts.join(', ')}`;
}

function describeMarking({ expected, marks, sheets }: MarkingView): string[] {
  const markers = new Set(sheets.map(({ by }) => describeMarker(by)));
  return [
    `Marked by ${listed(markers)}, against the sealed list:`,
    ...describeList(expected).map(([label, names]) => `  ${label}: ${names}`),
    ...(marks.some(({ outcome }) => outcome === 'unclear')
      ? ['To settle a mark: sweatbox review marking LOT --named SEAT:ITEM, or --missed SEAT:ITEM']
      : []),
  ];
}
