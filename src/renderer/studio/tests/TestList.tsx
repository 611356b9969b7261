import { Download, ShieldQuestion } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Link } from 'wouter';
import type { Need } from '../../../common/formats/measurements.ts';
import {
  CASE_WORDS,
  type Counterfactual,
  type Counterfactuals,
  describeOutcome,
  surprisesIn,
  tellingGuards,
} from '../../../common/learn/index.ts';
import { describeBar, describeValue } from '../../../common/measure/index.ts';
import { counted } from '../../../common/words.ts';
import { Dialog, Notice } from '../../ui/index.ts';
import { changed, follow, lotApi, TaskState, useTask } from '../client/index.ts';
import type { Desk } from '../desk/index.ts';
import { Status } from '../page/index.ts';
import { Supply } from './Finding.tsx';
import { Outcome, ResultCounts } from './Outcome.tsx';
import { seekTested } from './playhead.ts';
import { Summary } from './Summary.tsx';
import type { ResultRow, Shortlist, TestsView } from './shortlist.ts';
import { Curves } from './TimePlot.tsx';
import './plot.css';

const NEEDS: Record<Need, string> = {
  points: 'marked points',
  keys: 'keys',
  footage: 'footage',
  masks: 'the subject',
  character: 'the character',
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
  rows: ResultRow[];
  list: Shortlist;
  chosen: ResultRow | undefined;
}

interface CheatsProps {
  lot: string;
  take: string;
}

export function TestList({ desk, tests, rows, list, chosen }: TestListProps): ReactElement {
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
      <Summary desk={desk} tests={tests} rows={rows} chosen={chosen} />
      <details className="test-details">
        <summary>Details</summary>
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
      </details>
    </>
  );
}

interface MeasuredProps {
  desk: Desk;
  row: ResultRow;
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
        <ResultCounts result={row} />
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
function Fold({ label, rows }: { label: string; rows: ResultRow[] }): ReactElement | null {
  if (rows.length === 0) return null;
  return (
    <details className="fold">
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

function TryCheats(props: CheatsProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <div>
      <button type="button" className="button plain" onClick={() => setOpen(true)}>
        <ShieldQuestion />
        Try some cheats
      </button>
      {isOpen && <CheatsDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** The take's counterfactuals, which are made as it opens. */
function CheatsDialog({ lot, take, onClose }: CheatsProps & { onClose: () => void }): ReactElement {
  const { start, ...task } = useTask();
  const [found, setFound] = useState<Counterfactuals>();
  useEffect(() => {
    start('Making the clips', async (work) =>
      setFound(await follow(lotApi.counterfactuals.$post({ param: { lot }, json: { take } }), work)),
    );
  }, [start, lot, take]);
  return (
    <Dialog title="Would a cheat get through?" onClose={onClose}>
      <div className="cheats">
        <p className="quiet">
          Each is made from "{take}", and goes through the guards and the ledger's rules as if a critic had
          approved it. Nothing is recorded.
        </p>
        <TaskState task={{ ...task, cancel: onClose }} />
        {found && (
          <>
            <Notice tone={surprisesIn(found).length > 0 ? 'caution' : 'info'}>
              {describeOutcome(found)}
            </Notice>
            <ul className="plain-list">
              {found.cases
                .toSorted((a, b) => Number(a.clip === null) - Number(b.clip === null))
                .map((each) => (
                  <Case key={each.name} take={take} found={each} />
                ))}
            </ul>
          </>
        )}
      </div>
    </Dialog>
  );
}

function Case({ take, found }: { take: string; found: Counterfactual }): ReactElement {
  const { name, status, clip } = found;
  return (
    <li>
      {clip && <video src={clip} aria-label={`The ${name} clip`} autoPlay controls loop muted playsInline />}
      <header>
        <h3>{name}</h3>
        <Status status={status} />
        {clip && (
          <a
            className="button plain icon"
            href={clip}
            download={`${take}.${name}.mp4`}
            aria-label={`Save ${name}`}
            title="Save"
          >
            <Download />
          </a>
        )}
      </header>
      <p>{CASE_WORDS[name]}</p>
      {tellingGuards(found).map(({ id, summary }) => (
        <p key={id} className="quiet">
          <b>{id}</b> {summary}
        </p>
      ))}
    </li>
  );
}
