import { type ReactElement, useState } from 'react';
import { Seat } from './Seat.tsx';
import { Steps } from './Steps.tsx';
import { recall, remember } from './storage.ts';
import { Thanks } from './Thanks.tsx';
import type { Trial } from './trial.ts';
import { isSettled, useSitting } from './useSitting.ts';
import { Waiting } from './Waiting.tsx';

interface SittingProps {
  /** The same array at every render. */
  trials: Trial[];
  /** The critic's name, where a roster gave it. */
  name: string | null;
}

/** Takes one critic through all that their link or packet holds. */
export function Sitting({ trials, name }: SittingProps): ReactElement {
  const progress = useSitting(trials);
  const nameKey = `draft/${trials[0]?.sitting}/name`;
  const [greeted, setGreeted] = useState(() => recall<string>(nameKey));
  const { current, replies } = progress;
  const [trial, reply] = current === null ? [] : [trials[current], replies[current]];
  if (current === null || !trial || !reply) return <Waiting failure={null} />;

  const hasMore = replies.some((each, index) => index !== current && !isSettled(each));
  const onNext = hasMore ? () => progress.seek(current + 1) : undefined;
  const greet = (given: string): void => {
    setGreeted(given);
    if (trials.length > 1) remember(nameKey, given);
  };
  return (
    <>
      {trials.length > 1 && <Steps current={current} replies={replies} onShow={progress.show} />}
      {'error' in reply ? (
        <Waiting failure={reply} onRetry={() => progress.show(current)} onSkip={onNext} />
      ) : (
        <Seat
          key={current}
          trial={trial}
          brief={reply}
          rosterName={name}
          greeted={greeted}
          thanks={<Thanks afterword={trial.afterword} replies={replies} onNext={onNext} />}
          onGreeted={greet}
          onAnswered={(verdict) => progress.noteAnswer(current, verdict)}
        />
      )}
    </>
  );
}
