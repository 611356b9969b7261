import { Check, Eye } from 'lucide-react';
import type { ReactElement } from 'react';
import type { BlindRole } from '../../common/review/watch.ts';
import { listed } from '../../common/words.ts';
import { Meter } from '../ui/Meter.tsx';
import type { Shares } from './useViewing.ts';

export const LABELS: Record<BlindRole, string> = { A: 'A', B: 'B', source: 'Source' };
/** A picture that is shown alone needs no letter. */
export const LONE_LABELS: typeof LABELS = { ...LABELS, A: 'The shot' };

/** Says what is left to watch before the questions unlock. */
export function WatchGate({ shares }: { shares: Shares }): ReactElement {
  const unwatched = shares
    .filter(([, share]) => share < 1)
    .map(([role]) => (role === 'source' ? 'the source' : shares.length === 1 ? 'it' : role));
  const labels = shares.length === 1 ? LONE_LABELS : LABELS;
  const isOpen = unwatched.length === 0;
  return (
    <div className="gate" data-open={isOpen}>
      <p role="status">
        {isOpen ? <Check /> : <Eye />}
        {isOpen
          ? 'Watched. Answer when you are ready.'
          : `Watch ${listed(unwatched)} right through to unlock the questions.`}
      </p>
      {!isOpen && shares.map(([role, share]) => <Meter key={role} label={labels[role]} share={share} />)}
    </div>
  );
}
