import type { ReactElement } from 'react';
import type { Brief } from '../../common/api.ts';
import type { Question } from '../../common/formats/round.ts';
import type { SideAnswers } from '../../common/formats/verdict.ts';
import { MAX_ANSWER_LENGTH, sidesShown } from '../../common/review/questions.ts';
import { Doodle } from '../ui/Doodle.tsx';
import { Field } from '../ui/Field.tsx';
import { Choice } from './Choice.tsx';
import type { Draft } from './draft.ts';
import { TypedQuestion } from './TypedQuestion.tsx';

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
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
}

export function Questions({ brief, questions, draft, onChange }: QuestionsProps): ReactElement[] {
  return questions.map((question) => {
    const { id, text, type } = question;
    if (type) return <TypedQuestion key={id} question={question} draft={draft} onChange={onChange} />;
    if (id === 'gap' || id === 'repair' || id === 'protect') {
      return (
        <Field key={id} label={`${text} (optional)`}>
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
