import type { Question } from '../../common/formats/round.ts';

/** The wording is stored in each round, so changing it here never changes what a past critic was asked. */
export function questionsFor({
  before,
  source,
  design,
}: Record<'before' | 'source' | 'design', object | string | null>): Question[] {
  const questions: (Question | null)[] = [
    before ? { id: 'preference', text: 'Which is the better animation?' } : null,
    { id: 'ready', text: 'Is it ready?' },
    source ? { id: 'event', text: 'Does it show what happens in the source?' } : null,
    {
      id: 'identity',
      text: design ? 'Is it the same character as the doodle?' : 'Does it stay the same character?',
    },
    { id: 'gap', text: 'What is the one gap that matters most?' },
    { id: 'repair', text: 'What is the smallest repair?' },
    { id: 'protect', text: 'What must not be lost?' },
  ];
  return questions.filter((question) => question !== null);
}
