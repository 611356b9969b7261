import { ArrowLeftRight, CircleHelp, OctagonAlert, Plus, X } from 'lucide-react';
import { type ReactElement, type SubmitEvent, useState } from 'react';
import { parseFolderName, personKey } from '../../../common/names.ts';
import type { HandIn, LeftOut, UnderstoodShot } from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import { IconButton, InputField } from '../../ui/index.ts';
import { follow, navigate, TaskState, useTask } from '../client/index.ts';
import { FolderField } from '../forms/index.ts';
import { pageOf, paramOf, screeningApi } from './queries.ts';

interface UnderstoodProps {
  handIn: HandIn;
  batch?: string;
  /** What the screening is called, and where it goes, unless the user says otherwise. */
  name: string;
  folder: string;
  onBack: () => void;
}

const HEADINGS = ['Author', 'Shot', 'New take', 'Old take', 'Source'];

const SHOWN_UNASKED = 10;

interface ShotRowProps {
  number: number;
  shot: UnderstoodShot;
  media: string[];
  /** Given the shots that take its place, which may be none. */
  onChange: (shots: UnderstoodShot[]) => void;
}

const NAMES = [
  ['author', 'Author'],
  ['shot', 'Name'],
] as const;
const FILES = [
  ['take', 'New take'],
  ['old', 'Old take'],
  ['source', 'Source'],
] as const;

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
      await follow(
        screeningApi.import.$post({
          param: paramOf(chosen),
          json: { folder: String(form.get('folder')), from: handIn.folder, batch, shots: handed },
        }),
        work,
      );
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

function LeftOutList({ files }: { files: LeftOut[] }): ReactElement | null {
  if (files.length === 0) return null;
  return (
    <details className="more" open={files.length <= SHOWN_UNASKED}>
      <summary>{files.length} left out</summary>
      <ul className="plain-list">
        {files.map(({ path, why }) => (
          <li key={path}>
            <bdi>{path}</bdi> <span className="quiet">{why}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function ShotRow({ number, shot, media, onChange }: ShotRowProps): ReactElement {
  // What was said of the row was about it as it was. Importing checks it again.
  const set = (field: string, value: string): void =>
    onChange([{ ...shot, [field]: value, problem: undefined, notes: [] }]);
  const { take, old = take, author, apart } = shot;
  const answered = { ...shot, question: undefined };
  return (
    <li className="hand-in-row">
      {NAMES.map(([field, label]) => (
        <input
          key={field}
          aria-label={`${label} of shot ${number}`}
          placeholder={label}
          dir="auto"
          required
          value={shot[field]}
          onChange={({ target }) => set(field, target.value)}
        />
      ))}
      {FILES.map(([field, label]) => (
        <label key={field}>
          <span>{label}</span>
          <select
            aria-label={`${label} of shot ${number}`}
            title={shot[field]}
            required={field === 'take'}
            value={shot[field] ?? ''}
            onChange={({ target }) => set(field, target.value)}
          >
            <option value="">No {label.toLowerCase()}</option>
            {media.map((path) => (
              <option key={path}>{path}</option>
            ))}
          </select>
        </label>
      ))}
      <IconButton label={`Leave out shot ${number}`} onClick={() => onChange([])}>
        <X />
      </IconButton>
      {shot.question && (
        <fieldset className="hand-in-question" aria-label={`Question about shot ${number}`}>
          <p className="status caution">
            <CircleHelp />
            {shot.question}
          </p>
          <div className="actions">
            <button type="button" className="button" onClick={() => onChange([answered])}>
              It is right as shown
            </button>
            <button
              type="button"
              className="button"
              onClick={() => onChange([{ ...answered, take: old, old: take }])}
              disabled={!shot.old}
            >
              Swap old and new
            </button>
            {apart && (
              <button
                type="button"
                className="button"
                onClick={() => onChange(apart.map((each) => ({ ...each, author })))}
              >
                They are separate shots
              </button>
            )}
          </div>
        </fieldset>
      )}
      {shot.problem && (
        <p className="status bad">
          <OctagonAlert />
          {shot.problem}
        </p>
      )}
      {shot.notes.length > 0 && <p className="quiet">{shot.notes.join(' ')}</p>}
    </li>
  );
}
