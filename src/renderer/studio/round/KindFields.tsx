// The fields that say what a round asks, for any form that opens rounds.

import { Plus, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { OwnQuestion, Requests } from '../../../common/formats/requests.ts';
import type { RoundKind } from '../../../common/formats/round.ts';
import { KINDS, ROUND_KINDS } from '../../../common/review/index.ts';
import { IconButton, InputField, Options, SelectField } from '../../ui/index.ts';
import type { Typed } from '../forms/index.ts';
import './round.css';

interface KindFieldsProps {
  kind: RoundKind;
  onKind: (kind: RoundKind) => void;
  /** False where one form opens rounds on many shots, which no one list fits. */
  hasList?: boolean;
}

type AnswerType = NonNullable<OwnQuestion['type']>;

const TYPES: Record<AnswerType, string> = { text: 'Typed', yes_no: 'Yes or no', choice: 'A choice' };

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
      <SelectField
        label="Kind of round"
        hint={about}
        name="kind"
        value={kind}
        onChange={({ target }) => onKind(target.value as RoundKind)}
      >
        <Options choices={ROUND_KINDS.map((each) => [each, KINDS[each].name])} />
      </SelectField>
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

function typedQuestions(typed: Typed): OwnQuestion[] {
  return (typed('questions')?.split(',') ?? []).map((row) => ({
    text: typed(`question-${row}`) ?? '',
    type: typed(`type-${row}`) as AnswerType,
    options: typed(`options-${row}`)?.split('|'),
  }));
}

/** Questions that a round adds to its kind's. */
export function OwnQuestions(): ReactElement {
  const [rows, setRows] = useState<number[]>([]);
  return (
    <div className="own-questions">
      <input type="hidden" name="questions" value={rows.join()} />
      {rows.map((row, index) => (
        <Row key={row} row={row} number={index + 1} onRemove={() => setRows(rows.toSpliced(index, 1))} />
      ))}
      <button type="button" className="button" onClick={() => setRows([...rows, (rows.at(-1) ?? 0) + 1])}>
        <Plus />
        Add a question
      </button>
    </div>
  );
}

function Row({ row, number, onRemove }: { row: number; number: number; onRemove: () => void }): ReactElement {
  const [type, setType] = useState('text');
  return (
    <div className="own-question">
      <InputField label={`Question ${number}`} name={`question-${row}`} required autoFocus />
      <SelectField
        label="Answer"
        name={`type-${row}`}
        value={type}
        onChange={({ target }) => setType(target.value)}
      >
        <Options choices={Object.entries(TYPES)} />
      </SelectField>
      <IconButton label={`Remove question ${number}`} onClick={onRemove}>
        <X />
      </IconButton>
      {type === 'choice' && (
        <InputField
          label="Choices"
          hint="Put | between them"
          name={`options-${row}`}
          placeholder="Too slow | About right | Too fast"
          required
        />
      )}
    </div>
  );
}
