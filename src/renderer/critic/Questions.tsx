import type { ReactElement } from 'react';
import type { Brief } from '../../common/api.ts';
import { Doodle } from '../ui/Doodle.tsx';
import { Field } from '../ui/Field.tsx';
import { Choice } from './Choice.tsx';
import { type Draft, sidesShown } from './draft.ts';

const PREFERENCES = { A: 'A', B: 'B', same: 'No difference' };
const ANSWERS = { yes: 'Yes', no: 'No', unsure: 'Unsure' };
const MAX_NOTE_LENGTH = 4000;

interface QuestionsProps {
  brief: Brief;
  draft: Draft;
  onChange: (change: Partial<Draft>) => void;
}

export function Questions({ brief, draft, onChange }: QuestionsProps): ReactElement[] {
  return brief.questions.map(({ id, text }) => {
    if (id === 'gap' || id === 'repair' || id === 'protect') {
      return (
        <Field key={id} label={`${text} (optional)`}>
          {(props) => (
            <textarea
              dir="auto"
              maxLength={MAX_NOTE_LENGTH}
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
        {id === 'identity' && brief.doodle && <Doodle strokes={brief.doodle} />}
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
              <legend>{side}</legend>
              <Choice
                name={`${id}-${side}`}
                options={ANSWERS}
                value={draft.sides[side]?.[id]}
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
