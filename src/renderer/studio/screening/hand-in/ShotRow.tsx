import { OctagonAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { UnderstoodShot } from '../../../../common/review/screening.ts';

interface ShotRowProps {
  number: number;
  shot: UnderstoodShot;
  media: string[];
  /** Null leaves the shot out. */
  onChange: (shot: UnderstoodShot | null) => void;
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
    onChange({ ...shot, [field]: value, problem: undefined, notes: [] });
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
        onClick={() => onChange(null)}
      >
        <X />
      </button>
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
