import { TrendingDown, TrendingUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { describeValue, figure, type TestsView } from '../../../common/tests.ts';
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
  const compared = rows.filter(({ parent, value }) => parent && parent.value !== null && value !== null);
  const byChange = Object.groupBy(compared, ({ parent }) => parent?.change ?? 'same');
  return (
    <section className="changes" aria-label="Since the parent take">
      <h2 className="eyebrow">
        Since <bdi>{tests.parent}</bdi>
      </h2>
      {KINDS.map(({ change, word, Icon, tone }) =>
        byChange[change]?.map((row) => (
          <p key={row.id}>
            <span className={`status ${tone}`}>
              <Icon />
              {word}
            </span>
            <span>
              <Link href={changed({ test: row.id })}>{row.test.name}</Link>{' '}
              <span className="quiet figures">{describeChange(row)}</span>
            </span>
          </p>
        )),
      )}
      <p className="quiet">{describeRest(compared.length, byChange.same?.length ?? 0, tests)}</p>
    </section>
  );
}

function describeChange(row: Row): string {
  const turn =
    row.parent?.status === row.status ? '' : `, and now ${row.status === 'pass' ? 'passes' : 'fails'}`;
  return `from ${figure(row.parent?.value ?? 0)} to ${describeValue(row)}${turn}`;
}

function describeRest(compared: number, same: number, { measuring }: TestsView): string {
  if (compared === 0)
    return measuring ? 'Both takes are being measured.' : 'No test has measured both takes.';
  if (same === compared) return 'Nothing measured got better or worse.';
  return same > 0 ? `No change in ${counted(same, 'other test')}.` : '';
}
