// All that an author is told of one round. Verdicts are taken apart and each pile is sorted by what it says, so
// that nothing ties one answer to a critic, or to that critic's other answers.
import type { Round } from '../../../common/formats/round.ts';
import {
  describePreference,
  describeReply,
  type MarkPosition,
  type RoundResults,
  type VerdictView,
  withSideKey,
} from '../../../common/review/index.ts';
import { marksOfVerdict } from '../../marks/index.ts';

export interface Digest extends Pick<RoundResults, 'headline' | 'status' | 'reasons'> {
  seats: number;
  critics: number;
  /** How far the vote can be trusted. */
  confidence: string | null;
  /** Questions with a few answers to choose from, and how many chose each. */
  counts: { question: string; after: string; before: string }[];
  remarks: { question: string; answers: string[] }[];
  marks: { summary: string; note: string; place: MarkPosition | null }[];
}

export function feedbackDigest(round: Round, results: RoundResults): Digest {
  const { headline, status, reasons, panel, answer_counts } = results;
  const verdicts = results.verdicts.filter(({ counted }) => counted);
  const asked = round.questions.filter(({ id }) => !answer_counts.some((count) => count.id === id));
  const remarks = asked.map(({ id, text }) => ({
    question: text,
    answers: verdicts.flatMap((view) => withKey(typedAnswer(view, id), view) || []).sort(),
  }));
  const marks = verdicts.flatMap((view) =>
    marksOfVerdict(round, view).map(({ summary, note, place }) => ({
      summary,
      note: withKey(note, view),
      place,
    })),
  );
  return {
    headline,
    ...(results.is_vote_only ? { status: null, reasons: [] } : { status, reasons }),
    seats: round.seats.length,
    critics: verdicts.length,
    confidence: panel.preference && describePreference(panel.preference),
    counts: [...sideCounts(round, verdicts), ...answer_counts.map(ownCount)],
    remarks: remarks.filter(({ answers }) => answers.length > 0),
    marks: marks.sort(byPlace),
  };
}

function typedAnswer({ verdict, replies }: VerdictView, id: string): string | undefined {
  if (id === 'gap' || id === 'repair' || id === 'protect') return verdict[id];
  const reply = replies.find((each) => each.id === id);
  return reply && describeReply(reply);
}

function withKey(typed: string | undefined, { receipt, answers }: VerdictView): string {
  return withSideKey(typed, answers.before && receipt.after_side);
}

function sideCounts({ questions }: Round, verdicts: VerdictView[]): Digest['counts'] {
  return questions.flatMap(({ id, text }) => {
    if (id !== 'ready' && id !== 'event' && id !== 'identity') return [];
    const of = (take: 'after' | 'before'): string =>
      tallied(
        ['Yes', 'No', 'Unsure'].map((answer) => [
          answer,
          verdicts.filter(({ answers }) => answers[take]?.[id] === answer.toLowerCase()).length,
        ]),
      );
    return { question: text, after: of('after'), before: of('before') };
  });
}

function ownCount({ question, options }: RoundResults['answer_counts'][number]): Digest['counts'][number] {
  return {
    question,
    after: tallied(options.map(({ answer, count }) => [answer, count])),
    before: tallied(options.map(({ answer, before = 0 }) => [answer, before])),
  };
}

/** "Yes: 3, Unsure: 1". */
function tallied(counts: [answer: string, count: number][]): string {
  return counts.flatMap(([answer, count]) => (count > 0 ? `${answer}: ${count}` : [])).join(', ');
}

function byPlace(a: Digest['marks'][number], b: Digest['marks'][number]): number {
  return (
    (a.place?.role ?? 'unplaced').localeCompare(b.place?.role ?? 'unplaced') ||
    (a.place?.frame ?? 0) - (b.place?.frame ?? 0) ||
    JSON.stringify(a).localeCompare(JSON.stringify(b))
  );
}
