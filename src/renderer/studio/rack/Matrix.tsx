import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, memo, type ReactElement, useMemo, useRef } from 'react';
import { Link } from 'wouter';
import type { RackLot } from '../../../common/lot.ts';
import { TEST_GROUPS, TESTS, type TestEntry } from '../../../common/measure/registry.ts';
import { isMeasured } from '../../../common/measure/tests.ts';
import { counted } from '../../../common/words.ts';
import { changed, useQueryParams } from '../location.ts';
import type { Group } from './arrange.ts';
import { MatrixRow } from './MatrixRow.tsx';
import { MeasureAll } from './MeasureAll.tsx';
import { usePlace } from './usePlace.ts';
import './matrix.css';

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
  usePlace(() => scroller.current, near.length > 0);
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
