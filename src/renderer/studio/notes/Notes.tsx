import { Pencil, Trash2, Undo2 } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useRef, useState, useSyncExternalStore } from 'react';
import type { LotPageView } from '../../../common/lot.ts';
import type { NoteView } from '../../../common/notes.ts';
import type { TakeRole } from '../../../common/strip.ts';
import { holdFrame, InkLines, Pens, Tool, usePen } from '../../player/index.ts';
import { Field, InputField } from '../../ui/index.ts';
import { api, changed, follow, navigate, TaskState, useTask } from '../client/index.ts';
import { type Desk, seekOwnFrame, takeIn, useOwnFrame } from '../desk/index.ts';
import { typedIn } from '../forms/index.ts';
import type { Notebook } from './useNotes.ts';
import './notes.css';

const ROLES = ['after', 'before'] as const;

interface NoteLayerProps {
  desk: Desk;
  notes: Notebook;
  role: TakeRole;
}

export function Notes({ desk, notes }: { desk: Desk; notes: Notebook }): ReactElement {
  const { lot, shown, controls } = desk;
  const order = (note: NoteView): number => -lot.takes.findIndex(({ name }) => name === note.take);
  const numberOf = ({ take, frame }: NoteView): number =>
    (frame ?? 0) +
    (lot.takes.find(({ name }) => name === take)?.stored?.first_number ??
      shown?.strip.exposures.after?.firstNumber ??
      0);
  const goTo = ({ take, frame }: NoteView): void => {
    const role = shown && ROLES.find((each) => takeIn(shown, each) === take);
    notes.takeUp(take);
    // The note may be on an in-between.
    controls.playback.change({ heldKeys: undefined });
    if (shown && role) seekOwnFrame(controls, shown, role, frame ?? 0);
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
          <Signature lot={lot} />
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
          .toSorted((a, b) => order(a) - order(b) || (a.frame ?? 0) - (b.frame ?? 0))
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
  const { shown, controls } = desk;
  const alone = useSyncExternalStore(controls.view.subscribe, () => {
    const { mode, role } = controls.view.state;
    return mode === 'single' || mode === 'overlay' ? role : null;
  });
  // A take that arrives while the user is typing does not get the rest of the sentence.
  const [typingOn, setTypingOn] = useState<string | null>(null);
  const panels = ROLES.flatMap((role) => {
    const take = shown && takeIn(shown, role);
    return take ? { role, take } : [];
  });
  const visible = panels.some(({ role }) => role === alone)
    ? panels.filter(({ role }) => role === alone)
    : panels;
  if (typingOn !== null && !panels.some(({ take }) => take === typingOn)) setTypingOn(null);
  const panel =
    panels.find(({ take }) => take === typingOn) ??
    visible.find(({ take }) => take === notes.inHand) ??
    visible.find(({ role }) => role === 'after' || role === alone);
  const frame = useOwnFrame(desk, panel?.role ?? 'after');
  if (desk.isStale && typingOn === null)
    return <p className="quiet">You can type once the take is on the screen.</p>;
  if (!panel) return <p className="quiet">Notes go on takes. Keep or save this one first.</p>;
  const note = notes.ownOn(panel.take, frame);
  const other = visible.find((each) => each !== panel);
  return (
    <>
      <Field label={`Note on frame ${numberOf(note)} of ${panel.take}`}>
        {(props) => (
          <textarea
            dir="auto"
            rows={3}
            maxLength={4000}
            value={note.text}
            onFocus={() => {
              holdFrame(controls);
              setTypingOn(panel.take);
            }}
            onBlur={() => setTypingOn(null)}
            onChange={({ target }) => notes.change(note, { text: target.value })}
            {...props}
          />
        )}
      </Field>
      {other && (
        <button type="button" className="button plain side-action" onClick={() => notes.takeUp(other.take)}>
          <span>
            Write on <bdi>{other.take}</bdi> instead
          </span>
        </button>
      )}
    </>
  );
}

/** Asks once who the user is. That is apart from a take's author, who may be anyone. */
function Signature({ lot }: { lot: LotPageView }): ReactElement {
  const [isChanging, setChanging] = useState(false);
  const task = useTask();
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const name = typedIn(event.currentTarget)('name') ?? '';
    task.start('Saving', async (work) => {
      await follow(api.user.$post({ json: { name } }), work);
      setChanging(false);
    });
  };
  if (lot.is_user_named && !isChanging) {
    return (
      <p className="quiet note-signature">
        <span>
          Your notes are signed <bdi>{lot.user}</bdi>.
        </span>
        <Tool label="Change your name" icon={Pencil} onClick={() => setChanging(true)} />
      </p>
    );
  }
  return (
    <form className="note-signature" onSubmit={submit}>
      <InputField label="Who are you?" name="name" defaultValue={lot.user} maxLength={200} required />
      <button type="submit" className="button">
        Sign my notes
      </button>
      {task.error && <TaskState task={task} />}
    </form>
  );
}

/** The lines drawn on the frame that a panel shows, and the surface to draw more on. */
export function NoteLayer({ desk, notes, role }: NoteLayerProps): ReactElement | null {
  const frame = useOwnFrame(desk, role);
  const layer = useRef<HTMLDivElement>(null);
  const take = desk.shown && takeIn(desk.shown, role);
  const { pen } = notes;
  const wet = usePen(
    layer,
    desk.controls,
    take && pen
      ? (points) => {
          const note = notes.ownOn(take, frame);
          notes.takeUp(take);
          notes.change(note, { sketch: [...note.sketch, { colour: pen, points }] });
        }
      : null,
  );
  if (!take) return null;
  const lines = notes.all.flatMap((note) => (note.take === take && note.frame === frame ? note.sketch : []));
  return (
    <div ref={layer} className="note-layer ink-layer" data-drawing={pen !== null}>
      <InkLines sketch={wet && pen ? [...lines, { colour: pen, points: wet }] : lines} />
    </div>
  );
}
