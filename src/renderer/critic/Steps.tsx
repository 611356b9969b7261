import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { isOver, isSettled, type Progress } from './useSitting.ts';

interface StepsProps {
  current: number;
  replies: Progress['replies'];
  onShow: (index: number) => void;
}

/** Where the critic is, with a way to the shots that they have already reached. */
export function Steps({ current, replies, onShow }: StepsProps): ReactElement {
  const earlier = replies.findLastIndex((reply, index) => index < current && reply && !isOver(reply));
  const later = replies.findIndex((reply, index) => index > current && reply && !isOver(reply));
  const step = (label: string, to: number, icon: ReactElement): ReactElement => (
    <button
      type="button"
      className="button plain icon"
      aria-label={label}
      disabled={to < 0}
      onClick={() => onShow(to)}
    >
      {icon}
    </button>
  );
  return (
    <nav className="steps" aria-label="Your shots">
      {step('Earlier shot', earlier, <ChevronLeft />)}
      <span className="figures" role="status">
        {current + 1} of {replies.length}
      </span>
      <progress aria-label="Shots done" value={replies.filter(isSettled).length} max={replies.length} />
      {step('Later shot', later, <ChevronRight />)}
    </nav>
  );
}
