import { CircleCheck, CircleDashed, CircleX, Lightbulb } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'wouter';
import {
  describeFinding,
  describeMend,
  describeUncompared,
  findingsAmong,
  MOST_FINDINGS,
  mendIn,
  uncheckedAmong,
} from '../../../common/measure/index.ts';
import { followingLabel, whoIn } from '../../../common/subject.ts';
import { counted, listed } from '../../../common/words.ts';
import { changed, follow, lotApi, TaskState, useTask } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { useRunningJob } from '../page/index.ts';
import { Supply } from './Finding.tsx';
import { ResultCounts } from './Outcome.tsx';
import { seekTested } from './playhead.ts';
import type { ResultRow, TestsView } from './shortlist.ts';

interface SummaryProps {
  desk: Desk;
  tests: TestsView;
  rows: ResultRow[];
  chosen: ResultRow | undefined;
}

/** The few things to fix first, and what could not be looked at. */
export function Summary({ desk, tests, rows, chosen }: SummaryProps): ReactElement {
  const findings = findingsAmong(rows);
  const more = findings.length - MOST_FINDINGS;
  const unchecked = uncheckedAmong(rows);
  const uncompared = describeUncompared(rows);
  const isClear = findings.length + unchecked.length === 0;
  const isStale = rows.some(({ is_stale }) => is_stale);
  // Those that lack the same thing share a line, and its button.
  const gaps = Map.groupBy(unchecked, ({ result }) => result?.needs ?? result?.summary);
  return (
    <section className="summary" aria-label="Summary">
      <ul className="plain-list">
        {findings.slice(0, MOST_FINDINGS).map((row) => (
          <li key={row.id} data-is-chosen={row === chosen}>
            {row.status === 'fail' ? (
              <CircleX className="bad" aria-label="Fault" />
            ) : (
              <Lightbulb className="caution" aria-label="Advice" />
            )}
            <div>
              <Link
                href={changed({ test: row.id })}
                replace={row === chosen}
                aria-current={row === chosen || undefined}
                onClick={() => row.worst_frame !== null && seekTested(desk, row.worst_frame)}
                dir="auto"
              >
                {describeFinding(row, tests.first_number)}
              </Link>
              <ResultCounts result={row} />
              <MendButton desk={desk} take={tests.take} row={row} />
            </div>
          </li>
        ))}
        {isClear && isStale && (
          <li className="unchecked">
            <CircleDashed className="quiet" aria-hidden />
            <p>No fault was found, but something has changed since the take was measured.</p>
          </li>
        )}
        {isClear && !isStale && (
          <li>
            <CircleCheck className="good" aria-hidden />
            <p>The take keeps the footage's timing and pose, and its feet hold. No test finds a fault.</p>
          </li>
        )}
        {[...gaps].map(([reason, alike]) => {
          const result = alike[0]?.result;
          return (
            <li key={reason ?? ''} className="unchecked">
              <CircleDashed className="quiet" aria-hidden />
              <div>
                <p>Not checked: {listed(alike.map(({ what }) => what))}.</p>
                <Reason desk={desk} tests={tests} result={result} />
              </div>
            </li>
          );
        })}
        {uncompared && (
          <li className="unchecked">
            <CircleDashed className="quiet" aria-hidden />
            <p>{uncompared}</p>
          </li>
        )}
      </ul>
      {more > 0 && <p className="quiet">{counted(more, 'more is', 'more are')} under Details.</p>}
    </section>
  );
}

/** Why a test did not run, with the button that supplies what it lacks, unless that is already on its way. */
function Reason({
  desk,
  tests,
  result,
}: Pick<SummaryProps, 'desk' | 'tests'> & { result?: ResultRow }): ReactElement {
  const take = result?.needs === 'character' ? tests.take : undefined;
  const job = useRunningJob(desk.lot.key, followingLabel(take));
  if (job && (take || result?.needs === 'masks'))
    return (
      <p className="quiet">The {whoIn(take)} is being followed. The take is measured when that is done.</p>
    );
  if (!result || (result.is_stale && tests.measuring))
    return <p className="quiet">{tests.measuring ? 'The take is being measured.' : 'Not measured yet.'}</p>;
  return (
    <>
      <p className="quiet" dir="auto">
        {result.summary}
      </p>
      {result.needs && <Supply need={result.needs} desk={desk} tests={tests} />}
    </>
  );
}

function MendButton({
  desk: { lot },
  take,
  row,
}: {
  desk: Desk;
  take: string;
  row: ResultRow;
}): ReactElement | null {
  const { start, ...task } = useTask();
  const mend = mendIn(row);
  if (!mend || row.is_stale || lot.bag) return null;
  const json = {
    slides: [{ take, frames: mend.slide }],
    ...('trim' in mend && { source: { ...lot.alignment.source, trim: mend.trim } }),
  };
  const apply = (): void =>
    start('Lining it up', (work) => follow(lotApi.alignment.$post({ param: { lot: lot.key }, json }), work));
  return (
    <>
      <button type="button" className="button primary" onClick={apply}>
        {describeMend(mend)}
      </button>
      {'trim' in mend && lot.takes.length > 1 && <p className="quiet">The trim holds for every take.</p>}
      <TaskState task={task} />
    </>
  );
}
