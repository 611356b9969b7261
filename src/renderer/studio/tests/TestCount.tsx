import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { TakeView } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/registry.ts';
import { counted } from '../../../common/words.ts';
import { testLink } from './link.ts';
import { OUTCOMES } from './Outcome.tsx';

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
  return ['pass', `${counted(passes, 'test passes', 'tests pass')}, and none fails`];
}
