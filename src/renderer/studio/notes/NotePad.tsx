// Where a note is typed, given its range, and signed.

import { Eye, EyeOff, Pencil, Plus, Undo2 } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  type SubmitEvent,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import type { FrameSpan } from '../../../common/formats/placed-mark.ts';
import type { People } from '../../../common/lot.ts';
import { type NoteView, noteFrames } from '../../../common/notes.ts';
import { holdFrame, Pens, type Shortcut, Tool } from '../../player/index.ts';
import { Field, InputField } from '../../ui/index.ts';
import { api, follow, TaskState, useTask } from '../client/index.ts';
import { typedIn } from '../forms/index.ts';
import type { NotePlace } from './NoteInk.tsx';
import { isWritten, type Notebook } from './useNotes.ts';

interface NotePadProps extends NotePlace {
  /** The player's loop, in the take's own frames, and how to go to its start. */
  loop?: FrameSpan & { seek: () => void };
  onTyping?: (isTyping: boolean) => void;
  children?: ReactNode;
}

/** What is typed is saved as it is typed. */
export function NotePad({
  notes,
  take,
  frame,
  controls,
  loop,
  onTyping,
  children,
}: NotePadProps): ReactElement {
  const words = useRef<HTMLTextAreaElement>(null);
  const note = notes.ownOn(take, frame);
  const giveKeysBack = (event: KeyboardEvent<HTMLElement>): void => {
    const isDone = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    if (event.nativeEvent.isComposing || !(isDone || event.key === 'Escape')) return;
    if (isDone) notes.finish(note);
    event.currentTarget.blur();
  };
  return (
    <section className="note-pad">
      <PenTray notes={notes} />
      <Field label={`Note on ${noteFrames(note).toLowerCase()} of ${take}`}>
        {(props) => (
          <textarea
            ref={words}
            dir="auto"
            rows={2}
            maxLength={4000}
            placeholder="What should change?"
            value={note.text}
            onFocus={() => {
              holdFrame(controls);
              onTyping?.(true);
            }}
            onBlur={() => onTyping?.(false)}
            onKeyDown={giveKeysBack}
            onChange={({ target }) => notes.change(note, { text: target.value })}
            {...props}
          />
        )}
      </Field>
      {isWritten(note) && (
        <div className="actions">
          <LastFrame key={`${note.id} ${note.frame}`} notes={notes} note={note} />
          {loop && (loop.first !== note.frame || loop.last !== note.last_frame) && (
            <button
              type="button"
              className="button plain"
              onClick={() => {
                notes.change(note, { frame: loop.first, last_frame: loop.last });
                notes.choose(note);
                loop.seek();
              }}
            >
              Use the loop
            </button>
          )}
          {note.sketch.length === 0 && (
            <button
              type="button"
              className="button plain"
              title="Make it a note on the whole take"
              onClick={() => notes.change(note, { frame: null, last_frame: null })}
            >
              All frames
            </button>
          )}
          <Tool
            label="Start another note on this frame"
            icon={Plus}
            shortcut="Ctrl+Enter"
            onClick={() => {
              notes.finish(note);
              words.current?.focus();
            }}
          />
        </div>
      )}
      {children}
      <NoteSigner people={notes.lot} />
    </section>
  );
}

/** `openPad` brings the pad up, where it is not always there. */
export function typingShortcut(openPad?: () => void): Shortcut {
  const type = (): void => {
    if (openPad) flushSync(openPad);
    const words = document.querySelector<HTMLTextAreaElement>('.note-pad textarea');
    words?.focus();
    words?.setSelectionRange(words.value.length, words.value.length);
  };
  return { does: 'Type a note; Escape gives the keys back', keys: { E: type } };
}

function PenTray({ notes }: { notes: Notebook }): ReactElement {
  const isHidden = notes.overlay === 'none';
  return (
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
      <Tool
        label="Hide the lines on the picture"
        icon={isHidden ? EyeOff : Eye}
        pressed={isHidden}
        onClick={() => notes.setOverlay(isHidden ? 'lines' : 'none')}
      />
    </div>
  );
}

/** On the way to 24 the user types 2, so a number outside the take changes nothing. */
function LastFrame({ notes, note }: { notes: Notebook; note: NoteView }): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const { first_number, last_frame } = note;
  const frames = notes.lot.takes.find(({ name }) => name === note.take)?.stored?.frames;
  return (
    <label className="note-range">
      Until frame
      <input
        type="number"
        className="figures"
        required
        min={(note.frame ?? 0) + first_number}
        max={(frames ?? 100_000) - 1 + first_number}
        value={typed ?? (last_frame ?? 0) + first_number}
        onBlur={() => setTyped(null)}
        onChange={({ target }) => {
          setTyped(target.value);
          if (target.validity.valid) notes.change(note, { last_frame: target.valueAsNumber - first_number });
        }}
      />
    </label>
  );
}

/** Asks once who the user is. That is apart from a take's author, who may be anyone. */
export function NoteSigner({ people }: { people: People }): ReactElement {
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
  if (people.is_user_named && !isChanging) {
    return (
      <p className="quiet note-signature">
        <span>
          Your notes are signed <bdi>{people.user}</bdi>.
        </span>
        <Tool label="Change your name" icon={Pencil} onClick={() => setChanging(true)} />
      </p>
    );
  }
  return (
    <form className="note-signature" onSubmit={submit}>
      <InputField
        label="Who are you?"
        name="name"
        defaultValue={isChanging ? people.user : ''}
        maxLength={200}
        required
      />
      <button type="submit" className="button">
        Sign my notes
      </button>
      {task.error && <TaskState task={task} />}
    </form>
  );
}
