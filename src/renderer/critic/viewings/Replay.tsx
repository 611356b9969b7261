import { RotateCcw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { PanelWatch } from '../../../common/formats/verdict.ts';
import { shareWatched } from '../../../common/review/watch.ts';
import { Notice } from '../../ui/Notice.tsx';
import { AnswerForm, NextStep } from '../AnswerForm.tsx';
import { type ReviewProps, useSending } from '../useSending.ts';
import { OnePass } from './OnePass.tsx';
import './viewings.css';

/** One viewing, then the questions with the picture gone, then a chance to see it again. */
export function Replay(props: ReviewProps): ReactElement {
  const { trial, brief, draft, onChange } = props;
  const [isReplaying, setReplaying] = useState(false);
  const [spoilt, setSpoilt] = useState(0);
  const sending = useSending(props, () => draft.watched ?? {});
  const first = draft.watched?.A;
  const onEnd = (log: PanelWatch): void => {
    setReplaying(false);
    // Whoever chose to see it again is not failed by a machine that stuttered.
    if (first) onChange({ replayed: true, watched: { A: together(first, log) } });
    else if (shareWatched(log, brief.strip) === 1) onChange({ watched: { A: log } });
    else setSpoilt(spoilt + 1);
  };
  const offer = (
    <>
      <NextStep>Last step: see it again if you like, then send.</NextStep>
      <button type="button" className="button encore" onClick={() => setReplaying(true)}>
        <RotateCcw />
        Watch it again
      </button>
    </>
  );
  return (
    <main className="review replay">
      <h1 className="visually-hidden">Blind review</h1>
      {first && !isReplaying ? (
        <AnswerForm {...props} sending={sending} isLocked={false} lastStep={offer} />
      ) : (
        <>
          <OnePass
            key={spoilt}
            src={trial.strip()}
            strip={brief.strip}
            autoPlay={isReplaying}
            onEnd={onEnd}
          />
          {!first && spoilt > 0 && (
            <Notice tone="caution">Some of it was skipped or out of sight, so that did not count.</Notice>
          )}
        </>
      )}
    </main>
  );
}

function together(first: PanelWatch, second: PanelWatch): PanelWatch {
  return {
    frames_covered: first.frames_covered,
    frames_shown: first.frames_shown + second.frames_shown,
    frames_dropped: first.frames_dropped + second.frames_dropped,
  };
}
