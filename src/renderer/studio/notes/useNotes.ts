// The lot's notes as the animator edits them.

import { useState } from 'react';
import type { PenColour } from '../../../common/formats/note.ts';
import type { LotPageView } from '../../../common/lot.ts';
import { mergeNote, type NoteContent } from '../../../common/merge.ts';
import type { NoteView } from '../../../common/notes.ts';
import { save, useUnsaved } from '../client/index.ts';

export interface Notebook {
  all: NoteView[];
  /** The user's own note on a frame, which may still be blank. */
  ownOn: (take: string, frame: number) => NoteView;
  /** Typing has an undo of its own, and is left out of this one. */
  change: (note: NoteView, change: Partial<NoteContent>) => void;
  undo: (() => void) | null;
  /** Null unless the user is drawing. */
  pen: PenColour | null;
  setPen: (pen: PenColour | null) => void;
  /** The take last drawn on, typed on or gone to. Putting up another new take forgets it. */
  inHand: string | undefined;
  takeUp: (take: string) => void;
}

export function useNotes(lot: LotPageView, newTake: string | undefined): Notebook {
  const [steps, setSteps] = useState<{ before: NoteView; after: NoteView }[]>([]);
  const unsaved = useUnsaved(lot.key, 'note');
  const [pen, setPen] = useState<PenColour | null>(null);
  const [hand, setHand] = useState<{ take?: string; newTake?: string }>({ newTake });
  if (hand.newTake !== newTake) setHand({ newTake });
  const takeUp = (take: string): void => setHand({ take, newTake });
  const blank = (id: string, take: string, frame: number | null): NoteView => ({
    kind: 'note',
    last_frame: frame,
    first_number: 0,
    repair: null,
    round: null,
    state: 'open',
    replies: [],
    id,
    take,
    frame,
    text: '',
    sketch: [],
    author: lot.user,
    changed_at: '',
  });
  const known = new Map(lot.notes.filter(({ kind }) => kind === 'note').map((note) => [note.id, note]));
  for (const [id, { take, frame, text, sketch }] of unsaved)
    known.set(id, { ...(known.get(id) ?? blank(id, take, frame)), text, sketch });

  const put = ({ id, take, frame, ...base }: NoteView, { text, sketch }: NoteContent): void => {
    const request = {
      take,
      frame,
      last_frame: base.last_frame,
      text,
      sketch,
      base: { text: base.text, sketch: base.sketch },
    };
    save({ lot: lot.key, kind: 'note', id, request });
  };
  const last = steps.at(-1);
  const undo = (): void => {
    if (!last) return;
    const { before, after } = last;
    const now = known.get(after.id) ?? blank(after.id, after.take, after.frame);
    put(now, mergeNote(after, before, now));
    setSteps(steps.slice(0, -1));
  };
  const isOwn = ({ author }: NoteView): boolean =>
    author === '' || author === lot.user || author === lot.stand_in;
  return {
    all: [...known.values()].filter(({ text, sketch }) => text.trim() !== '' || sketch.length > 0),
    ownOn: (take, frame) =>
      known.values().find((note) => note.take === take && note.frame === frame && isOwn(note)) ??
      blank(crypto.randomUUID(), take, frame),
    change: (note, change) => {
      const after = { ...note, ...change };
      if (change.sketch) setSteps([...steps, { before: note, after }]);
      put(note, after);
    },
    undo: last ? undo : null,
    pen,
    setPen,
    inHand: hand.take,
    takeUp,
  };
}
