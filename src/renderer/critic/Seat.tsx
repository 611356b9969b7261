import { CircleCheck } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useState } from 'react';
import type { Brief } from '../../common/api.ts';
import { useDraft } from './draft.ts';
import { Greeting } from './Greeting.tsx';
import { Review } from './Review.tsx';
import type { Failure, Trial } from './trial.ts';
import { Waiting } from './Waiting.tsx';

interface SeatProps {
  trial: Trial;
  name: string | null;
  /** Unset for the last trial of a sitting. */
  onNext?: () => void;
}

export function Seat(props: SeatProps): ReactElement {
  const [brief, setBrief] = useState<Brief | Failure | null>(null);
  const { trial } = props;
  const load = useCallback((): void => void trial.brief().then(setBrief), [trial]);
  useEffect(load, [load]);
  if (!brief || 'error' in brief) return <Waiting failure={brief} onRetry={load} />;
  return <OpenSeat {...props} brief={brief} onAnswered={(verdict) => setBrief({ ...brief, verdict })} />;
}

interface OpenSeatProps extends SeatProps {
  brief: Brief;
  onAnswered: (verdict: string) => void;
}

function OpenSeat({ trial, name, onNext, brief, onAnswered }: OpenSeatProps): ReactElement {
  const [draft, change] = useDraft(brief, name);
  if (draft.corrects !== brief.verdict) {
    return (
      <main className="note">
        <CircleCheck />
        {trial.afterword ?? (
          <>
            <h1>Thank you. Your verdict is saved.</h1>
            <p className="quiet">
              It is kept exactly as you sent it. Until the round closes, you can send a correction.
            </p>
          </>
        )}
        {onNext && (
          <button type="button" className="button primary" onClick={onNext}>
            Next
          </button>
        )}
        <button type="button" className="button" onClick={() => change({ corrects: brief.verdict })}>
          Correct my answers
        </button>
      </main>
    );
  }
  if (draft.name === undefined) return <Greeting brief={brief} onName={(name) => change({ name })} />;
  return <Review trial={trial} brief={brief} draft={draft} onChange={change} onAnswered={onAnswered} />;
}
