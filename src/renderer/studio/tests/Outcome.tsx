import { CircleCheck, CircleDashed, CircleX, type LucideIcon, Minus } from 'lucide-react';
import type { ReactElement } from 'react';
import type { TestStatus } from '../../../common/formats/measurements.ts';
import type { ShownResult } from '../../../common/tests.ts';

export const OUTCOMES: Record<TestStatus, { Icon: LucideIcon; word: string; tone: string }> = {
  fail: { Icon: CircleX, word: 'Fails', tone: 'bad' },
  pass: { Icon: CircleCheck, word: 'Passes', tone: 'good' },
  not_run: { Icon: CircleDashed, word: 'Not run', tone: 'quiet' },
  not_applicable: { Icon: Minus, word: 'Does not apply', tone: 'quiet' },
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
