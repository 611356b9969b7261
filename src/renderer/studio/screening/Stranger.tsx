import type { ReactElement } from 'react';
import type { RosterCheck } from '../../../common/review/screening.ts';
import { Field } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';

/** No name has a tab in it. */
const ABSENT = 'not\there';

export function typedAuthors(typed: Typed, check?: RosterCheck): { author: string; person: string | null }[] {
  return (check?.strangers ?? []).flatMap(({ author }) => {
    const person = typed(`author ${author}`);
    return person ? { author, person: person === ABSENT ? null : person } : [];
  });
}

/** Asks who an author is, so that they are not shown their own shot. */
export function Stranger({
  author,
  like,
  names,
}: RosterCheck['strangers'][number] & { names: string[] }): ReactElement {
  return (
    <Notice tone="caution">
      <Field label={`The author "${author}" is not on the roster. Who are they?`}>
        {(props) => (
          <select
            name={`author ${author}`}
            required
            defaultValue={like.length === 1 ? like[0] : ''}
            {...props}
          >
            <option value="">Choose</option>
            {[...new Set([...like, ...names])].map((name) => (
              <option key={name}>{name}</option>
            ))}
            <option value={ABSENT}>Not one of the critics</option>
          </select>
        )}
      </Field>
    </Notice>
  );
}
