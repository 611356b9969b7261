// What a round asks: its kind's questions, and any of its own.
import type { OwnQuestion } from '../../../common/formats/requests.ts';
import type { Question, RoundKind } from '../../../common/formats/round.ts';
import { Refusal } from '../../../common/refusal.ts';
import { type Companion, KINDS } from '../../../common/review/kinds.ts';
import { isBetweenSides } from '../../../common/review/questions.ts';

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
  const distinct = [...new Set(choices.filter(Boolean).map((each) => each.replace(/^[ab]$/, capitals)))];
  if (type !== 'choice') {
    if (distinct.length === 0) return question;
    throw new Refusal(`"${words}" has choices, but is not a choice. Change its type, or leave them out.`);
  }
  if (distinct.length >= 2 && distinct.length <= MAX_OPTIONS) return { ...question, options: distinct };
  throw new Refusal(`"${words}" needs from 2 to ${MAX_OPTIONS} different choices, with | between them.`);
}

function capitals(text: string): string {
  return text.toUpperCase();
}
