import { useVirtualizer } from '@tanstack/react-virtual';
import { Ruler } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, type ReactNode, useMemo, useRef } from 'react';
import { Link } from 'wouter';
import type { RackLot } from '../../../common/lot.ts';
import {
  describeValue,
  figure,
  isMeasured,
  TEST_GROUPS,
  TESTS,
  type TestEntry,
  type TestRow,
} from '../../../common/measure/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import { api, changed, follow, TaskState, useQueryParams, useTask } from '../client/index.ts';
import { OUTCOMES, Outcome, testLink } from '../tests/index.ts';
import { type Group, useScrollPosition } from './arrange.ts';
import './matrix.css';

interface MatrixRowProps {
  lot: RackLot;
  tests: readonly TestEntry[];
  /** Its place in the whole table, from 1. */
  number: number;
  height: number;
}

const MatrixRow = memo(function MatrixRow({ lot, tests, number, height }: MatrixRowProps): ReactElement {
  const take = lot.tests?.take ?? lot.takes.at(-1);
  const cells = lot.tests?.cells ?? [];
  return (
    <tr aria-rowindex={number} style={{ height }}>
      <th scope="row" className="matrix-lot">
        <Link href={testLink(lot.key, take)} title={lot.title}>
          <bdi>{lot.title}</bdi>
          <bdi className="quiet">{take}</bdi>
        </Link>
      </th>
      {cells.length === 0 ? (
        <td colSpan={Math.max(1, tests.length)} className="matrix-none quiet">
          <Link href={testLink(lot.key, take)} tabIndex={-1}>
            {take === undefined ? 'No take yet' : 'Not measured yet'}
          </Link>
        </td>
      ) : (
        tests.map((test) => (
          <Cell
            key={test.id}
            test={test}
            cell={cells.find(({ id }) => id === test.id)}
            href={testLink(lot.key, take, test.id)}
          />
        ))
      )}
    </tr>
  );
});

interface CellProps {
  test: TestEntry;
  cell: TestRow['cells'][number] | undefined;
  href: string;
}

const ROW_HEIGHT = 44;

/** Each lot's newest take against the tests. Only the rows near the window are on the page. */
export const Matrix = memo(function Matrix({ groups }: { groups: Group[] }): ReactElement {
  const lots = useMemo(() => groups.map(({ lot }) => lot), [groups]);
  const isWhole = useQueryParams().has('all');
  const telling = useMemo(() => tellingTests(lots), [lots]);
  const tests = isWhole ? TESTS : telling;
  const folded = TESTS.length - telling.length;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: lots.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    useFlushSync: false,
  });
  const near = rows.getVirtualItems();
  useScrollPosition(() => scroller.current, near.length > 0);
  return (
    <>
      <MeasureAll unmeasured={lots.filter(needsMeasuring).length}>
        {folded > 0 && (
          <Link href={changed({ all: isWhole ? null : 1 })} replace>
            {isWhole ? 'Hide' : 'Show'} {counted(folded, 'test')} that measured none of these lots
          </Link>
        )}
      </MeasureAll>
      <div ref={scroller} className="matrix">
        <table aria-label="Lots against tests" aria-rowcount={lots.length + 2} onKeyDown={moveFocus}>
          <Heads tests={tests} />
          <tbody>
            <tr style={{ height: near[0]?.start ?? 0 }} />
            {near.map(({ index }) => {
              const lot = lots[index] as RackLot;
              return (
                <MatrixRow key={lot.key} lot={lot} tests={tests} number={index + 3} height={ROW_HEIGHT} />
              );
            })}
            <tr style={{ height: rows.getTotalSize() - (near.at(-1)?.end ?? 0) }} />
          </tbody>
        </table>
      </div>
    </>
  );
});

function Heads({ tests }: { tests: readonly TestEntry[] }): ReactElement {
  return (
    <thead>
      <tr>
        <th scope="col" rowSpan={2} className="matrix-lot eyebrow">
          Lot and newest take
        </th>
        {[...Map.groupBy(tests, ({ group }) => group)].map(([group, { length }]) => (
          <th key={group} scope="colgroup" colSpan={length} className="eyebrow">
            {TEST_GROUPS[group]}
          </th>
        ))}
      </tr>
      <tr>
        {tests.map(({ id, name, about, unit }) => (
          <th key={id} scope="col" title={`${id}. ${about}`}>
            {name}
            <small className="quiet">{unit}</small>
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** Those that measured something in at least one lot. */
function tellingTests(lots: RackLot[]): TestEntry[] {
  const cells = lots.flatMap((lot) => lot.tests?.cells ?? []);
  const ids = new Set(cells.filter(isMeasured).map(({ id }) => id));
  return TESTS.filter(({ id }) => ids.has(id));
}

function needsMeasuring({ takes, tests }: RackLot): boolean {
  return takes.length > 0 && (!tests?.cells.length || tests.cells.some((cell) => cell.is_stale));
}

/** Tab stops once in a row, and the arrows go from cell to cell. */
function moveFocus(event: KeyboardEvent): void {
  const cell = (event.target as Element).closest<HTMLTableCellElement>('td, th');
  const inRow = (row: Element | null | undefined): Element | undefined =>
    cell ? row?.children[Math.min(cell.cellIndex, row.children.length - 1)] : undefined;
  const next = {
    ArrowLeft: cell?.previousElementSibling,
    ArrowRight: cell?.nextElementSibling,
    ArrowUp: inRow(cell?.parentElement?.previousElementSibling),
    ArrowDown: inRow(cell?.parentElement?.nextElementSibling),
  }[event.key]?.querySelector('a');
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function Cell({ test, cell, href }: CellProps): ReactElement {
  const { status = 'not_run', value = null, is_stale = false } = cell ?? {};
  const { Icon, word, tone } = OUTCOMES[status];
  const facts = [word, cell && describeValue(cell), is_stale && 'stale'].filter(Boolean);
  const label = `${test.name}: ${facts.join(', ')}`;
  return (
    <td data-status={status} data-is-stale={is_stale}>
      <Link href={href} className={`status figures ${tone}`} tabIndex={-1} aria-label={label} title={label}>
        <Icon />
        {value !== null && <span>{is_stale ? 'stale' : figure(value)}</span>}
      </Link>
    </td>
  );
}

/** The line above the matrix: what fills it, and what its marks mean. */
function MeasureAll({ unmeasured, children }: { unmeasured: number; children: ReactNode }): ReactElement {
  const task = useTask();
  const measure = (): void =>
    task.start('Measuring', async (work) => {
      const { problems } = await follow(api.tests.$post(), work);
      if (problems.length > 0)
        throw new Refusal(`${counted(problems.length, 'lot')} could not be measured. ${problems[0]}`);
    });
  return (
    <div className="matrix-bar">
      {!task.progress && (
        <>
          <button type="button" className={unmeasured > 0 ? 'button primary' : 'button'} onClick={measure}>
            <Ruler />
            Measure all
          </button>
          {unmeasured > 0 && <p>{counted(unmeasured, 'lot is', 'lots are')} unmeasured or stale.</p>}
        </>
      )}
      <TaskState task={task} />
      <p className="matrix-key">
        {(Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]).map((status) => (
          <Outcome key={status} status={status} />
        ))}
      </p>
      {children}
    </div>
  );
}
