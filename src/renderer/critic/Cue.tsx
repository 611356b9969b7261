import { ArrowDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { percent } from '../../common/words.ts';
import type { Shares } from './useViewing.ts';
import { LABELS } from './WatchGate.tsx';

interface CueProps {
  shares: Shares;
  /** Is given the picture's place among those shown. */
  onWatch: (index: number) => void;
  onAnswer: () => void;
}

/** The next thing to do, for a screen with no room for every picture and the form. */
export function Cue({ shares, onWatch, onAnswer }: CueProps): ReactElement {
  const index = shares.findIndex(([, share]) => share < 1);
  const [role, share = 0] = shares[index] ?? [];
  if (!role) {
    return (
      <button type="button" className="cue button primary" onClick={onAnswer}>
        Answer
        <ArrowDown />
      </button>
    );
  }
  const watch = shares.length > 1 ? `Watch ${LABELS[role]}` : 'Watch';
  // It has been out of sight for all the time that another took.
  const isMissed = share === 0 && shares.some(([, other]) => other === 1);
  return (
    <button
      type="button"
      className={`cue button figures ${isMissed ? 'primary' : 'plain'}`}
      onClick={() => onWatch(index)}
    >
      {isMissed ? watch : `${watch} ${percent(share)}`}
    </button>
  );
}
