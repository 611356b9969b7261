// Whether a verdict answers what its round asked, and nothing else. Pure, so it needs no server or clock.
import type { Question, Round } from '../../common/formats/round.ts';
import type { Side } from '../../common/formats/seal.ts';
import type { Verdict } from '../../common/formats/verdict.ts';
import { Refusal } from '../../common/refusal.ts';
import { isOptional, optionsOf } from '../../common/review/index.ts';

const SIDE_QUESTIONS = ['ready', 'event', 'identity'] as const;
export const NOTE_QUESTIONS = ['gap', 'repair', 'protect'] as const;

function asks({ questions }: Round, id: string): boolean {
  return questions.some((question) => question.id === id);
}

/** Those that a verdict's `sides` must have. */
function sidesAsked(round: Round): Side[] {
  if (!SIDE_QUESTIONS.some((id) => asks(round, id))) return [];
  return round.before ? ['A', 'B'] : ['A'];
}

export function requireAnswers(verdict: Verdict, round: Round): void {
  const fault = faultIn(verdict, round);
  if (fault)
    throw new Refusal(`The verdict must answer each question that was asked, and no other. ${fault}`);
}

function faultIn(verdict: Verdict, round: Round): string | undefined {
  const { preference, sides, answers = {}, replayed, interruptions } = verdict;
  const expect = (field: string, isGiven: boolean, isAsked: boolean): string | undefined =>
    isGiven === isAsked
      ? undefined
      : isAsked
        ? `It lacks ${field}.`
        : `This round does not ask for ${field}.`;
  const typed = round.questions.filter(({ type }) => type);
  return [
    expect('a preference', preference !== null, asks(round, 'preference')),
    ...(['A', 'B'] as const).flatMap((side) =>
      SIDE_QUESTIONS.map((id) =>
        expect(
          `sides.${side}.${id}`,
          sides[side]?.[id] !== undefined,
          sidesAsked(round).includes(side) && asks(round, id),
        ),
      ),
    ),
    ...NOTE_QUESTIONS.filter((id) => id in verdict).map((id) => expect(id, true, asks(round, id))),
    expect('"replayed"', replayed !== undefined, round.strip.viewing === 'once'),
    interruptions ? expect('"interruptions"', true, round.strip.viewing === 'once') : undefined,
    ...Object.keys(answers).map((id) =>
      expect(
        `answers.${id}`,
        true,
        typed.some((question) => question.id === id),
      ),
    ),
    ...typed.map((question) => faultInAnswer(question, answers[question.id])),
  ].find(Boolean);
}

function faultInAnswer(question: Question, given: string | Record<Side, string> = ''): string | undefined {
  const { id, text, each_side = false } = question;
  const options = optionsOf(question);
  const fits = (answer: string): boolean =>
    options?.includes(answer) ?? (isOptional(question) || answer.trim() !== '');
  const isSound =
    typeof given === 'string' ? !each_side && fits(given) : each_side && fits(given.A) && fits(given.B);
  if (isSound) return undefined;
  const wanted = options ? `one of ${JSON.stringify(options)}` : 'some words';
  return `For "${text}", answers.${id} needs ${wanted}${each_side ? ' under each of A and B' : ''}.`;
}
