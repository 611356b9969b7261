import { ArrowLeftRight, Plus } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useState } from 'react';
import { parseFolderName, personKey } from '../../../../common/names.ts';
import type { HandIn, UnderstoodShot } from '../../../../common/review/screening.ts';
import { counted } from '../../../../common/words.ts';
import { InputField } from '../../../ui/Field.tsx';
import { FolderField } from '../../forms/FolderField.tsx';
import { navigate } from '../../location.ts';
import { TaskState } from '../../TaskState.tsx';
import { useTask } from '../../useTask.ts';
import { changeScreening, pageOf } from '../queries.ts';
import { LeftOutList } from './LeftOutList.tsx';
import { ShotRow } from './ShotRow.tsx';

interface UnderstoodProps {
  handIn: HandIn;
  batch?: string;
  /** What the screening is called, and where it goes, unless the user says otherwise. */
  name: string;
  folder: string;
  onBack: () => void;
}

const HEADINGS = ['Author', 'Shot', 'New take', 'Old take', 'Source'];

/** What was made of a hand-in, to correct before it is imported. */
export function Understood({ handIn, batch, name, folder, onBack }: UnderstoodProps): ReactElement {
  const [rows, setRows] = useState(handIn.shots.map((shot, id) => ({ id, shot })));
  const task = useTask();
  const shots = rows.map(({ shot }) => shot);
  const authors = new Set(shots.map(({ author }) => personKey(author)).filter(Boolean));
  const used = new Set(shots.flatMap(({ take, old, source }) => [take, old, source]));

  const nextId = Math.max(0, ...rows.map(({ id }) => id)) + 1;
  const put = (id: number, next: UnderstoodShot[]): void =>
    setRows(
      rows.flatMap((row) =>
        row.id !== id ? row : next.map((shot, at) => ({ id: at ? nextId + at : id, shot })),
      ),
    );
  const add = (): void =>
    setRows([...rows, { id: nextId, shot: { author: '', shot: '', take: '', notes: [] } }]);
  const unanswered = shots.filter(({ question }) => question).length;
  const swap = (): void => setRows(rows.map(({ id, shot }) => ({ id, shot: swapped(shot) })));
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    task.start('Importing', async (work) => {
      const chosen = parseFolderName(String(form.get('name')));
      const handed = shots.map(({ notes: _, problem: __, apart: ___, ...shot }) => shot);
      const request = { folder: String(form.get('folder')), from: handIn.folder, batch, shots: handed };
      await changeScreening(chosen, 'import', request, work);
      navigate(pageOf(chosen));
    });
  };

  return (
    <main className="screening">
      <header>
        <h2>
          {counted(shots.length, 'shot')} by {counted(authors.size, 'author')}
        </h2>
        <p className="quiet">
          {!handIn.is_stated && 'These were read from the names of files and folders. '}
          Check each author, since nobody is shown their own shot.
        </p>
      </header>
      <form className="form" onSubmit={submit}>
        <fieldset className="form" disabled={task.progress !== null}>
          <div className="hand-in-row hand-in-headings" aria-hidden="true">
            {HEADINGS.map((heading) => (
              <span key={heading}>{heading}</span>
            ))}
          </div>
          <ol className="plain-list">
            {rows.map(({ id, shot }, at) => (
              <ShotRow
                key={id}
                number={at + 1}
                shot={shot}
                media={handIn.media}
                onChange={(next) => put(id, next)}
              />
            ))}
          </ol>
          <div className="actions">
            <button type="button" className="button" onClick={add}>
              <Plus />
              Add a shot
            </button>
            <button type="button" className="button" onClick={swap}>
              <ArrowLeftRight />
              Swap authors and shots
            </button>
            <button type="button" className="button plain" onClick={onBack}>
              Choose another hand-in
            </button>
          </div>
          <LeftOutList files={handIn.left_out.filter(({ path }) => !used.has(path))} />
          <div className="form-row">
            <InputField label="Name of the screening" name="name" defaultValue={name} required />
            <FolderField label="Keep the lots in" defaultValue={folder} />
          </div>
        </fieldset>
        <TaskState task={task} />
        {unanswered > 0 && <p className="quiet">Answer the {counted(unanswered, 'question')} above first.</p>}
        <button
          type="submit"
          className="button primary"
          disabled={task.progress !== null || shots.length === 0 || unanswered > 0}
        >
          Import {counted(shots.length, 'shot')}
        </button>
      </form>
    </main>
  );
}

function swapped(shot: UnderstoodShot): UnderstoodShot {
  return { ...shot, author: shot.shot, shot: shot.author, apart: shot.apart?.map(swapped) };
}
