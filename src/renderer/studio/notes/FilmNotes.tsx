// Every note of the open folder, shot by shot.

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import {
  fitsFilter,
  type LotNotes,
  NOTE_STATES,
  type NoteFilter,
  type NoteView,
  signedBy,
} from '../../../common/notes.ts';
import { counted, inNaturalOrder } from '../../../common/words.ts';
import { InputField, Meter, Notice, Options, SelectField } from '../../ui/index.ts';
import { api, navigate, queryOf, useFolder, withQuery } from '../client/index.ts';
import { NoteCard } from './NoteCard.tsx';
import { NoteSigner } from './NotePad.tsx';

interface FilmNotesProps {
  /** The lots' keys as they come in the film. Any others follow. */
  order?: string[];
  /** Without it, a note leads to its lot's page. */
  onGo?: (lotKey: string, note: NoteView) => void;
}

const AT_A_TIME = 100;

export function FilmNotes({ order = [], onGo = openInLot }: FilmNotesProps): ReactElement {
  const folder = useFolder().data;
  const { queryKey, queryFn } = queryOf(api.notes, {});
  const { data, error } = useQuery({
    queryKey: [...queryKey, folder?.version],
    queryFn,
    enabled: folder !== undefined,
    placeholderData: keepPreviousData,
  });
  const [filter, setFilter] = useState<NoteFilter & { lot?: string }>({ state: 'open' });
  const [room, setRoom] = useState(AT_A_TIME);
  // A note that was just closed stays under the pointer, where that can be taken back.
  const [answered, setAnswered] = useState<string[]>([]);
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  if (!data || !folder) return <Meter label="Reading the notes…" share={null} />;

  const narrow = (change: typeof filter): void => {
    setFilter({ ...filter, ...change });
    setAnswered([]);
    setRoom(AT_A_TIME);
  };
  const placeOf = ({ key }: LotNotes): number => (order.includes(key) ? order.indexOf(key) : order.length);
  const lots = data.toSorted((a, b) => placeOf(a) - placeOf(b) || inNaturalOrder(a.name, b.name));
  const all = lots.flatMap((lot) =>
    lot.notes
      .toSorted((a, b) => (a.frame ?? -1) - (b.frame ?? -1))
      .map((note) => ({ lot, note, key: `${lot.key} ${note.id}` })),
  );
  if (all.length === 0)
    return <p className="quiet">No shot has a note yet. Pause on a frame, then type or press D and draw.</p>;
  const fitting = all.filter(
    ({ lot, note }) => lot.key === (filter.lot || lot.key) && fitsFilter(note, filter),
  );
  const kept = new Set([...answered, ...fitting.map(({ key }) => key)]);
  const listed = all.filter(({ key }) => kept.has(key));
  const authors = [...new Set(all.flatMap(({ note }) => (note.kind === 'note' ? signedBy(note) : [])))].sort(
    inNaturalOrder,
  );
  return (
    <section className="film-notes" aria-label="All notes">
      <div className="note-filters">
        <SelectField
          label="State"
          value={filter.state}
          onChange={({ target }) => narrow({ state: target.value as NoteFilter['state'] })}
        >
          <Options choices={[...Object.entries(NOTE_STATES), ['all', 'Any']]} />
        </SelectField>
        <SelectField label="Shot" onChange={({ target }) => narrow({ lot: target.value })}>
          <Options choices={[['', 'Every shot'], ...lots.map(({ key, name }) => [key, name] as const)]} />
        </SelectField>
        <SelectField
          label="From"
          onChange={({ target: { value } }) =>
            narrow({
              from: value === '' ? undefined : value === 'critics' ? value : 'team',
              by: value.split('\t')[1],
            })
          }
        >
          <Options
            choices={[
              ['', 'Anyone'],
              ['critics', 'Blind critics'],
              ...authors.map((name) => [`by\t${name}`, name] as const),
            ]}
          />
        </SelectField>
        <InputField label="Words" type="search" onChange={({ target }) => narrow({ words: target.value })} />
      </div>
      <p className="quiet figures" role="status">
        {fitting.length} of {counted(all.length, 'note')}
      </p>
      {[...Map.groupBy(listed.slice(0, room), ({ lot }) => lot)].map(([lot, own]) => (
        <section key={lot.key}>
          <h3>
            <bdi>{lot.name}</bdi> {lot.title !== lot.name && <bdi className="quiet">{lot.title}</bdi>}
          </h3>
          <ul className="plain-list" aria-label={`Notes on ${lot.name}`}>
            {own.map(({ note, key }) => (
              <NoteCard
                key={key}
                lotKey={lot.key}
                note={note}
                isReadOnly={folder.bag !== null}
                onGo={() => onGo(lot.key, note)}
                onAnswer={() => setAnswered([...answered, key])}
              />
            ))}
          </ul>
        </section>
      ))}
      {listed.length > room && (
        <button type="button" className="button" onClick={() => setRoom(room + AT_A_TIME)}>
          Show more
        </button>
      )}
      {!folder.is_user_named && !folder.bag && <NoteSigner people={folder} />}
    </section>
  );
}

function openInLot(lotKey: string, { id }: NoteView): void {
  navigate(withQuery(`/lots/${lotKey}`, { panel: 'notes', note: id }));
}
