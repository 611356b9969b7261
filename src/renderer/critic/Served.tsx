import { EyeOff } from 'lucide-react';
import { type ReactElement, type ReactNode, useCallback, useEffect, useState } from 'react';
import type { SittingPlan } from '../../common/review/index.ts';
import { counted } from '../../common/words.ts';
import { Sitting } from './Sitting.tsx';
import { type Failure, type Reach, replyTo, servedTrial, sittingApi } from './server.ts';
import { Waiting } from './Waiting.tsx';

interface ServedProps extends Reach {
  /** What every request's path starts with, relative to the page. */
  base: string;
  /** What to do once everything is answered. */
  onward?: ReactNode;
}

/** The critic's page as a studio serves it. */
export function Served({ base, ...reach }: ServedProps): ReactElement {
  const [plan, setPlan] = useState<SittingPlan | Failure | null>(null);
  const load = useCallback((): void => void replyTo(sittingApi(base).sitting.$get()).then(setPlan), [base]);
  useEffect(load, [load]);
  if (!plan || 'error' in plan) return <Waiting failure={plan} onRetry={load} />;
  if (plan.unclaimed)
    return (
      <Threshold plan={plan} onStart={() => void replyTo(sittingApi(base).claim.$post()).then(setPlan)} />
    );
  return <Admitted plan={plan} base={base} {...reach} />;
}

function Admitted({ plan, base, onward, ...reach }: ServedProps & { plan: SittingPlan }): ReactElement {
  const [trials] = useState(() => plan.trials.map((_, index) => servedTrial(base, index, reach)));
  return <Sitting name={plan.name} trials={trials} onward={onward} />;
}

/** A link is claimed by a tap and not by being opened, since chat apps and mail filters open links too. */
function Threshold({ plan, onStart }: { plan: SittingPlan; onStart: () => void }): ReactElement {
  const { length } = plan.trials;
  return (
    <main className="note">
      <EyeOff />
      <h1>
        You are invited to{' '}
        {plan.is_ranking
          ? `compare ${length} pairs`
          : `review ${length === 1 ? 'a shot' : counted(length, 'shot')}`}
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
