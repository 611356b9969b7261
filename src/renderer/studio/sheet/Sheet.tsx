import { Diamond, Minus, Plus, Trash2, Undo2 } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { type Drawing, rowsOf, timingOf } from '../../../common/drawings.ts';
import { counted } from '../../../common/words.ts';
import { Tool } from '../../player/controls/Tool.tsx';
import type { Shortcut } from '../../player/shortcuts.ts';
import { Meter } from '../../ui/Meter.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { withQuery } from '../location.ts';
import { type Desk, type Shown, seekOwnFrame, useOwnFrame } from '../lot/desk.ts';
import { useLotPart } from '../queries.ts';
import { save, useUnsaved } from '../saving.ts';
import { RetimeDialog } from './RetimeDialog.tsx';
import { SheetRows } from './SheetRows.tsx';
import './sheet.css';

const EVEN_HOLDS = { ones: 1, twos: 2, threes: 3 };

export const SHEET_SHORTCUTS: Shortcut[] = [
  {
    does: 'Up or down the sheet',
    keys: { '↑': ({ playback }) => playback.step(-1), '↓': ({ playback }) => playback.step(1) },
    repeats: true,
  },
];

/** The new take's exposure sheet. Its tools act on the drawing under the playhead. */
export function Sheet({ desk }: { desk: Desk }): ReactElement {
  const { lot, shown, pair } = desk;
  const take = pair.after;
  const found = useLotPart<Drawing[]>(lot.key, take === undefined ? null : withQuery('drawings', { take }));
  if (take === undefined || shown?.showing.draft) {
    return (
      <p className="side-scroll quiet">
        {desk.draft ? 'Keep the draft to see its sheet.' : 'Add a take to see its sheet.'}
      </p>
    );
  }
  if (found.data && shown?.showing.after === take)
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
  shown: Shown;
  take: string;
  original: Drawing[];
}

function TakeSheet({ desk, shown, take, original }: TakeSheetProps): ReactElement {
  const { lot, holds, controls } = desk;
  const { retiming } = holds;
  // While holds are being changed, the take as it was is in the other panel.
  const role = shown.showing.timing ? 'before' : 'after';
  const [exposure, clip] = [shown.strip.exposures[role], shown.strip.clips[role]];
  const drawings = retiming?.drawings ?? original;
  const rows = useMemo(() => rowsOf(drawings), [drawings]);
  const [isSaving, setSaving] = useState(false);
  const marked = useUnsaved(lot.key, 'keys').get(take) ?? lot.takes.find(({ name }) => name === take)?.sheet;
  const keys = marked?.keys ?? clip?.keys ?? [];
  // A drawing that new holds have moved stays chosen, and the playhead goes to it when their strip comes.
  const [awaited, setAwaited] = useState<number | null>(null);
  const playhead = useOwnFrame(desk, 'after', 'playhead');
  const at = Math.min(awaited ?? playhead, rows.length - 1);
  const drawing = rows[at]?.drawing ?? 0;
  const { start, length, hold } = drawings[drawing] as Drawing;
  const otherKeys = keys.filter((key) => key < start || key >= start + length);
  const isKey = otherKeys.length < keys.length;
  const seek = (row: number): void => seekOwnFrame(controls, shown, 'after', row);

  useEffect(() => {
    if (awaited === null || desk.isStale) return;
    seek(awaited);
    setAwaited(null);
  });

  const retime = (next: Drawing[]): void => {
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
