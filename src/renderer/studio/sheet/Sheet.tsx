import { useQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Diamond, Minus, Plus, Trash2, Undo2 } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { type ExposureRow, exposureRows, type HeldDrawing, timingOf } from '../../../common/drawings.ts';
import { counted } from '../../../common/words.ts';
import { type Shortcut, Tool } from '../../player/index.ts';
import { Meter, Notice } from '../../ui/index.ts';
import { lotApi, queryOf, save, useUnsaved } from '../client/index.ts';
import { type Desk, type ShownTakes, seekOwnFrame, useOwnFrame } from '../desk/index.ts';
import { RetimeDialog } from './RetimeDialog.tsx';
import './sheet.css';

const EVEN_HOLDS = { ones: 1, twos: 2, threes: 3 };

export const SHEET_SHORTCUTS: Shortcut[] = [
  {
    does: ['Up the sheet', 'Down the sheet'],
    keys: { '↑': ({ playback }) => playback.step(-1), '↓': ({ playback }) => playback.step(1) },
    repeats: true,
  },
];

const ROW_HEIGHT = 24;

interface SheetRowsProps {
  rows: ExposureRow[];
  drawings: HeldDrawing[];
  /** Frames of the take as it was. */
  keys: number[];
  at: number;
  firstNumber: number;
  onSeek: (row: number) => void;
}

/** The new take's exposure sheet. Its tools act on the drawing under the playhead. */
export function SheetPanel({ desk }: { desk: Desk }): ReactElement {
  const { lot, shown, pair } = desk;
  const take = pair.after;
  const found = useQuery({
    ...queryOf(lotApi.drawings, { param: { lot: lot.key }, query: { take: take ?? '' } }),
    enabled: take !== undefined,
  });
  if (take === undefined || shown?.choice.draft) {
    return (
      <p className="side-scroll quiet">
        {desk.draft ? 'Keep the draft to see its sheet.' : 'Add a take to see its sheet.'}
      </p>
    );
  }
  if (found.data && shown?.choice.after === take)
    return <TakeSheet key={take} desk={desk} shown={shown} take={take} original={found.data} />;
  return (
    <div className="side-scroll">
      {found.error && <Notice tone="bad">{found.error.message}</Notice>}
      {found.isPending && <Meter label="Finding the drawings…" share={null} />}
    </div>
  );
}

interface TakeSheetProps {
  desk: Desk;
  shown: ShownTakes;
  take: string;
  original: HeldDrawing[];
}

function TakeSheet({ desk, shown, take, original }: TakeSheetProps): ReactElement {
  const { lot, holds, controls } = desk;
  const { retiming } = holds;
  // While holds are being changed, the take as it was is in the other panel.
  const role = shown.choice.timing ? 'before' : 'after';
  const [exposure, clip] = [shown.strip.exposures[role], shown.strip.clips[role]];
  const drawings = retiming?.drawings ?? original;
  const rows = useMemo(() => exposureRows(drawings), [drawings]);
  const [isSaving, setSaving] = useState(false);
  const marked = useUnsaved(lot.key, 'keys').get(take) ?? lot.takes.find(({ name }) => name === take)?.sheet;
  const keys = marked?.keys ?? clip?.keys ?? [];
  // A drawing that new holds have moved stays chosen, and the playhead goes to it when their strip comes.
  const [awaited, setAwaited] = useState<number | null>(null);
  const playhead = useOwnFrame(desk, 'after', 'playhead');
  const at = Math.min(awaited ?? playhead, rows.length - 1);
  const drawing = rows[at]?.drawing ?? 0;
  const { start, length, hold } = drawings[drawing] as HeldDrawing;
  const otherKeys = keys.filter((key) => key < start || key >= start + length);
  const isKey = otherKeys.length < keys.length;
  const seek = (row: number): void => seekOwnFrame(controls, shown, 'after', row);

  useEffect(() => {
    if (awaited === null || desk.isStale) return;
    seek(awaited);
    setAwaited(null);
  });

  const retime = (next: HeldDrawing[]): void => {
    if (next.every((each, index) => each.hold === drawings[index]?.hold)) return;
    if (controls.playback.state.direction === 0) setAwaited(timingOf(next.slice(0, drawing)).length);
    holds.change(next.every((each) => each.hold === each.length) ? null : next);
  };
  const setHold = (frames: number): void =>
    retime(drawings.map((each, index) => (index === drawing ? { ...each, hold: frames } : each)));
  const toggleKey = (): void => {
    // On the drawing's first frame, which no shorter hold can cut off.
    const next = isKey ? otherKeys : [...keys, start];
    save({ lot: lot.key, kind: 'keys', id: take, request: { take, keys: next, base: keys } });
  };
  return (
    <section className="sheet" aria-label="Exposure sheet">
      <p className="quiet figures">
        <bdi>{take}</bdi>: {counted(drawings.filter((each) => each.hold > 0).length, 'drawing')} in{' '}
        {counted(rows.length, 'frame')}
      </p>
      {!lot.bag && (
        <>
          <div className="sheet-tools">
            <Tool label="Key" icon={Diamond} worded pressed={isKey} onClick={toggleKey} />
            <Tool label="Hold it a frame less" icon={Minus} onClick={() => hold > 1 && setHold(hold - 1)} />
            <output className="figures">Hold {hold}</output>
            <Tool label="Hold it a frame more" icon={Plus} onClick={() => setHold(hold + 1)} />
            <Tool label="Drop this drawing" icon={Trash2} onClick={() => hold < rows.length && setHold(0)} />
          </div>
          <div className="sheet-tools">
            <span className="quiet">Put all on</span>
            {Object.entries(EVEN_HOLDS).map(([name, frames]) => (
              <button
                key={frames}
                type="button"
                className="button plain"
                onClick={() => retime(drawings.map((each) => ({ ...each, hold: each.hold && frames })))}
              >
                {name}
              </button>
            ))}
          </div>
        </>
      )}
      <SheetRows
        rows={rows}
        drawings={drawings}
        keys={keys}
        at={at}
        firstNumber={exposure?.firstNumber ?? 0}
        onSeek={desk.isStale ? setAwaited : seek}
      />
      {(retiming || holds.undo) && (
        <div className="actions">
          <button
            type="button"
            className="button primary"
            disabled={!retiming}
            onClick={() => setSaving(true)}
          >
            Save as a take
          </button>
          <button
            type="button"
            className="button plain"
            title="Ctrl+Z"
            disabled={!holds.undo}
            onClick={holds.undo ?? undefined}
          >
            <Undo2 />
            Undo
          </button>
          <button
            type="button"
            className="button plain"
            disabled={!retiming}
            onClick={() => holds.change(null)}
          >
            Reset
          </button>
        </div>
      )}
      {isSaving && retiming && (
        <RetimeDialog desk={desk} retiming={retiming} onClose={() => setSaving(false)} />
      )}
    </section>
  );
}

/** A row for each frame, as on paper: a drawing's number where it starts, and a line down its hold. */
function SheetRows({ rows, drawings, keys, at, firstNumber, onSeek }: SheetRowsProps): ReactElement {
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
            const { drawing, top, frame } = rows[index] as ExposureRow;
            const { hold, length } = drawings[drawing] as HeldDrawing;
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
