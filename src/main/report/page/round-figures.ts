// What an ended round's verdicts come to.
import type { RoundResults } from '../../../common/api.ts';
import { describeChecks, describeInterval, describePreference } from '../../../common/review/panel.ts';
import { type AnswerCount, describeList } from '../../../common/review/replies.ts';
import { type Content, type Fact, facts, words } from './markup.ts';

export function roundFigures({ panel, marking, answer_counts }: RoundResults): Content {
  const { preference } = panel;
  return facts([
    ['How sure', preference && [describePreference(preference), describeInterval(preference)].join(' ')],
    ...describeChecks(panel),
    [
      'Right answers',
      words(
        describeList(marking?.expected ?? [])
          .map(([, names]) => names)
          .join('\n'),
      ),
    ],
    ...answer_counts.map(({ question, options }): Fact => [question, words(options.map(tally).join(', '))]),
  ]);
}

function tally({ answer, count, before }: AnswerCount['options'][number]): string {
  return `${answer}: ${count}${before === undefined ? '' : ` (${before} for the old take)`}`;
}
