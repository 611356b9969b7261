import { RotateCcw } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import type { PanelWatch } from '../../../common/formats/verdict.ts';
import { shareWatched, type Viewing } from '../../../common/review/watch.ts';
import { Notice } from '../../ui/Notice.tsx';
import { AnswerForm, NextStep } from '../AnswerForm.tsx';
import { draftKey } from '../draft.ts';
import { forget, recall, remember } from '../storage.ts';
import { type ReviewProps, useSending } from '../useSending.ts';
import { OnePass } from './OnePass.tsx';
import './viewings.css';

/** The first viewing so far. It is saved at every frame, so that a reload carries it on and does not repeat it. */
interface Begun {
  starts: number;
  log: PanelWatch;
}

const NOT_BEGUN: Begun = { starts: 0, log: { frames_covered: 0, frames_shown: 0, frames_dropped: 0 } };

/** One viewing, then the questions with the picture gone, then a chance to see it again. */
export function Replay(props: ReviewProps): ReactElement {
  const { trial, brief, draft, onChange } = props;
  const [isReplaying, setReplaying] = useState(false);
  const key = `${draftKey(trial, brief)}/viewing`;
  const saved = (): Begun => recall<Begun>(key) ?? NOT_BEGUN;
  const [earlier, setEarlier] = useState(saved);
  const sending = useSending(props, () => draft.watched ?? {});
  const first = draft.watched?.A;
  const onStart = (): void => remember(key, { ...saved(), starts: earlier.starts + 1 });
  const onProgress = ({ covered, log }: Viewing): void => {
    const unseen = covered.indexOf(0);
    const frames_covered = unseen < 0 ? covered.length : unseen;
    remember(key, { starts: earlier.starts + 1, log: { ...together(earlier.log, log), frames_covered } });
  };
  const onFirstEnd = (): void => {
    const begun = saved();
    if (shareWatched(begun.log, brief.strip) < 1) setEarlier(begun);
    else onChange({ watched: { A: begun.log }, interruptions: earlier.starts });
  };
  // Not before the draft is saved with the whole log, or a reload in between would find neither.
  useEffect(() => {
    if (first) forget(key);
  }, [first, key]);
  // Whoever chose to see it again is not failed by a machine that stuttered.
  const onSecondEnd = (log: PanelWatch): void => {
    setReplaying(false);
    onChange({ replayed: true, watched: { A: together(first ?? log, log) } });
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
            key={earlier.starts}
            src={trial.strip()}
            strip={brief.strip}
            autoPlay={isReplaying}
            {...(first
              ? { onEnd: onSecondEnd }
              : { seen: earlier.log.frames_covered, onStart, onProgress, onEnd: onFirstEnd })}
          />
          {!first && earlier.starts > 0 && (
            <Notice tone="caution">
              Your viewing was interrupted. It carries on from the first frame that you missed.
            </Notice>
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
