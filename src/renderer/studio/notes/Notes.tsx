import { Trash2, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { NoteView } from '../../../common/lot.ts';
import { Tool } from '../../player/controls/Tool.tsx';
import { Pens } from '../../player/ink/Pens.tsx';
import { Field } from '../../ui/Field.tsx';
import { changed, navigate } from '../location.ts';
import { type Desk, seekOwnFrame, takeIn, useOwnFrame } from '../lot/desk.ts';
import type { Notebook } from './useNotes.ts';
import './notes.css';

export function Notes({ desk, notes }: { desk: Desk; notes: Notebook }): ReactElement {
  const { lot, shown, controls } = desk;
  const order = (note: NoteView): number => -lot.takes.findIndex(({ name }) => name === note.take);
  const numberOf = ({ take, frame }: NoteView): number =>
    frame +
    (lot.takes.find(({ name }) => name === take)?.stored?.first_number ??
      shown?.strip.exposures.after?.firstNumber ??
      0);
  const goTo = ({ take, frame }: NoteView): void => {
    const role = shown && (['after', 'before'] as const).find((each) => takeIn(shown, each) === take);
    if (shown && role) seekOwnFrame(controls, shown, role, frame);
    else navigate(changed({ old: null, new: take, frame }), { replace: true });
  };
  return (
    <div className="side-scroll">
      {!lot.bag && (
        <section>
          <div className="actions">
            <Pens held={notes.pen} onPick={(pen) => notes.setPen(pen === notes.pen ? null : pen)} />
            <button
              type="button"
              className="button plain"
              disabled={!notes.undo}
              title="Ctrl+Z"
              onClick={notes.undo ?? undefined}
            >
              <Undo2 />
              Undo
            </button>
          </div>
          <Words desk={desk} notes={notes} numberOf={numberOf} />
        </section>
      )}
      {notes.all.length === 0 && (
        <p className="quiet">
          {lot.bag
            ? 'It has no notes.'
            : 'Press D and draw on a take, or type above. Notes are kept in the lot.'}
        </p>
      )}
      <ul className="plain-list" aria-label="Notes">
        {notes.all
          .toSorted((a, b) => order(a) - order(b) || a.frame - b.frame)
          .map((note) => (
            <li key={note.id} className="note-item">
              <button type="button" onClick={() => goTo(note)}>
                <span className="quiet figures">
                  <b>Frame {numberOf(note)}</b> of <bdi>{note.take}</bdi> · <bdi>{note.author}</bdi>
                </span>
                <span dir="auto">{note.text || 'A draw-over'}</span>
              </button>
              {!lot.bag && (
                <Tool
                  label="Delete the note"
                  icon={Trash2}
                  onClick={() => notes.change(note, { text: '', sketch: [] })}
                />
              )}
            </li>
          ))}
      </ul>
    </div>
  );
}

function Words({
  desk,
  notes,
  numberOf,
}: {
  desk: Desk;
  notes: Notebook;
  numberOf: (note: NoteView) => number;
}): ReactElement {
  const frame = useOwnFrame(desk, 'after');
  const take = desk.shown && takeIn(desk.shown, 'after');
  if (!take) return <p className="quiet">Notes go on takes. Keep or save this one first.</p>;
  const note = notes.ownOn(take, frame);
  return (
    <Field label={`Note on frame ${numberOf(note)} of ${take}`}>
      {(props) => (
        <textarea
          dir="auto"
          rows={3}
          maxLength={4000}
          value={note.text}
          onFocus={() => desk.controls.playback.change({ direction: 0 })}
          onChange={({ target }) => notes.change(note, { text: target.value })}
          {...props}
        />
      )}
    </Field>
  );
}
