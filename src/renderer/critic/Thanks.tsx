import type { ReactElement } from 'react';
import { counted } from '../../common/words.ts';
import { isOver, isSettled, type Progress } from './useSitting.ts';

interface ThanksProps {
  afterword: ReactElement | undefined;
  replies: Progress['replies'];
  /** Unset when nothing is left to answer. */
  onNext?: () => void;
}

export function Thanks({ afterword, replies, onNext }: ThanksProps): ReactElement {
  const left = replies.filter((reply) => !isSettled(reply)).length;
  const over = replies.filter(isOver).length;
  const canCorrect = replies.some((reply) => reply && 'kind' in reply && !reply.is_final);
  return (
    <>
      {afterword ?? (
        <>
          <h1>
            {replies.length > 1 && !onNext ? 'That is all. Thank you.' : 'Thank you. Your verdict is saved.'}
          </h1>
          <p className="quiet">
            {replies.length === 1
              ? `It is kept exactly as you sent it.${canCorrect ? ' For now, you can still correct it.' : ''}`
              : onNext
                ? `${counted(left, 'shot')} to go. You can stop, and carry on later in this browser.`
                : `Your verdicts are saved, and you can close this page.${canCorrect ? ' To correct one, go back with the arrows.' : ''}`}
            {over > 0 && !onNext && ` The review of ${counted(over, 'shot')} has ended.`}
          </p>
        </>
      )}
      {onNext && (
        // biome-ignore lint/a11y/noAutofocus: the form that had the focus has just gone.
        <button type="button" className="button primary" autoFocus onClick={onNext}>
          Next
        </button>
      )}
    </>
  );
}
