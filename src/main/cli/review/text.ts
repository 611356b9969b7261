// Rounds as lines for a terminal.
import { describeAdvice } from '../../../common/learn/index.ts';
import {
  type AnswerCount,
  byRemedy,
  CAME_LATE,
  describeArrival,
  describeChecks,
  describeGrade,
  describeGrader,
  describeGuess,
  describeInterval,
  describeList,
  describeNoEntry,
  describePair,
  describePreference,
  describeReply,
  GRADE_WORDS,
  type GradingView,
  isByModel,
  type LateVerdict,
  type PanelFigures,
  PREFERENCE_WORDS,
  type RoundResults,
  type RoundStatus,
  STATUS_WORDS,
  type VerdictView,
  VOTE_ONLY,
} from '../../../common/review/index.ts';
import { counted, listed } from '../../../common/words.ts';
import { quoted } from '../command.ts';

export function describeRound(round: RoundStatus): string[] {
  const { seats, state, sealed_here } = round;
  const answered = seats.filter((seat) => seat.answered).length;
  return [
    `Round ${round.round} (${state}): ${describePair(round)}; ${answered} of ${counted(seats.length, 'seat')} answered.`,
    ...seats.flatMap(({ id, link, answered }) =>
      link ? `  ${id}  ${answered ? 'answered' : 'waiting '}  ${link}` : [],
    ),
    ...(state === 'open' && !sealed_here
      ? ['  It was opened on another machine, and only that one can close it.']
      : []),
    ...(state === 'closing' ? ['  Closing it was cut short. Close it again to record the rest.'] : []),
  ];
}

export function describeOpening(round: RoundStatus, lot: string): string[] {
  return [
    ...describeRound(round),
    `To seat a critic, open the studio: sweatbox ${quoted(lot)}`,
    'Or give out a seat with "sweatbox review invite" or "sweatbox review packet".',
  ];
}

export function describeResults(results: RoundResults): string[] {
  const { headline, status, reasons, verdicts } = results;
  const scope = results.kind === 'identity' ? ', of the drawing alone and not the motion' : '';
  const decision = status ? `Decision: ${STATUS_WORDS[status]}${scope}` : describeNoEntry(results);
  return [
    `Round ${results.round}: ${describePair(results)}`,
    headline,
    ...(results.is_vote_only
      ? [`${VOTE_ONLY} Use "sweatbox take approve" or "sweatbox take ask-changes".`]
      : [decision, ...byRemedy(reasons).map(({ text, remedy }) => `  - ${text} ${remedy}`)]),
    ...results.advice.flatMap(describeAdvice),
    ...describePanel(results.panel),
    ...results.warnings.map((warning) => `Warning: ${warning}`),
    ...results.answer_counts.map(describeCount),
    ...(results.marking ? describeGrading(results.marking) : []),
    ...verdicts.flatMap(describeCounted),
    ...results.late.flatMap(describeLate),
  ];
}

function describePanel(panel: PanelFigures): string[] {
  const { preference } = panel;
  return [
    preference && describePreference(preference),
    preference && describeInterval(preference),
    ...describeChecks(panel).map(([label, text]) => `  ${label}: ${text}`),
  ].filter((line) => line !== null);
}

function describeCounted(view: VerdictView): string[] {
  return describeVerdict({ ...view, after_side: view.receipt.after_side }, isByModel(view), {
    Packet: describeArrival(view.receipt),
    Catch: view.catch_trial?.guessed ? describeGuess(view.catch_trial) : null,
    Note: view.caution,
  });
}

function describeLate(late: LateVerdict): string[] {
  return describeVerdict({ ...late, marking: [] }, late.verdict.critic.kind === 'model', { Note: CAME_LATE });
}

function describeVerdict(
  view: Omit<LateVerdict, 'file'> & Pick<VerdictView, 'marking'>,
  isModel: boolean,
  remarks: Record<string, string | null>,
): string[] {
  const { seat, critic, gap, repair, protect } = view.verdict;
  const answers = Object.entries(view.answers.after).map(([question, answer]) => `${question}: ${answer}`);
  const side = view.answers.before ? `, shown as ${view.after_side}` : '';
  const notes = Object.entries({ Gap: gap, Repair: repair, Keep: protect, ...remarks });
  return [
    '',
    `${critic.name}${isModel ? ' (a model)' : ''}: ${view.preferred ? PREFERENCE_WORDS[view.preferred] : 'saw one take'}`,
    ...(answers.length > 0 ? [`  The new take${side} (${answers.join(', ')})`] : []),
    ...view.replies.map((reply) => `  ${reply.question} ${describeReply(reply).replaceAll('\n', '\n    ')}`),
    ...view.marking.map(
      (grade) => `  ${seat}:${grade.item}  ${GRADE_WORDS[grade.outcome]}. ${describeGrade(grade)}`,
    ),
    ...notes.flatMap(([label, text]) => (text ? `  ${label}: ${text.replaceAll('\n', '\n    ')}` : [])),
  ];
}

function describeCount({ question, options }: AnswerCount): string {
  const counts = options.map(
    ({ answer, count, before }) => `${answer} ${count}${before === undefined ? '' : ` (old take ${before})`}`,
  );
  return `${question} ${counts.join(', ')}`;
}

function describeGrading({ expected, marks, sheets }: GradingView): string[] {
  const graders = new Set(sheets.map(({ by }) => describeGrader(by)));
  return [
    `Marked by ${listed(graders)}, against the sealed list:`,
    ...describeList(expected).map(([label, names]) => `  ${label}: ${names}`),
    ...(marks.some(({ outcome }) => outcome === 'unclear')
      ? ['To settle a mark: sweatbox review marking LOT --named SEAT:ITEM, or --missed SEAT:ITEM']
      : []),
  ];
}
