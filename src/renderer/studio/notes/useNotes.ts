// The lot's notes as the animator edits them. A change shows at once, and is saved behind it, in order.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { PenColour } from '../../../common/formats/note.ts';
import type { LotPageView, NoteView } from '../../../common/lot.ts';
import { runTask } from '../server.ts';

export interface Notebook {
  all: NoteView[];
  /** The user's own note on a frame, which may still be blank. */
  ownOn: (take: string, frame: number) => NoteView;
  /** Typing has an undo of its own, and is left out of this one. */
  change: (note: NoteView, change: Partial<Pick<NoteView, 'text' | 'sketch'>>) => void;
  undo: (() => void) | null;
  /** Null unless the user is drawing. */
  pen: PenColour | null;
  setPen: (pen: PenColour | null) => void;
  error: string | null;
}

type Step = Pick<NoteView, 'id'> & Partial<NoteView>;

export function useNotes(lot: LotPageView): Notebook {
  const [edited, setEdited] = useState(new Map<string, NoteView>());
  const [steps, setSteps] = useState<Step[]>([]);
  const [pen, setPen] = useState<PenColour | null>(null);
  const [error, setError] = useState<string | null>(null);
  const saving = useRef(Promise.resolve());
  const unsaved = useRef(new Map<string, NoteView>());
  const known = new Map([...lot.notes.map((note) => [note.id, note] as const), ...edited]);

  const save = async (): Promise<void> => {
    for (const [id, note] of unsaved.current) {
      const { take, frame, text, sketch } = note;
      await runTask(`lots/${lot.key}/notes/${id}`, { take, frame, text, sketch }, {});
      if (unsaved.current.get(id) === note) unsaved.current.delete(id);
    }
    setError(null);
  };
  const put = (note: NoteView): void => {
    setEdited((all) => new Map(all).set(note.id, note));
    unsaved.current.set(note.id, note);
    saving.current = saving.current
      .then(save)
      .catch(({ message }: Error) => setError(`A note is not saved. ${message}`));
  };
  const last = steps.at(-1);
  const undo = (): void => {
    if (!last) return;
    put({ ...(known.get(last.id) as NoteView), ...last });
    setSteps(steps.slice(0, -1));
  };
  useUndoKey(undo);
  return {
    all: [...known.values()].filter(({ text, sketch }) => text.trim() !== '' || sketch.length > 0),
    ownOn: (take, frame) =>
      known
        .values()
        .find((note) => note.take === take && note.frame === frame && note.author === lot.user) ?? {
        format_version: 1,
        id: crypto.randomUUID(),
        take,
        frame,
        text: '',
        sketch: [],
        author: lot.user,
        changed_at: '',
      },
    change: (note, change) => {
      const { id, sketch, text } = note;
      if (change.sketch) setSteps([...steps, { id, sketch, ...(change.text !== undefined && { text }) }]);
      put({ ...note, ...change });
    },
    undo: last ? undo : null,
    pen,
    setPen,
    error,
  };
}

function useUndoKey(undo: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'z';
    if (isUndo && !(event.target as Element).matches(':read-write') && document.querySelector('.note-layer'))
      undo();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}
