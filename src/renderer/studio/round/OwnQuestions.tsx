import { Plus, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { OwnQuestion } from '../../../common/formats/requests.ts';
import { Field, InputField } from '../../ui/Field.tsx';
import type { Typed } from '../forms/TaskDialog.tsx';
import './own-questions.css';

type AnswerType = NonNullable<OwnQuestion['type']>;

const TYPES: Record<AnswerType, string> = { text: 'Typed', yes_no: 'Yes or no', choice: 'A choice' };

export function typedQuestions(typed: Typed): OwnQuestion[] {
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
      <Field label="Answer">
        {(props) => (
          <select
            name={`type-${row}`}
            value={type}
            onChange={({ target }) => setType(target.value)}
            {...props}
          >
            {Object.entries(TYPES).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        )}
      </Field>
      <button
        type="button"
        className="button plain icon"
        aria-label={`Remove question ${number}`}
        onClick={onRemove}
      >
        <X />
      </button>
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
