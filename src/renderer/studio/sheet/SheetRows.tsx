import { useVirtualizer } from '@tanstack/react-virtual';
import { Diamond } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import type { Drawing, Row } from '../../../common/drawings.ts';

const ROW_HEIGHT = 24;

interface SheetRowsProps {
  rows: Row[];
  drawings: Drawing[];
  /** Frames of the take as it was. */
  keys: number[];
  at: number;
  firstNumber: number;
  onSeek: (row: number) => void;
}

/** A row for each frame, as on paper: a drawing's number where it starts, and a line down its hold. */
export function SheetRows({ rows, drawings, keys, at, firstNumber, onSeek }: SheetRowsProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    useFlushSync: false,
  });
  useEffect(() => list.scrollToIndex(at), [list, at]);
  const takeFocus = (row: HTMLElement | null): void => {
    if (scroller.current?.contains(document.activeElement)) row?.focus({ preventScroll: true });
  };
  return (
    <>
      <div className="sheet-head quiet" aria-hidden>
        <span>Frame</span>
        <span>Key</span>
        <span>Drawing</span>
      </div>
      <div ref={scroller} className="sheet-rows figures">
        <div style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const { drawing, top, frame } = rows[index] as Row;
            const { hold, length } = drawings[drawing] as Drawing;
            const isKey = keys.includes(frame) && rows[index - 1]?.frame !== frame;
            return (
              <button
                key={index}
                ref={index === at ? takeFocus : null}
                type="button"
                tabIndex={index === at ? 0 : -1}
                aria-current={index === at}
                data-starts={index === top}
                style={{ top: start, height: ROW_HEIGHT }}
                onClick={() => onSeek(index)}
              >
                <span className="quiet">{firstNumber + index}</span>
                <span>{isKey && <Diamond role="img" aria-label="Key" />}</span>
                <span className="sheet-cell">{index === top && drawing + 1}</span>
                <span className="quiet">{index === top && hold !== length && `${hold}, was ${length}`}</span>
              </button>
            );
          })}
        </div>
      </div>
    </>
  );
}
