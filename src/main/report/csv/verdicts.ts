// A row for each verdict of an ended round, and for each review by another tool.
import { QUESTION_WORDS } from '../../../common/review/explain.ts';
import { isByModel } from '../../../common/review/packets.ts';
import { describeReply } from '../../../common/review/replies.ts';
import { type Dossier, describeMark, sidesOf, type Testimony } from '../dossier.ts';
import type { Cell } from './cells.ts';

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

const PREFERRED = { after: 'new', before: 'old', same: 'same' };

export function verdictRows(dossier: Dossier): VerdictRow[] {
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
}: Testimony): VerdictRow {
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
    marks: [...moments.map(({ text }) => text), ...marks.map(describeMark)].join('\n'),
    summary,
    file,
  };
}

function attested(testimony: Testimony, dossier: Dossier): VerdictRow {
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
