import { ArrowRight, TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { figure, isMeasured, type TestsView } from '../../../common/measure/tests.ts';
import { counted } from '../../../common/words.ts';
import { changed } from '../location.ts';
import type { Row } from './shortlist.ts';

const KINDS = [
  { change: 'worse', word: 'Worse', Icon: TrendingDown, tone: 'bad' },
  { change: 'better', word: 'Better', Icon: TrendingUp, tone: 'good' },
] as const;

/** What got worse and better since the take that this one revises. */
export function Changes({ tests, rows }: { tests: TestsView; rows: Row[] }): ReactElement | null {
  if (tests.parent === null) return null;
  const compared = rows.filter((row) => row.parent && isMeasured(row.parent) && isMeasured(row));
  const byChange = Object.groupBy(compared, ({ parent }) => parent?.change ?? 'same');
  return (
    <section className="changes" aria-label="Since the parent take">
      {KINDS.filter(({ change }) => byChange[change]).map(({ change, word, Icon, tone }) => (
        <div key={change}>
          <h2 className={`status ${tone}`}>
            <Icon />
            <span>
              {word} than <bdi>{tests.parent}</bdi>
            </span>
          </h2>
          {byChange[change]?.map((row) => (
            <Change key={row.id} row={row} />
          ))}
        </div>
      ))}
      <p className="quiet">{describeRest(compared.length, byChange.same?.length ?? 0, tests)}</p>
    </section>
  );
}

function Change({ row: { id, test, status, value, parent } }: { row: Row }): ReactElement {
  return (
    <Link href={changed({ test: id })}>
      <span>
        {test.name}
        {parent?.status !== status && <b>: now {status === 'pass' ? 'passes' : 'fails'}</b>}
      </span>{' '}
      <span className="quiet figures">
        {figure(parent?.value ?? 0)} <ArrowRight aria-label="to" /> {figure(value ?? 0)}
      </span>
    </Link>
  );
}

function describeRest(compared: number, same: number, { parent, measuring }: TestsView): string {
  if (compared === 0) {
    return measuring
      ? `Comparing it with "${parent}"…`
      : `No test has measured this and "${parent}" in the same way.`;
  }
  if (same === compared) return `Nothing measured is better or worse than in "${parent}".`;
  return same > 0 ? `No change in ${counted(same, 'other test')}.` : '';
}
