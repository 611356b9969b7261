import type { ReactElement } from 'react';

interface ChoiceProps<Value extends string> {
  name: string;
  options: readonly (readonly [value: Value, label: string])[];
  value: NoInfer<Value> | undefined;
  onChange: (value: Value) => void;
}

/** Radio buttons, large enough for a thumb. None is chosen for the critic. */
export function Choice<Value extends string>({
  name,
  options,
  value,
  onChange,
}: ChoiceProps<Value>): ReactElement {
  return (
    <div className="choice">
      {options.map(([option, label]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            required
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}
