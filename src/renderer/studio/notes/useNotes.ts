// A lot's notes as the user edits them, on the lot's page or the film's.

import { useMemo, useState } from 'react';
import type { PenColour } from '../../../common/formats/note.ts';
import type { LotPageView } from '../../../common/lot.ts';
import { mergeNote } from '../../../common/merge.ts';
import { type NoteView, notesOnTake, type ShownNote } from '../../../common/notes.ts';
import { save, useUnsaved } from '../client/index.ts';

type NoteChange = Partial<Pick<NoteView, 'text' | 'sketch' | 'frame' | 'last_frame'>>;

export interface Notebook {
  lot: LotPageView;
  all: NoteView[];
  /** A take's own notes, and the open ones that have followed to it. */
  on: (take: string) => ShownNote[];
  isOwn: (note: NoteView) => boolean;
  /** The note that typing or drawing on a frame adds to, which may still be blank. */
  ownOn: (take: string, frame: number) => NoteView;
  /** Leaves a note as it is, so that what is written next on its frame is another. */
  finish: (note: NoteView) => void;
  /** Typing has an undo of its own, and is left out of this one. */
  change: (note: NoteView, change: NoteChange) => void;
  undo: (() => void) | null;
  /** Null unless the user is drawing. */
  pen: PenColour | null;
  setPen: (pen: PenColour | null) => void;
  /** The id of the note last gone to. Its lines show even once it is closed. */
  chosen: string | null;
  choose: (note: NoteView) => void;
  /** What is over the picture: the notes' lines, nothing, or the drawing that an earlier take's note was made on. */
  overlay: 'lines' | 'none' | 'old';
  setOverlay: (overlay: Notebook['overlay']) => void;
  /** The take last drawn on, typed on or gone to. Putting up another new take forgets it. */
  inHand: string | undefined;
  takeUp: (take: string) => void;
}

interface Step {
  lot: string;
  before: NoteView;
  after: NoteView;
}

export function useNotes(lot: LotPageView, newTake: string | undefined): Notebook {
  const [steps, setSteps] = useState<Step[]>([]);
  const unsaved = useUnsaved(lot.key, 'note');
  const [pen, setPen] = useState<PenColour | null>(null);
  const [chosen, setChosen] = useState<string | null>(null);
  const [finished, setFinished] = useState<string[]>([]);
  const [overlay, setOverlay] = useState<Notebook['overlay']>('lines');
  const [hand, setHand] = useState<{ take?: string; newTake?: string }>({ newTake });
  if (hand.newTake !== newTake) setHand({ newTake });

  const known = new Map(useMemo(() => lot.notes.map((note) => [note.id, note] as const), [lot.notes]));
  for (const [id, { base: _, ...content }] of unsaved)
    known.set(id, { ...(known.get(id) ?? blankNote(lot, id, content.take, content.frame)), ...content });
  const all = [...known.values()].filter(isWritten);

  const put = (note: NoteView, change: NoteChange): void => {
    const { take, frame, last_frame, text, sketch } = { ...note, ...change };
    const base = { text: note.text, sketch: note.sketch };
    save({
      lot: lot.key,
      kind: 'note',
      id: note.id,
      request: { take, frame, last_frame, text, sketch, base },
    });
  };
  const last = steps.findLast((step) => step.lot === lot.key);
  const undo = ({ before, after }: Step): void => {
    const now = known.get(after.id) ?? { ...after, text: '', sketch: [] };
    put(now, mergeNote(after, before, now));
    setSteps(steps.filter((step) => step !== last));
  };
  const isOwn = ({ kind, author }: NoteView): boolean =>
    kind === 'note' && ['', lot.user, lot.stand_in].includes(author);
  // Words that have been answered stay as they were answered.
  const isInProgress = (note: NoteView): boolean =>
    isOwn(note) && note.replies.length === 0 && !finished.includes(note.id);
  const shown = new Map<string, ShownNote[]>();
  return {
    lot,
    all,
    on: (take) => {
      if (!shown.has(take)) shown.set(take, notesOnTake({ takes: lot.takes, notes: all }, take));
      return shown.get(take) as ShownNote[];
    },
    isOwn,
    ownOn: (take, frame) => {
      const here = [...known.values()].filter((note) => note.take === take && isInProgress(note));
      return (
        here.find((note) => note.id === chosen && note.frame === frame) ??
        here.findLast((note) => note.frame === frame) ??
        blankNote(lot, crypto.randomUUID(), take, frame)
      );
    },
    finish: ({ take, frame }) =>
      setFinished([
        ...finished,
        ...all.filter((note) => note.take === take && note.frame === frame).map(({ id }) => id),
      ]),
    change: (note, change) => {
      if (change.sketch) setSteps([...steps, { lot: lot.key, before: note, after: { ...note, ...change } }]);
      setOverlay('lines');
      put(note, change);
    },
    undo: last ? () => undo(last) : null,
    pen,
    setPen: (next) => {
      if (next) setOverlay('lines');
      setPen(next);
    },
    chosen,
    choose: ({ id }) => {
      setChosen(id);
      setFinished(finished.filter((each) => each !== id));
      if (overlay === 'none') setOverlay('lines');
    },
    overlay,
    setOverlay,
    inHand: hand.take,
    takeUp: (take) => setHand({ take, newTake }),
  };
}

export function isWritten({ kind, text, sketch }: NoteView): boolean {
  return kind !== 'note' || text.trim() !== '' || sketch.length > 0;
}

function blankNote(lot: LotPageView, id: string, take: string, frame: number | null): NoteView {
  return {
    id,
    kind: 'note',
    take,
    frame,
    last_frame: frame,
    first_number: lot.takes.find(({ name }) => name === take)?.stored?.first_number ?? 0,
    text: '',
    repair: null,
    sketch: [],
    author: lot.is_user_named ? lot.user : '',
    round: null,
    changed_at: '',
    state: 'open',
    replies: [],
  };
}
