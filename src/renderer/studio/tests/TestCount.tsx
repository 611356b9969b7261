import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { TakeView } from '../../../common/lot.ts';
import { testName } from '../../../common/measure/registry.ts';
import { counted } from '../../../common/words.ts';
import { testLink } from './link.ts';
import { OUTCOMES } from './Outcome.tsx';

/** How many tests a take fails, as a link to them. */
export function TestCount({ lotKey, take }: { lotKey: string; take: TakeView }): ReactElement {
  const failing = take.failing_tests;
  const [{ Icon, tone }, words] = !failing
    ? [OUTCOMES.not_run, 'Not measured yet']
    : failing.length === 0
      ? [OUTCOMES.pass, 'No test fails']
      : [OUTCOMES.fail, counted(failing.length, 'test fails', 'tests fail')];
  return (
    <Link
      href={testLink(lotKey, take.name)}
      className={`take-tests status ${tone}`}
      title={failing?.map(testName).join('\n')}
    >
      <Icon />
      {words}
    </Link>
  );
}
