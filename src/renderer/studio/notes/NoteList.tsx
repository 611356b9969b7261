// A lot's notes, beside one of its takes.

import { History, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { type NoteView, notesOnTake, type ShownNote } from '../../../common/notes.ts';
import { IconButton } from '../../ui/index.ts';
import { NoteCard } from './NoteCard.tsx';
import { markNumber } from './NoteInk.tsx';
import type { Notebook } from './useNotes.ts';

interface NoteListProps {
  notes: Notebook;
  take: string;
  /** Goes to a note that shows on the take. */
  onGo: (note: ShownNote) => void;
  /** Goes to a note in its own take, where the page can show another. */
  onLeave?: (note: NoteView) => void;
}

export function NoteList({ notes, take, onGo, onLeave }: NoteListProps): ReactElement {
  const { lot, chosen } = notes;
  // A note that was just closed stays under the pointer, where that can be taken back.
  const [answered, setAnswered] = useState<string[]>([]);
  const isListed = ({ id, state }: NoteView): boolean => state === 'open' || answered.includes(id);
  const asOpen = notes.all.map((note) => (isListed(note) ? { ...note, state: 'open' as const } : note));
  const placed = notesOnTake({ takes: lot.takes, notes: asOpen }, take);
  const places = new Map(placed.map((note) => [note.id, note]));
  const ranks = new Map(placed.map(({ id }, rank) => [id, rank]));
  const rankOf = ({ id }: NoteView): number => ranks.get(id) ?? ranks.size;
  const inOrder = notes.all.toSorted((a, b) => rankOf(a) - rankOf(b));
  const closed = inOrder.filter((note) => !isListed(note));

  const card = (note: NoteView): ReactElement => {
    const place = places.get(note.id);
    const go = (): void => {
      notes.choose(note);
      if (place) onGo(place);
      else if (onLeave) onLeave(note);
    };
    const isOldShown = notes.overlay === 'old' && chosen === note.id;
    return (
      <NoteCard
        key={note.id}
        lotKey={lot.key}
        note={note}
        take={place ? take : undefined}
        isReadOnly={lot.bag !== null}
        isChosen={note.id === chosen}
        number={note.kind === 'mark' ? markNumber(notes.all, note.id) : undefined}
        onGo={go}
        onAnswer={() => isListed(note) && setAnswered([...answered, note.id])}
      >
        {place?.is_carried && note.state === 'open' && (
          <IconButton
            label="Show the old drawing"
            title="Show the old drawing (B)"
            aria-pressed={isOldShown}
            onClick={() => {
              go();
              notes.setOverlay(isOldShown ? 'lines' : 'old');
            }}
          >
            <History />
          </IconButton>
        )}
        {!lot.bag && notes.isOwn(note) && note.replies.length === 0 && (
          <IconButton label="Delete the note" onClick={() => notes.change(note, { text: '', sketch: [] })}>
            <Trash2 />
          </IconButton>
        )}
      </NoteCard>
    );
  };
  return (
    <section className="note-list">
      {closed.length === inOrder.length && (
        <p className="quiet">
          {closed.length > 0
            ? 'Every note is closed.'
            : lot.bag
              ? 'It has no notes.'
              : 'Press D and draw on the take, or type above. A note follows to each new take until it is closed.'}
        </p>
      )}
      <ul className="plain-list" aria-label="Notes">
        {inOrder.filter(isListed).map(card)}
      </ul>
      {closed.length > 0 && (
        <details>
          <summary>Closed ({closed.length})</summary>
          <ul className="plain-list" aria-label="Closed notes">
            {closed.map(card)}
          </ul>
        </details>
      )}
    </section>
  );
}
