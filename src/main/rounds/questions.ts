// What a round asks, and the answers unblinded and in words.
import type { OwnQuestion } from '../../common/formats/requests.ts';
import type { Question, Round, RoundKind } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import { Refusal } from '../../common/refusal.ts';
import {
  type AnswerCount,
  type Companion,
  isBetweenSides,
  KINDS,
  optionLabel,
  optionsOf,
  type Reply,
  type VerdictView,
} from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import { otherSide } from './records.ts';
import type { Sided } from './tally.ts';

const MAX_OWN_QUESTIONS = 20;
const MAX_OPTIONS = 12;
const MAX_LENGTH = 300;

export function questionsFor(
  kind: RoundKind,
  shown: Record<Companion, unknown>,
  own: OwnQuestion[] = [],
): Question[] {
  if (own.length > MAX_OWN_QUESTIONS) {
    throw new Refusal(`A round adds ${MAX_OWN_QUESTIONS} questions at most, not ${own.length}.`);
  }
  const added = own.map(tidied).map(
    // A critic cannot know which take is new, so they answer for both.
    (question): Question =>
      shown.before && question.type !== 'text' && !isBetweenSides(question)
        ? { ...question, each_side: true }
        : question,
  );
  return [...KINDS[kind].questions(shown).filter((question) => question !== null), ...added];
}

function tidied({ text, type = 'text', options = [] }: OwnQuestion, index: number): Question {
  const [words = '', ...choices] = [text, ...options].map((each) => each.trim().replace(/\s+/g, ' '));
  if (words === '') throw new Refusal(`Question ${index + 1} is blank. Type it, or leave it out.`);
  if ([words, ...choices].some((each) => each.length > MAX_LENGTH)) {
    throw new Refusal(`Question ${index + 1} is too long. It and each choice have ${MAX_LENGTH} characters.`);
  }
  const question: Question = { id: `q${index + 1}`, type, text: words };
  const distinct = [
    ...new Set(choices.filter(Boolean).map((each) => each.replace(/^[ab]$/, (side) => side.toUpperCase()))),
  ];
  if (type !== 'choice') {
    if (distinct.length === 0) return question;
    throw new Refusal(`"${words}" has choices, but is not a choice. Change its type, or leave them out.`);
  }
  if (distinct.length >= 2 && distinct.length <= MAX_OPTIONS) return { ...question, options: distinct };
  throw new Refusal(`"${words}" needs from 2 to ${MAX_OPTIONS} different choices, with | between them.`);
}

/** A verdict's `answers`, unblinded and in words. Pure. */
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
