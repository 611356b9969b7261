import { type ReactElement, useState } from 'react';
import { Link } from 'wouter';
import type { EntrySummary, LotView } from '../../../common/lot.ts';
import { Status } from '../Status.tsx';
import { layOutLanes } from './lanes.ts';

const PAGE = 200;
const ROW = 52;
const LANE = 16;
const WIDEST = 128;

/** The ledger's entries, newest first, each joined to its parent. */
export function Graph({ lot, chosen }: { lot: LotView; chosen: EntrySummary }): ReactElement {
  const [count, setCount] = useState(PAGE);
  const entries = lot.ledger.slice(-count);
  const selected = lot.ledger.findLast(({ status }) => status === 'accepted');
  const nodes = layOutLanes(entries);
  const lanes = nodes.reduce((most, { lane }) => Math.max(most, lane + 1), 1);
  const step = Math.min(LANE, WIDEST / lanes);
  const place = (index: number): [number, number] => [
    LANE + (nodes[index]?.lane ?? 0) * step,
    (entries.length - index - 0.5) * ROW,
  ];
  const edge = (parent: number, child: number): string => {
    const [[x0, y0], [x1, y1]] = [place(parent), place(child)];
    return `M${x0} ${y0}Q${x1} ${y0} ${x1} ${y0 - ROW / 2}V${y1}`;
  };
  const width = 2 * LANE + (lanes - 1) * step;
  return (
    <div className="graph">
      <ol aria-label="Ledger entries">
        {entries.toReversed().map((entry) => (
          <li key={entry.id}>
            <Link
              href={`/lots/${lot.key}/history/${entry.id}`}
              className="entry"
              aria-current={entry === chosen}
              style={{ height: ROW, paddingLeft: width }}
            >
              <bdi>{entry.revision}</bdi>
              <span>
                <Status status={entry.status} />
                {entry === selected && <span className="tag">Selected</span>}
                {entry.take !== null && entry.take === lot.current && entry.status === 'accepted' && (
                  <span className="tag">Current</span>
                )}
                {entry.is_from_batch && <span className="tag">In the batch</span>}
              </span>
            </Link>
          </li>
        ))}
      </ol>
      <svg width={width} height={entries.length * ROW} aria-hidden>
        {nodes.map(
          ({ parent }, index) => parent !== null && <path key={entries[index]?.id} d={edge(parent, index)} />,
        )}
        {entries.map(({ id, status }, index) => (
          <circle key={id} className={status} cx={place(index)[0]} cy={place(index)[1]} r={5} />
        ))}
      </svg>
      {count < lot.ledger.length && (
        <button type="button" className="button plain" onClick={() => setCount(count + PAGE)}>
          Show earlier entries
        </button>
      )}
    </div>
  );
}
