import { CircleCheck, CircleDashed, CircleX, type LucideIcon, Minus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TestStatus } from '../../../common/formats/measurements.ts';
import { OUTCOME_WORDS, type ShownResult } from '../../../common/measure/tests.ts';

export const OUTCOMES: Record<TestStatus, { Icon: LucideIcon; word: string; tone: string }> = {
  fail: { Icon: CircleX, word: OUTCOME_WORDS.fail, tone: 'bad' },
  pass: { Icon: CircleCheck, word: OUTCOME_WORDS.pass, tone: 'good' },
  not_run: { Icon: CircleDashed, word: OUTCOME_WORDS.not_run, tone: 'quiet' },
  not_applicable: { Icon: Minus, word: OUTCOME_WORDS.not_applicable, tone: 'quiet' },
};

export function Outcome({ status }: { status: TestStatus }): ReactElement {
  const { Icon, word, tone } = OUTCOMES[status];
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {word}
    </span>
  );
}

export function Marks({ result }: { result: ShownResult }): ReactElement {
  return (
    <>
      {result.is_constraint && (
        <span className="tag" title="A take that fails this cannot be accepted">
          Hard constraint
        </span>
      )}
      {result.is_stale && (
        <span className="tag stale" title="Something that it was measured from has changed since">
          Stale
        </span>
      )}
    </>
  );
}
