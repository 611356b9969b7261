import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { Need } from '../../../common/formats/measurements.ts';
import { describeBar, describeValue, type TestsView } from '../../../common/measure/tests.ts';
import { counted } from '../../../common/words.ts';
import { changed } from '../location.ts';
import type { Desk } from '../lot/desk.ts';
import { TryCheats } from './Cheats.tsx';
import { Curves } from './Curves.tsx';
import { Marks, Outcome } from './Outcome.tsx';
import { seekTested } from './playhead.ts';
import { Supply } from './Supply.tsx';
import type { Row, Shortlist } from './shortlist.ts';

const NEEDS: Record<Need, string> = {
  points: 'marked points',
  keys: 'keys',
  footage: 'footage',
  masks: 'masks',
  category: 'a category',
  doodle: "the lot's doodle",
  references: 'real doodles',
  model: 'a classifier',
  browser: 'a browser',
  source_record: "the source's record",
  round: 'a blind round',
};

interface TestListProps {
  desk: Desk;
  tests: TestsView;
  list: Shortlist;
  chosen: Row | undefined;
}

export function TestList({ desk, tests, list, chosen }: TestListProps): ReactElement {
  const { measured, guards, records, waits, others, inapplicable } = list;
  if (tests.results.length === 0) {
    return (
      <p className="quiet">
        {tests.measuring
          ? 'The results will appear here.'
          : 'No results yet. Press Measure again to get them.'}
      </p>
    );
  }
  return (
    <>
      <section>
        {measured.length > 0 && (
          <ul className="plain-list test-list" aria-label="Measured">
            {measured.map((row) => (
              <li key={row.id}>
                <Measured row={row} frames={tests.frames} isChosen={row === chosen} desk={desk} />
              </li>
            ))}
          </ul>
        )}
        <Fold label={`${counted(guards.length, 'guard')} against cheating passed`} rows={guards} />
        <Fold label={`${counted(records.length, 'check')} of the records passed`} rows={records} />
      </section>
      {waits.length + others.length + inapplicable.length > 0 && (
        <section className="waits" aria-label="Not measured">
          <h2 className="eyebrow">Not measured</h2>
          {waits.map(([need, rows]) => (
            <div key={need} className="wait">
              <Fold
                label={`${counted(rows.length, 'test needs', 'tests need')} ${NEEDS[need]}`}
                // They are all that a take with no footage or doodle can be told of its motion.
                isOpen={need === 'points'}
                rows={rows}
              />
              <Supply need={need} desk={desk} tests={tests} />
            </div>
          ))}
          <Fold
            label={counted(others.length, 'other test is not run', 'other tests are not run')}
            rows={others}
          />
          <Fold
            label={counted(inapplicable.length, 'test does not apply', 'tests do not apply')}
            rows={inapplicable}
          />
        </section>
      )}
      {desk.lot.has_footage && tests.frames > 1 && <TryCheats lot={desk.lot.key} take={tests.take} />}
    </>
  );
}

interface MeasuredProps {
  desk: Desk;
  row: Row;
  frames: number;
  isChosen: boolean;
}

function Measured({ desk, row, frames, isChosen }: MeasuredProps): ReactElement {
  return (
    <Link
      href={changed({ test: row.id })}
      className="test-row"
      replace={isChosen}
      onClick={() => row.worst_frame !== null && seekTested(desk, row.worst_frame)}
      aria-current={isChosen || undefined}
    >
      <span className="test-name">
        <b>{row.test.name}</b>
        <Marks result={row} />
      </span>
      <span className="test-figures figures">
        <Outcome status={row.status} />
        <span>{describeValue(row)}</span>
        <span className="quiet">{describeBar(row)}</span>
      </span>
      {row.plot && row.plot.points.length > 1 && (
        <Curves plot={row.plot} frames={frames} width={64} height={30} />
      )}
    </Link>
  );
}

/** One line, which opens to show its tests with the reason that they share. */
function Fold({
  label,
  rows,
  isOpen,
}: {
  label: string;
  rows: Row[];
  isOpen?: boolean;
}): ReactElement | null {
  if (rows.length === 0) return null;
  return (
    <details className="fold" open={isOpen}>
      <summary>{label}</summary>
      <dl>
        {[...Map.groupBy(rows, ({ summary }) => summary)].map(([summary, alike]) => (
          <div key={summary}>
            {alike.map(({ id, test }) => (
              <dt key={id}>
                <Link href={changed({ test: id })}>{test.name}</Link>
              </dt>
            ))}
            <dd dir="auto">{summary}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
