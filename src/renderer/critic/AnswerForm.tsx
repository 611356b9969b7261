import type { MouseEvent, ReactElement, ReactNode, Ref, SubmitEvent } from 'react';
import { isOwn, KINDS } from '../../common/review/index.ts';
import { Meter, Notice } from '../ui/index.ts';
import { Questions } from './Questions.tsx';
import type { ReviewProps, Sending } from './useSending.ts';

interface AnswerFormProps extends ReviewProps {
  sending: Sending;
  isLocked: boolean;
  /** Takes the questions' place once they are answered, before the verdict is sent. */
  lastStep?: ReactNode;
  ref?: Ref<HTMLFormElement>;
  /** Above the questions. */
  children?: ReactNode;
}

export function AnswerForm(props: AnswerFormProps): ReactElement {
  const { brief, draft, isNameFixed, onChange, sending, isLocked, lastStep, ref, children } = props;
  // An added question could hint at what is to be named, so it waits until that answer is given for good.
  const withheld = KINDS[brief.kind].seals.length > 0 ? brief.questions.filter(isOwn) : [];
  const questions = draft.isCommitted ? withheld : brief.questions.filter((each) => !withheld.includes(each));
  const hasNextStep = !draft.isCommitted && (withheld.length > 0 || lastStep !== undefined);
  const verb = props.trial.afterword ? 'Keep' : 'Send';
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (hasNextStep) onChange({ isCommitted: true });
    else void sending.send();
  };
  return (
    <form ref={ref} onSubmit={submit}>
      {draft.corrects && (
        <Notice
          tone="info"
          action={
            <button type="button" className="button" onClick={props.onDropCorrection}>
              Leave it as it was
            </button>
          }
        >
          Your earlier verdict stands until this one takes its place.
        </Notice>
      )}
      {children}
      <fieldset className="questions" disabled={isLocked || sending.isSending}>
        {draft.isCommitted && (lastStep ?? <NextStep>Noted. A little more, then send.</NextStep>)}
        <Questions brief={brief} questions={questions} draft={draft} onChange={onChange} />
        {sending.isSending && <Meter label="Sending…" share={null} />}
        {sending.error && <Notice tone="bad">{sending.error}</Notice>}
        <div className="send">
          {/* Neither watching again nor sending must look like the thing to do. */}
          <button
            type="submit"
            className={draft.isCommitted && lastStep ? 'button' : 'button primary'}
            onClick={ignoreSecondTap}
          >
            {hasNextStep ? 'Continue' : `${verb} my ${draft.corrects ? 'correction' : 'verdict'}`}
          </button>
          <span className="quiet">
            as <bdi>{draft.name}</bdi>
          </span>
          {!isNameFixed && (!draft.corrects || sending.error) && (
            <button type="button" className="button plain" onClick={() => onChange({ name: undefined })}>
              Change name
            </button>
          )}
        </div>
      </fieldset>
    </form>
  );
}

/** It takes the focus, so that a second press of Continue does not send. */
export function NextStep({ children }: { children: ReactNode }): ReactElement {
  return (
    <h2 className="next-step" tabIndex={-1} ref={takeFocus}>
      {children}
    </h2>
  );
}

function ignoreSecondTap(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

function takeFocus(heading: HTMLElement | null): void {
  heading?.focus();
}
