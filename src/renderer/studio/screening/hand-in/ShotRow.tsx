import { CircleHelp, OctagonAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { UnderstoodShot } from '../../../../common/review/screening.ts';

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

export function ShotRow({ number, shot, media, onChange }: ShotRowProps): ReactElement {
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
        <select
          key={field}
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
      ))}
      <button
        type="button"
        className="button plain icon"
        aria-label={`Leave out shot ${number}`}
        onClick={() => onChange([])}
      >
        <X />
      </button>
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
