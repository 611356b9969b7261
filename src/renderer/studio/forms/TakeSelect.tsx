import type { ReactElement, SelectHTMLAttributes } from 'react';
import { Field } from '../../ui/Field.tsx';

interface TakeSelectProps extends SelectHTMLAttributes<HTMLSelectElement> {
  label: string;
  takes: { name: string }[];
  /** The words for choosing no take, where that is allowed. */
  none?: string;
}

export function TakeSelect({ label, takes, none, ...select }: TakeSelectProps): ReactElement {
  return (
    <Field label={label}>
      {(props) => (
        <select {...select} {...props}>
          {none && <option value="">{none}</option>}
          {takes.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
