// The fields that say what a round asks, for any form that opens rounds.
import type { ReactElement } from 'react';
import type { Requests } from '../../../common/formats/requests.ts';
import type { RoundKind } from '../../../common/formats/round.ts';
import { KINDS, ROUND_KINDS } from '../../../common/review/kinds.ts';
import { Field, InputField } from '../../ui/Field.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';
import { typedQuestions } from './OwnQuestions.tsx';

interface KindFieldsProps {
  kind: RoundKind;
  onKind: (kind: RoundKind) => void;
  /** False where one form opens rounds on many shots, which no one list fits. */
  hasList?: boolean;
}

/** Reads these fields, and any `OwnQuestions` in the same form. */
export function typedKind(typed: Typed): Pick<Requests['round'], 'kind' | 'expected' | 'questions'> {
  return {
    kind: typed('kind') as RoundKind,
    expected: { action: typed('action'), animals: typed('animals') },
    questions: typedQuestions(typed),
  };
}

export function KindFields({ kind, onKind, hasList = true }: KindFieldsProps): ReactElement {
  const { about, seals } = KINDS[kind];
  return (
    <>
      <Field label="Kind of round" hint={about}>
        {(props) => (
          <select
            name="kind"
            value={kind}
            onChange={({ target }) => onKind(target.value as RoundKind)}
            {...props}
          >
            {ROUND_KINDS.map((each) => (
              <option key={each} value={each}>
                {KINDS[each].name}
              </option>
            ))}
          </select>
        )}
      </Field>
      {hasList && seals.includes('action') && (
        <InputField
          label="The action"
          hint="Sealed until the round closes. Put / between words that are as good"
          name="action"
          placeholder="walk / stroll"
          required
        />
      )}
      {hasList && seals.includes('animals') && (
        <InputField
          label="Every animal"
          hint="Put a comma between animals"
          name="animals"
          placeholder="camel / dromedary, giraffe"
        />
      )}
    </>
  );
}
