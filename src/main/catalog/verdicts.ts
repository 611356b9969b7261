// Every verdict that may be read, Sweatbox's own and other tools', in one shape.
import type { RoundStatus, VerdictView } from '../../common/api.ts';
import type { SideAnswers } from '../../common/formats/verdict.ts';
import type { SourceFacts, VerdictDigest } from '../../common/lot.ts';
import { PREFERENCE_WORDS, QUESTION_WORDS } from '../../common/review/explain.ts';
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
  const ours = await reading.each(ended, async ({ round }) => (await revealedVerdicts(lot, round)).verdicts);
  return [...theirs, ...ours.flat().map(digest)];
}

function digest(view: VerdictView): VerdictDigest {
  const { id, verdict, receipt, preferred, answers, caution, replies, marking } = view;
  const { name } = verdict.critic;
  return {
    file: verdictFile(id),
    round: receipt.round,
    critic: isByModel(view) ? `${name} (a model)` : name,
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
