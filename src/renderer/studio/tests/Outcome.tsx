import { CircleCheck, CircleDashed, CircleX, type LucideIcon, Minus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { TestStatus } from '../../../common/formats/measurements.ts';
import type { TakeView } from '../../../common/lot.ts';
import { RESULT_WORDS, type ShownResult, testName, uncheckedAmong } from '../../../common/measure/index.ts';
import { counted, listed } from '../../../common/words.ts';
import { withQuery } from '../client/index.ts';

export const OUTCOMES: Record<TestStatus, { Icon: LucideIcon; word: string; tone: string }> = {
  fail: { Icon: CircleX, word: RESULT_WORDS.fail, tone: 'bad' },
  pass: { Icon: CircleCheck, word: RESULT_WORDS.pass, tone: 'good' },
  not_run: { Icon: CircleDashed, word: RESULT_WORDS.not_run, tone: 'quiet' },
  not_applicable: { Icon: Minus, word: RESULT_WORDS.not_applicable, tone: 'quiet' },
};

/** `isUnsure` is for a test that looked, and has frames to show, but gives no verdict. */
export function Outcome({ status, isUnsure }: { status: TestStatus; isUnsure?: boolean }): ReactElement {
  const { Icon, word, tone } = OUTCOMES[status];
  return (
    <span className={`status ${tone}`}>
      <Icon />
      {isUnsure ? 'Cannot tell' : word}
    </span>
  );
}

export function ResultCounts({ result }: { result: ShownResult }): ReactElement {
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

/** How many tests a take fails, as a link to them. */
export function TestCount({ lotKey, take }: { lotKey: string; take: TakeView }): ReactElement {
  const [status, words] = tally(take);
  const { Icon, tone } = OUTCOMES[status];
  return (
    <Link
      href={testLink(lotKey, take.name)}
      className={`take-tests status ${tone}`}
      title={take.failing_tests?.map(testName).join('\n')}
    >
      <Icon />
      {words}
    </Link>
  );
}

function tally({ failing_tests, tests }: TakeView): [keyof typeof OUTCOMES, string] {
  if (failing_tests?.length) return ['fail', counted(failing_tests.length, 'test fails', 'tests fail')];
  if (tests.some(({ is_stale }) => is_stale)) return ['not_run', 'Needs measuring again'];
  const passes = tests.filter(({ status }) => status === 'pass').length;
  if (passes === 0) return ['not_run', 'Not measured yet'];
  const unchecked = uncheckedAmong(tests).map(({ what }) => what);
  if (unchecked.length > 0) return ['not_run', `Not checked: ${listed(unchecked)}`];
  return ['pass', `${counted(passes, 'test passes', 'tests pass')}, and none fails`];
}

export function testLink(lotKey: string, take?: string, test?: string): string {
  return withQuery(`/lots/${lotKey}/tests`, { new: take, test });
}
