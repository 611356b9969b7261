import { ArrowDown, Check, Eye } from 'lucide-react';
import type { ReactElement } from 'react';
import type { BlindRole } from '../../common/review/watch.ts';
import { listed } from '../../common/words.ts';
import { Meter } from '../ui/Meter.tsx';
import type { Shares } from './useViewing.ts';

export const LABELS: Record<BlindRole, string> = { A: 'A', B: 'B', source: 'Source' };
/** A picture that is shown alone needs no letter. */
export const LONE_LABELS: typeof LABELS = { ...LABELS, A: 'The shot' };

export function labelsFor(shares: Shares): typeof LABELS {
  return shares.length === 1 ? LONE_LABELS : LABELS;
}

/** Says what is left to watch before the questions unlock. */
export function WatchGate({ shares }: { shares: Shares }): ReactElement {
  const unwatched = shares
    .filter(([, share]) => share < 1)
    .map(([role]) => (role === 'source' ? 'the source' : shares.length === 1 ? 'it' : role));
  const isOpen = unwatched.length === 0;
  return (
    <div className="gate" data-open={isOpen}>
      <p role="status">
        {isOpen ? <Check /> : <Eye />}
        {isOpen
          ? 'Watched. Answer when you are ready.'
          : `Watch ${listed(unwatched)} right through to unlock the questions.`}
      </p>
      {!isOpen &&
        shares.map(([role, share]) => <Meter key={role} label={labelsFor(shares)[role]} share={share} />)}
    </div>
  );
}

/** The same in a word: which picture to watch next, and then the way to the questions. */
export function Cue({ shares, onAnswer }: { shares: Shares; onAnswer: () => void }): ReactElement {
  const [role, share = 0] = shares.find(([, each]) => each < 1) ?? [];
  return role ? (
    <span className="cue figures" aria-hidden>
      Watch {shares.length > 1 && LABELS[role]} {Math.round(share * 100)}%
    </span>
  ) : (
    <button type="button" className="cue button primary" onClick={onAnswer}>
      Answer
      <ArrowDown />
    </button>
  );
}
