import { type ReactElement, useState } from 'react';
import type { Twin } from '../../../common/formats/round.ts';
import { TWIN_WORDS } from '../../../common/review/panel.ts';
import { CheckField, Field } from '../../ui/Field.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';

export function CatchTrialFields(): ReactElement {
  const [isWanted, setWanted] = useState(false);
  return (
    <>
      <CheckField
        name="catch"
        label="Add a catch trial, to see who guesses"
        onChange={({ target }) => setWanted(target.checked)}
      />
      {isWanted && (
        <Field label="It shows one take against">
          {(props) => (
            <select name="twin" {...props}>
              <option value="">Itself</option>
              {Object.entries(TWIN_WORDS).map(([twin, words]) => (
                <option key={twin} value={twin}>
                  Itself, {words}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
    </>
  );
}

export function typedCatchTrials(typed: Typed): boolean | Twin {
  return (typed('twin') as Twin | undefined) ?? Boolean(typed('catch'));
}
