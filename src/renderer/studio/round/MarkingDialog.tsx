import type { ReactElement } from 'react';
import type { RoundResults } from '../../../common/api.ts';
import { isOwn } from '../../../common/review/questions.ts';
import {
  describeList,
  describeMark,
  itemLabel,
  OUTCOME_WORDS,
  type StandingMark,
} from '../../../common/review/replies.ts';
import type { Work } from '../../../common/work.ts';
import { InputField } from '../../ui/Field.tsx';
import { TaskDialog, type Typed } from '../forms/TaskDialog.tsx';
import { changeLot, useLot } from '../queries.ts';
import { Remarks } from './Remarks.tsx';

const OUTCOMES = ['named', 'missed'] as const;

interface MarkingDialogProps {
  lotKey: string;
  results: RoundResults;
  onClose: () => void;
}

const fieldOf = ({ verdict, item }: StandingMark): string => `${verdict}/${item}`;

export function MarkingDialog({
  lotKey,
  results: { round, verdicts, marking: sealed },
  onClose,
}: MarkingDialogProps): ReactElement {
  const user = useLot(lotKey).data?.user;
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const marks = verdicts.flatMap(({ receipt: { seat }, marking }) =>
      marking.flatMap((mark) => {
        const outcome = OUTCOMES.find((each) => each === typed(fieldOf(mark)));
        return outcome ? { seat, item: mark.item, outcome } : [];
      }),
    );
    await changeLot(
      lotKey,
      `rounds/${round}/marking`,
      { by: typed('by') ?? '', note: typed('note'), marks },
      work,
    );
  };
  return (
    <TaskDialog title="Mark the answers" submitLabel="Record my marks" onSubmit={submit} onClose={onClose}>
      <p className="quiet">
        Your marks are recorded under your name. The earlier ones stay on the record too.
      </p>
      {describeList(sealed?.expected ?? []).map(([label, names]) => (
        <p key={label}>
          <span className="quiet">{label}, as sealed:</span> <bdi>{names}</bdi>
        </p>
      ))}
      {verdicts.map(({ id, verdict, replies, marking }) => (
        <section key={id} className="marking-answer">
          <h3 dir="auto">{verdict.critic.name}</h3>
          <Remarks replies={replies.filter((reply) => !isOwn(reply))} />
          {marking.map((mark) => (
            <fieldset key={mark.item}>
              <legend dir="auto">{itemLabel(mark.item)}</legend>
              {OUTCOMES.map((outcome) => (
                <label key={outcome} className="check-field">
                  <input
                    type="radio"
                    name={fieldOf(mark)}
                    value={outcome}
                    defaultChecked={mark.outcome === outcome}
                  />
                  {OUTCOME_WORDS[outcome]}
                </label>
              ))}
              <small className="quiet">{describeMark(mark)}</small>
            </fieldset>
          ))}
        </section>
      ))}
      <div className="form-row">
        <InputField label="Marked by" name="by" defaultValue={user} required />
        <InputField label="Why (optional)" name="note" />
      </div>
    </TaskDialog>
  );
}
