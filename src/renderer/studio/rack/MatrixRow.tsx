import { memo, type ReactElement } from 'react';
import { Link } from 'wouter';
import type { RackLot } from '../../../common/lot.ts';
import type { TestEntry } from '../../../common/measure/registry.ts';
import { describeValue, figure, type TestRow } from '../../../common/measure/tests.ts';
import { testLink } from '../tests/link.ts';
import { OUTCOMES } from '../tests/Outcome.tsx';

interface MatrixRowProps {
  lot: RackLot;
  tests: readonly TestEntry[];
  /** Its place in the whole table, from 1. */
  number: number;
  height: number;
}

export const MatrixRow = memo(function MatrixRow({
  lot,
  tests,
  number,
  height,
}: MatrixRowProps): ReactElement {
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
