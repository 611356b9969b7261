// Every verdict that may be read, Sweatbox's own and other tools', in one shape.
import type { LateVerdict, RoundStatus, VerdictView } from '../../common/api.ts';
import type { SideAnswers } from '../../common/formats/verdict.ts';
import type { SourceFacts, VerdictDigest } from '../../common/lot.ts';
import { CAME_LATE, PREFERENCE_WORDS, QUESTION_WORDS } from '../../common/review/explain.ts';
import { isByModel } from '../../common/review/packets.ts';
import { itemLabel, OUTCOME_ANSWERS } from '../../common/review/replies.ts';
import { readReview, reviewFiles } from '../lots/public/reviews.ts';
import { revealedVerdicts } from '../review/outcome/results.ts';
import { verdictFile } from '../review/rounds.ts';
import type { Reading } from './reading.ts';

export async function digestVerdicts(
  reading: Reading,
  rounds: RoundStatus[],
  source: SourceFacts | null,
): Promise<VerdictDigest[]> {
  const { lot } = reading;
  const theirs = await reading.each(reviewFiles(lot), (path) =>
    readReview(lot, path, source?.interval ?? null),
  );
  const ended = rounds.filter(({ state }) => state !== 'open');
  const ours = await reading.each(ended, ({ round }) => revealedVerdicts(lot, round));
  return [
    ...theirs,
    ...ours.flatMap(({ verdicts, late }) => [...verdicts.map(digestCounted), ...late.map(digestLate)]),
  ];
}

function digestCounted(view: VerdictView): VerdictDigest {
  return digest({ ...view, file: verdictFile(view.id) }, isByModel(view));
}

function digestLate(late: LateVerdict): VerdictDigest {
  return digest({ ...late, caution: CAME_LATE, marking: [] }, late.verdict.critic.kind === 'model');
}

function digest(
  view: Omit<LateVerdict, 'after_side'> & Pick<VerdictView, 'caution' | 'marking'>,
  isModel: boolean,
): VerdictDigest {
  const { file, verdict, preferred, answers, caution, replies, marking } = view;
  const { name } = verdict.critic;
  return {
    file,
    round: verdict.round,
    critic: isModel ? `${name} (a model)` : name,
    summary: [preferred && `${PREFERENCE_WORDS[preferred]}.`, caution].filter(Boolean).join(' '),
    findings: [
      ...Object.entries(QUESTION_WORDS).flatMap(([key, question]) => {
        const answer = answers.after[key as keyof SideAnswers];
        return answer ? { question, answer } : [];
      }),
      ...marking.map(({ item, outcome }) => ({
        question: `Named ${itemLabel(item).toLowerCase()}`,
        answer: OUTCOME_ANSWERS[outcome],
      })),
    ],
    replies,
    gap: verdict.gap ?? null,
    repair: verdict.repair ?? null,
    protect: verdict.protect ? [verdict.protect] : [],
    moments: [],
  };
}
