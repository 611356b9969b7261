import type { ReactElement } from 'react';
import type { Question } from '../../common/formats/round.ts';
import { isOptional, MAX_ANSWER_LENGTH, optionLabel, optionsOf } from '../../common/review/questions.ts';
import { Field } from '../ui/Field.tsx';
import { Choice } from './Choice.tsx';
import type { Draft } from './draft.ts';

interface TypedQuestionProps {
  question: Question;
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
}

/** A question that says for itself how it is answered. */
export function TypedQuestion({ question, draft, onChange }: TypedQuestionProps): ReactElement {
  const { id, text, each_side } = question;
  const given = draft.answers?.[id];
  const [whole, bySide] = typeof given === 'string' ? [given, {}] : [undefined, given ?? {}];
  const answer = (value: NonNullable<typeof given>): void =>
    onChange({ answers: { ...draft.answers, [id]: value } });
  const options = optionsOf(question);
  if (!options) {
    return (
      <Field label={isOptional(question) ? `${text} (optional)` : text}>
        {(props) => (
          <textarea
            dir="auto"
            required={!isOptional(question)}
            maxLength={MAX_ANSWER_LENGTH}
            value={whole ?? ''}
            onChange={({ target }) => answer(target.value.trimStart())}
            {...props}
          />
        )}
      </Field>
    );
  }
  const labelled = options.map((option) => [option, optionLabel(question, option)] as const);
  return (
    <fieldset className="question">
      <legend dir="auto">{text}</legend>
      {each_side ? (
        (['A', 'B'] as const).map((side) => (
          <fieldset key={side} className="side-answer">
            <legend>{side}</legend>
            <Choice
              name={`${id}-${side}`}
              options={labelled}
              value={bySide[side]}
              onChange={(value) => answer({ ...bySide, [side]: value })}
            />
          </fieldset>
        ))
      ) : (
        <Choice name={id} options={labelled} value={whole} onChange={answer} />
      )}
    </fieldset>
  );
}
