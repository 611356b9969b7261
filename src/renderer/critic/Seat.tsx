import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Brief } from '../../common/api.ts';
import { Downloaded } from './Downloaded.tsx';
import { useDraft } from './draft.ts';
import { Greeting } from './Greeting.tsx';
import { Review } from './Review.tsx';
import type { Trial } from './trial.ts';
import { Replay } from './viewings/Replay.tsx';
import { Stills } from './viewings/Stills.tsx';

const VIEWINGS = { loop: Review, once: Replay, stills: Stills };

interface SeatProps {
  trial: Trial;
  brief: Brief;
  /** The name that the verdict must give, if any. */
  rosterName: string | null;
  /** The name under which the critic was greeted at an earlier trial, if they were. */
  greeted: string | null;
  /** Shown once the seat is answered. */
  thanks: ReactElement;
  onGreeted: (name: string) => void;
  onAnswered: (verdict: string) => void;
}

export function Seat({
  trial,
  brief,
  rosterName,
  greeted,
  thanks,
  onGreeted,
  onAnswered,
}: SeatProps): ReactElement {
  const { draft, change, beginCorrection, dropCorrection } = useDraft(brief, greeted, trial);
  const Viewing = VIEWINGS[brief.strip.viewing ?? 'loop'];
  if (draft.corrects !== brief.verdict || (brief.verdict && brief.is_final)) {
    return (
      <main className="note">
        <CircleCheck />
        {thanks}
        {!brief.is_final && (
          <button type="button" className="button" onClick={beginCorrection}>
            Correct my answers
          </button>
        )}
      </main>
    );
  }
  const greet = (name: string): void => {
    change({ name });
    onGreeted(name);
  };
  if (draft.name === undefined)
    return <Greeting trial={trial} brief={brief} name={rosterName} onName={greet} />;
  return (
    <Downloaded trial={trial}>
      {(ready) => (
        <Viewing
          trial={ready}
          brief={brief}
          draft={{ ...draft, name: rosterName ?? draft.name }}
          isNameFixed={rosterName !== null}
          onChange={change}
          onDropCorrection={dropCorrection}
          onAnswered={onAnswered}
        />
      )}
    </Downloaded>
  );
}
