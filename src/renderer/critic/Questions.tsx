import type { ReactElement } from 'react';
import type { Question } from '../../common/formats/round.ts';
import type { SideAnswers } from '../../common/formats/verdict.ts';
import {
  type Brief,
  isOptional,
  MAX_ANSWER_LENGTH,
  optionLabel,
  optionsOf,
  sidesShown,
} from '../../common/review/index.ts';
import { Doodle, Field } from '../ui/index.ts';
import type { VerdictDraft } from './draft.ts';

const PREFERENCES = [
  ['A', 'A'],
  ['B', 'B'],
  ['same', 'No difference'],
] as const;
const ANSWERS = [
  ['yes', 'Yes'],
  ['no', 'No'],
  ['unsure', 'Unsure'],
] as const;

interface QuestionsProps {
  brief: Brief;
  questions: Question[];
  draft: VerdictDraft;
  onChange: (change: Partial<VerdictDraft>) => void;
}

interface TypedQuestionProps {
  question: Question;
  draft: VerdictDraft;
  onChange: (change: Partial<VerdictDraft>) => void;
}

interface ChoiceProps<Value extends string> {
  name: string;
  options: readonly (readonly [value: Value, label: string])[];
  value: NoInfer<Value> | undefined;
  onChange: (value: Value) => void;
}

export function Questions({ brief, questions, draft, onChange }: QuestionsProps): ReactElement[] {
  return questions.map((question) => {
    const { id, text, type } = question;
    if (type) return <TypedQuestion key={id} question={question} draft={draft} onChange={onChange} />;
    if (id === 'gap' || id === 'repair' || id === 'protect') {
      return (
        <Field
          key={id}
          label={`${text} (optional)`}
          hint={id === 'gap' ? 'The thing that you would change first' : undefined}
        >
          {(props) => (
            <textarea
              dir="auto"
              placeholder={sidesShown(brief).length > 1 ? 'Say whether you mean A or B' : undefined}
              maxLength={MAX_ANSWER_LENGTH}
              value={draft[id] ?? ''}
              onChange={({ target }) => onChange({ [id]: target.value })}
              {...props}
            />
          )}
        </Field>
      );
    }
    return (
      <fieldset key={id} className="question">
        <legend>{text}</legend>
        {id === 'identity' && brief.doodle && brief.strip.viewing !== 'stills' && (
          <Doodle strokes={brief.doodle} />
        )}
        {id === 'preference' ? (
          <Choice
            name={id}
            options={PREFERENCES}
            value={draft.preference}
            onChange={(preference) => onChange({ preference })}
          />
        ) : (
          sidesShown(brief).map((side) => (
            <fieldset key={side} className="side-answer">
              <legend className={brief.strip.panels.length > 1 ? undefined : 'visually-hidden'}>
                {side}
              </legend>
              <Choice
                name={`${id}-${side}`}
                options={ANSWERS}
                value={draft.sides[side]?.[id as keyof SideAnswers]}
                onChange={(answer) =>
                  onChange({ sides: { ...draft.sides, [side]: { ...draft.sides[side], [id]: answer } } })
                }
              />
            </fieldset>
          ))
        )}
      </fieldset>
    );
  });
}

/** A question that says for itself how it is answered. */
function TypedQuestion({ question, draft, onChange }: TypedQuestionProps): ReactElement {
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

/** Radio buttons, large enough for a thumb. None is chosen for the critic. */
function Choice<Value extends string>({ name, options, value, onChange }: ChoiceProps<Value>): ReactElement {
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
