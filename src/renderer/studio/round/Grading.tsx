import { Fragment, type ReactElement } from 'react';
import {
  describeGrade,
  describeGrader,
  describeList,
  GRADE_WORDS,
  type Grade,
  type GradingView,
  gradedItemLabel,
  isOwn,
  type RoundResults,
} from '../../../common/review/index.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { DialogButton, InputField } from '../../ui/index.ts';
import { follow, roundApi, useLot } from '../client/index.ts';
import { TaskDialog, type Typed } from '../forms/index.ts';
import { EvidenceLink, Remarks } from '../page/index.ts';
import './round.css';

interface GradingProps {
  lotKey: string;
  results: RoundResults;
  marking: GradingView;
}

const OUTCOMES = ['named', 'missed'] as const;

interface GradingDialogProps {
  lotKey: string;
  results: RoundResults;
  onClose: () => void;
}

const fieldOf = ({ verdict, item }: Grade): string => `${verdict}/${item}`;

/** The list that was sealed, who has marked against it, and the way to overrule them. */
export function Grading(props: GradingProps): ReactElement {
  const { expected, marks, sheets } = props.marking;
  const doubts = marks.filter(({ outcome }) => outcome === 'unclear').length;
  return (
    <section className="marking" aria-label="Marking">
      <h3>The sealed list</h3>
      <dl className="remarks">
        {describeList(expected).map(([label, names]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd dir="auto">{names}</dd>
          </Fragment>
        ))}
      </dl>
      <ul className="plain-list quiet">
        {sheets.map(({ file, by, marked_at }) => (
          <li key={file}>
            <EvidenceLink file={file}>Marked by {describeGrader(by)}</EvidenceLink>,{' '}
            {new Date(marked_at).toLocaleString()}
          </li>
        ))}
      </ul>
      <DialogButton
        className={doubts > 0 ? 'button primary' : 'button'}
        dialog={(onClose) => <GradingDialog {...props} onClose={onClose} />}
      >
        {doubts > 0 ? `Settle ${counted(doubts, 'doubtful mark')}` : 'Confirm or overrule the marks'}
      </DialogButton>
    </section>
  );
}

function GradingDialog({
  lotKey,
  results: { round, verdicts, marking: sealed },
  onClose,
}: GradingDialogProps): ReactElement {
  const lot = useLot(lotKey).data;
  const submit = async (typed: Typed, work: Work): Promise<void> => {
    const marks = verdicts.flatMap(({ receipt: { seat }, marking }) =>
      marking.flatMap((mark) => {
        const outcome = OUTCOMES.find((each) => each === typed(fieldOf(mark)));
        return outcome ? { seat, item: mark.item, outcome } : [];
      }),
    );
    await follow(
      roundApi.marking.$post({
        param: { lot: lotKey, round },
        json: { by: typed('by') ?? '', note: typed('note'), marks },
      }),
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
              <legend dir="auto">{gradedItemLabel(mark.item)}</legend>
              {OUTCOMES.map((outcome) => (
                <label key={outcome} className="check-field">
                  <input
                    type="radio"
                    name={fieldOf(mark)}
                    value={outcome}
                    defaultChecked={mark.outcome === outcome}
                  />
                  {GRADE_WORDS[outcome]}
                </label>
              ))}
              <small className="quiet">{describeGrade(mark)}</small>
            </fieldset>
          ))}
        </section>
      ))}
      <div className="form-row">
        <InputField label="Marked by" name="by" defaultValue={lot?.is_user_named ? lot.user : ''} required />
        <InputField label="Why (optional)" name="note" />
      </div>
    </TaskDialog>
  );
}
