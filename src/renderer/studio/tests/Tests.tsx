import { useQuery } from '@tanstack/react-query';
import { ArrowRight, TrendingDown, TrendingUp } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useRef } from 'react';
import { Link } from 'wouter';
import { figure, findingsAmong, isMeasured } from '../../../common/measure/index.ts';
import { counted } from '../../../common/words.ts';
import { FIT, type Track } from '../../player/index.ts';
import { Meter, Notice } from '../../ui/index.ts';
import { changed, LOOK_AGAIN_MS, lotApi, queryOf, useQueryParams } from '../client/index.ts';
import { type Desk, leaveFocus } from '../desk/index.ts';
import { TakeSelect } from '../forms/index.ts';
import type { Notebook } from '../notes/index.ts';
import { Screen } from '../screen/index.ts';
import { FindingPanel } from './Finding.tsx';
import { Measuring } from './Measuring.tsx';
import { Overlay } from './Overlay.tsx';
import { seekTested, testedRole } from './playhead.ts';
import { type ResultRow, rowsOf, shortlist, type TestsView } from './shortlist.ts';
import { TestList } from './TestList.tsx';
import { PlotKey, TimePlot } from './TimePlot.tsx';
import './tests.css';

interface TestsProps {
  desk: Desk;
  notes: Notebook;
}

const LOOK_AT_PROGRESS_MS = 400;

const KINDS = [
  { change: 'worse', word: 'Worse', Icon: TrendingDown, tone: 'bad' },
  { change: 'better', word: 'Better', Icon: TrendingUp, tone: 'good' },
] as const;

export function Tests({ desk, notes }: TestsProps): ReactElement {
  const take = desk.pair.after;
  if (take !== undefined) return <TakeTests desk={desk} notes={notes} take={take} />;
  return (
    <div className="empty">
      <h2>Nothing to measure yet</h2>
      <p className="quiet">Drop a movie, a GIF or a folder of frames here. A take is measured as it comes.</p>
    </div>
  );
}

/** The take's tests, and the chosen one's finding over and under the picture. */
function TakeTests({ desk, notes, take }: TestsProps & { take: string }): ReactElement {
  const { lot } = desk;
  // Asking has the server measure whatever is missing or stale.
  const { data: tests, error } = useQuery({
    ...queryOf(lotApi.tests, { param: { lot: lot.key }, query: { take } }),
    refetchInterval: ({ state }) => (state.data?.measuring ? LOOK_AT_PROGRESS_MS : LOOK_AGAIN_MS),
  });
  const linked = useQueryParams().get('test');
  const rows = rowsOf(tests?.results ?? []);
  const list = shortlist(rows);
  const row =
    rows.find(({ id }) => id === linked) ?? findingsAmong(rows)[0] ?? list.measured[0] ?? list.others[0];
  const role = testedRole(desk);
  useFinding(desk, row);

  // On a narrow screen the list is below the picture.
  const picture = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (linked) picture.current?.scrollIntoView({ block: 'nearest' });
  }, [linked]);

  const chooseTake = (after: string): void =>
    desk.choose({ after, before: lot.takes.find(({ name }) => name === after)?.parent ?? undefined });
  return (
    <div className="workbench tests">
      <div className="tests-head side">
        <TakeSelect
          label="Take"
          takes={lot.takes}
          value={take}
          onChange={({ target }) => chooseTake(target.value)}
        />
        {tests && <Changes tests={tests} rows={rows} />}
      </div>
      <div ref={picture} className="easel-side" data-passes={row?.status === 'pass'}>
        {tests && row && <FindingPanel desk={desk} tests={tests} row={row} />}
        <Screen
          desk={desk}
          notes={notes}
          undo={notes.undo}
          track={tests && row && trackOf(desk, tests, row)}
          marks={(panel) =>
            tests &&
            row?.overlay &&
            panel === role && <Overlay desk={desk} role={panel} layers={row.overlay} size={tests} />
          }
        />
      </div>
      <aside className="side" aria-label="Tests" onMouseDownCapture={leaveFocus}>
        <div className="side-scroll">
          {error && <Notice tone="bad">{error.message}</Notice>}
          {tests ? (
            <TestList desk={desk} tests={tests} rows={rows} list={list} chosen={row} />
          ) : (
            !error && <Meter label="Reading…" share={null} />
          )}
        </div>
        {tests && <Measuring desk={desk} tests={tests} />}
      </aside>
    </div>
  );
}

function trackOf(desk: Desk, tests: TestsView, { plot, parent, worst_frame }: ResultRow): Track | undefined {
  const role = testedRole(desk);
  const ownFrames = role && desk.shown?.strip.exposures[role]?.ownFrames;
  if (!plot?.points.length || !ownFrames) return undefined;
  const plots = { plot, parent: parent?.plot };
  return {
    caption: <PlotKey desk={desk} tests={tests} {...plots} />,
    picture: <TimePlot worst={worst_frame} ownFrames={ownFrames} {...plots} />,
  };
}

/** Shows the tested take alone, or over the footage that it is tested against, on the test's worst frame. */
function useFinding(desk: Desk, row: ResultRow | undefined): void {
  const { view } = desk.controls;
  const role = testedRole(desk);
  const mode = row?.test.group === 'footage' && desk.lot.has_footage ? 'overlay' : 'single';
  useEffect(() => {
    const before = view.state;
    view.set({ mode, role: role ?? 'after' });
    return () => view.set({ mode: before.mode, role: before.role });
  }, [view, mode, role]);

  const [id, worst] = [row?.id, row?.worst_frame ?? null];
  // A close look at one test's fault would hide the next one's.
  useEffect(() => (id ? () => view.set({ zoom: FIT }) : undefined), [view, id]);
  const seek = useEffectEvent((frame: number) => seekTested(desk, frame));
  useEffect(() => {
    if (id && role && worst !== null) seek(worst);
  }, [id, role, worst]);
}

/** What got worse and better since the take that this one revises. */
function Changes({ tests, rows }: { tests: TestsView; rows: ResultRow[] }): ReactElement | null {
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

function Change({ row: { id, test, status, value, parent } }: { row: ResultRow }): ReactElement {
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
