import { EyeOff } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SittingPlan } from '../../../common/api.ts';
import { counted } from '../../../common/words.ts';

/** A link is claimed by a tap and not by being opened, since chat apps and mail filters open links too. */
export function Threshold({ plan, onStart }: { plan: SittingPlan; onStart: () => void }): ReactElement {
  return (
    <main className="note">
      <EyeOff />
      <h1>
        You are invited to review {plan.trials.length === 1 ? 'a shot' : counted(plan.trials.length, 'shot')}
      </h1>
      <p className="quiet">
        {plan.name && (
          <>
            This link is for <bdi>{plan.name}</bdi>.{' '}
          </>
        )}
        Once you begin, it works in this browser and no other. If it has opened inside a chat app, you may
        want to move it to your usual browser first.
      </p>
      <button type="button" className="button primary" onClick={onStart}>
        Begin
      </button>
    </main>
  );
}
