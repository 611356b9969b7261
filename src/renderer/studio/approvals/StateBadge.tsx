import { CircleDashed, EyeOff, Hourglass, type LucideIcon, Reply, Stamp, Users } from 'lucide-react';
import type { ReactElement } from 'react';
import { type CutTake, describeStanding } from '../../../common/cut.ts';
import './approvals.css';

const LOOKS: Record<CutTake['state'], [LucideIcon, string]> = {
  approved: [Stamp, 'approved'],
  accepted: [Users, 'good'],
  changes_asked: [Reply, 'caution'],
  in_progress: [Hourglass, 'quiet'],
  in_round: [EyeOff, 'open'],
  no_take: [CircleDashed, 'quiet'],
};

/** How a take stands. A person's approval is a filled stamp, which a panel's acceptance never is. */
export function StateBadge({ standing }: { standing: Pick<CutTake, 'state' | 'by'> }): ReactElement {
  const [Icon, tone] = LOOKS[standing.state];
  return (
    <span className={`status take-state ${tone}`}>
      <Icon />
      <span>{describeStanding(standing)}</span>
    </span>
  );
}
