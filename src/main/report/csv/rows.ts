// The rows of the spreadsheets: one for each test of each take, for each verdict and for each note.
import type { ReportedTest, TakeView } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/index.ts';
import { describeAnswer, notesOnTake } from '../../../common/notes.ts';
import { describeReply, isByModel, QUESTION_WORDS } from '../../../common/review/index.ts';
import type { DatedResult } from '../../measure/index.ts';
import { describeReportedMark, type LotReport, type ReportedVerdict, sidesOf } from '../lot-report.ts';
import type { Cell } from './save.ts';

export const TEST_COLUMNS = [
  'take',
  'test',
  'test_name',
  'status',
  'value',
  'unit',
  'pass_min',
  'pass_max',
  'worst_frame',
  'stale',
  'measured_by',
  'summary',
] as const;

type TestRow = Partial<Record<(typeof TEST_COLUMNS)[number], Cell>>;

export const VERDICT_COLUMNS = [
  'take',
  'old_take',
  'round',
  'round_kind',
  'seat',
  'critic',
  'critic_kind',
  'received_utc',
  'preferred',
  'ready',
  'event',
  'identity',
  'old_ready',
  'old_event',
  'old_identity',
  'other_answers',
  'gap',
  'repair',
  'protect',
  'marks',
  'counted',
  'independent',
  'fresh',
  'guessed',
  'trust',
  'decision',
  'summary',
  'file',
  'take_a',
  'take_b',
] as const;

type VerdictRow = Partial<Record<(typeof VERDICT_COLUMNS)[number], Cell>>;

export const NOTE_COLUMNS = [
  'take',
  'first_frame',
  'last_frame',
  'state',
  'author',
  'note',
  'repair',
  'replies',
  'closed_by',
  'closed_in',
  'note_kind',
  'drawn',
  'round',
  'changed_utc',
  'note_id',
] as const;

type NoteRow = Record<(typeof NOTE_COLUMNS)[number], Cell>;

const PREFERRED = { after: 'new', before: 'old', same: 'same' };

export function testRows(dossier: LotReport): TestRow[] {
  const { takes, reported_tests } = dossier.view;
  const measured = (take: TakeView): TestRow[] =>
    (dossier.tests.get(take.name) ?? []).map((result) => measuredRow(take, result));
  return [...takes.flatMap(measured), ...reported_tests.map(reportedRow)];
}

function measuredRow({ name }: TakeView, result: DatedResult): TestRow {
  const { id, status, value, unit, bar, worst_frame, is_stale, summary, warnings = [] } = result;
  return {
    take: name,
    test: id,
    test_name: testName(id),
    status,
    value,
    unit,
    pass_min: bar?.min,
    pass_max: bar?.max,
    worst_frame,
    stale: is_stale,
    measured_by: 'Sweatbox',
    summary: [summary, ...warnings].join(' '),
  };
}

/** Their values are often sentences. Those go in the summary, so that a column holds one kind of thing. */
function reportedRow({ id, status, value, unit, method }: ReportedTest): TestRow {
  const isNumber = Number.isFinite(Number(value)) && String(Number(value)) === value;
  return {
    test: id,
    test_name: testName(id),
    status,
    value: isNumber ? Number(value) : null,
    unit,
    measured_by: 'another tool',
    summary: [!isNumber && value, method].filter(Boolean).join('; '),
  };
}

/** Frames go by the numbers that the player shows. */
export function noteRows({ view }: LotReport): NoteRow[] {
  const own = view.takes
    .flatMap(({ name }) => notesOnTake(view, name))
    .filter(({ is_carried }) => !is_carried);
  return own.map((note) => {
    const { span, first_number, state, replies } = note;
    const closing = state === 'open' ? undefined : replies.findLast((reply) => reply.state);
    return {
      take: note.take,
      first_frame: span && span.first + first_number,
      last_frame: span && span.last + first_number,
      state,
      author: note.author,
      note: note.text,
      repair: note.repair,
      replies: replies.map(describeAnswer).join('\n'),
      closed_by: closing?.author,
      closed_in: closing?.take,
      note_kind: note.kind,
      drawn: note.sketch.length > 0 || note.at !== undefined,
      round: note.round,
      changed_utc: note.changed_at ? new Date(note.changed_at) : null,
      note_id: note.id,
    };
  });
}

/** A row for each verdict of an ended round, and for each review by another tool. */
export function verdictRows(dossier: LotReport): VerdictRow[] {
  return dossier.verdicts.map((testimony) => ({ ...said(testimony), ...attested(testimony, dossier) }));
}

function said({
  replies = [],
  file,
  critic,
  summary,
  findings,
  gap,
  repair,
  protect,
  moments,
  marks,
}: ReportedVerdict): VerdictRow {
  const answerTo = (words: string): Cell => findings.find(({ question }) => question === words)?.answer;
  const others = findings.filter(({ question }) => !Object.values(QUESTION_WORDS).includes(question));
  return {
    critic,
    ready: answerTo(QUESTION_WORDS.ready),
    event: answerTo(QUESTION_WORDS.event),
    identity: answerTo(QUESTION_WORDS.identity),
    other_answers: [
      ...replies.map((reply) => `${reply.question} ${describeReply(reply)}`),
      ...others.map(({ question, answer }) => `${question}: ${answer}`),
    ].join('\n'),
    gap,
    repair,
    protect: protect.join('\n'),
    marks: [...moments.map(({ text }) => text), ...marks.map(describeReportedMark)].join('\n'),
    summary,
    file,
  };
}

function attested(testimony: ReportedVerdict, dossier: LotReport): VerdictRow {
  const { signed } = testimony;
  if (!signed) return { trust: 'unsigned' };
  const { verdict, receipt, preferred, answers, counted, trust } = signed;
  const round = dossier.results.get(receipt.round);
  const sides = sidesOf(testimony, dossier);
  return {
    take: round?.after,
    old_take: round?.before,
    take_a: sides?.A,
    take_b: sides?.B,
    round: receipt.round,
    round_kind: round?.kind,
    seat: receipt.seat,
    critic: verdict.critic.name,
    critic_kind: isByModel(signed) ? 'model' : 'human',
    received_utc: new Date(receipt.received_at),
    preferred: preferred && PREFERRED[preferred],
    old_ready: answers.before?.ready,
    old_event: answers.before?.event,
    old_identity: answers.before?.identity,
    counted,
    independent: receipt.independent,
    fresh: receipt.fresh,
    guessed: signed.catch_trial?.guessed,
    trust,
    decision: round?.status ?? round?.state,
  };
}
