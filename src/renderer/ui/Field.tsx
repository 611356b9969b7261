import { type InputHTMLAttributes, type ReactElement, type SelectHTMLAttributes, useId } from 'react';
import './controls.css';

interface FieldProps {
  label: string;
  hint?: string;
  /** The control, given the props that tie it to its label and hint. */
  children: (props: { id: string; 'aria-describedby'?: string }) => ReactElement;
}

export function Field({ label, hint, children }: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type InputProps = InputHTMLAttributes<HTMLInputElement> & Omit<FieldProps, 'children'>;

export function InputField({ label, hint, ...input }: InputProps): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(props) => <input dir="auto" autoComplete="off" {...input} {...props} />}
    </Field>
  );
}

export type SelectProps = SelectHTMLAttributes<HTMLSelectElement> & Omit<FieldProps, 'children'>;

export function SelectField({ label, hint, ...select }: SelectProps): ReactElement {
  return (
    <Field label={label} hint={hint}>
      {(props) => <select {...select} {...props} />}
    </Field>
  );
}

export function Options({
  choices,
}: {
  choices: (readonly [value: string, words: string])[];
}): ReactElement[] {
  return choices.map(([value, words]) => (
    <option key={value} value={value}>
      {words}
    </option>
  ));
}

export function CheckField({ label, ...input }: Omit<InputProps, 'hint'>): ReactElement {
  return (
    <label className="check-field">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}
