// The lot's notes as the animator edits them. A change shows at once, and is saved behind it, in order.

import { useState } from 'react';
import type { PenColour } from '../../../common/formats/note.ts';
import type { LotPageView, NoteView } from '../../../common/lot.ts';
import { useSaver } from '../lot/useSaver.ts';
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
  const saver = useSaver<NoteView>((id, { take, frame, text, sketch }) =>
    runTask(`lots/${lot.key}/notes/${id}`, { take, frame, text, sketch }, {}),
  );
  const known = new Map([...lot.notes.map((note) => [note.id, note] as const), ...edited]);

  const put = (note: NoteView): void => {
    setEdited((all) => new Map(all).set(note.id, note));
    saver.put(note.id, note);
  };
  const last = steps.at(-1);
  const undo = (): void => {
    if (!last) return;
    put({ ...(known.get(last.id) as NoteView), ...last });
    setSteps(steps.slice(0, -1));
  };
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
    error: saver.error && `A note is not saved. ${saver.error}`,
  };
}
