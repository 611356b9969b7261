// A verdict's `answers`, unblinded and in words. Pure.
import type { VerdictView } from '../../../common/api.ts';
import type { Question, Round } from '../../../common/formats/round.ts';
import type { Side } from '../../../common/formats/seal.ts';
import { isBetweenSides, optionLabel, optionsOf } from '../../../common/review/questions.ts';
import type { AnswerCount, Reply } from '../../../common/review/replies.ts';
import { counted } from '../../../common/words.ts';
import type { Sided } from '../closing/tally.ts';
import { otherSide } from '../sides.ts';

export function repliesOf(round: Round, { verdict, receipt }: Sided): Reply[] {
  const side = receipt.after_side;
  const replies = round.questions.flatMap((question): Reply[] => {
    const { id, text } = question;
    const given = verdict.answers?.[id] ?? '';
    const words = (answer: string): string => answerWords(round, question, answer, side);
    if (typeof given === 'string') return given.trim() ? [{ id, question: text, answer: words(given) }] : [];
    return [{ id, question: text, answer: words(given[side]), before: words(given[otherSide(side)]) }];
  });
  if (verdict.replayed === undefined) return replies;
  if (verdict.interruptions) {
    const answer = `Yes, ${counted(verdict.interruptions, 'time')}`;
    replies.push({ id: 'interruptions', question: 'Was their one viewing interrupted?', answer });
  }
  return [
    ...replies,
    { id: 'replayed', question: 'Did they then watch it again?', answer: verdict.replayed ? 'Yes' : 'No' },
  ];
}

export function countAnswers(round: Round, verdicts: VerdictView[]): AnswerCount[] {
  const replies = verdicts.filter(({ counted }) => counted).flatMap((view) => view.replies);
  return round.questions.flatMap((question) => {
    const given = replies.filter(({ id }) => id === question.id);
    const options = optionsOf(question)?.map((option) => {
      const answer = answerWords(round, question, option, 'A');
      const count = (take: 'answer' | 'before'): number =>
        given.filter((reply) => reply[take] === answer).length;
      return { answer, count: count('answer'), ...(question.each_side && { before: count('before') }) };
    });
    return options && given.length > 0 ? { id: question.id, question: question.text, options } : [];
  });
}

function answerWords({ before }: Round, question: Question, answer: string, afterSide: Side): string {
  const isSide = before && isBetweenSides(question) && (answer === 'A' || answer === 'B');
  if (!isSide) return optionLabel(question, answer);
  return answer === afterSide ? 'The new take' : 'The old take';
}
