import { type ReactElement, useCallback, useEffect, useState } from 'react';
import type { SittingPlan } from '../../common/api.ts';
import { Threshold } from './doors/Threshold.tsx';
import { Sitting } from './Sitting.tsx';
import { ask, post, type Reach, servedTrial } from './server.ts';
import type { Failure } from './trial.ts';
import { Waiting } from './Waiting.tsx';

interface ServedProps extends Reach {
  /** What every request's path starts with, relative to the page. */
  base: string;
}

/** The critic's page as a studio serves it. */
export function Served({ base, ...reach }: ServedProps): ReactElement {
  const [plan, setPlan] = useState<SittingPlan | Failure | null>(null);
  const load = useCallback((): void => void ask<SittingPlan>(`${base}sitting`).then(setPlan), [base]);
  useEffect(load, [load]);
  if (!plan || 'error' in plan) return <Waiting failure={plan} onRetry={load} />;
  if (plan.unclaimed)
    return <Threshold plan={plan} onStart={() => void post<SittingPlan>(`${base}claim`).then(setPlan)} />;
  return <Admitted plan={plan} base={base} {...reach} />;
}

function Admitted({ plan, base, ...reach }: ServedProps & { plan: SittingPlan }): ReactElement {
  const [trials] = useState(() => plan.trials.map(({ path }) => servedTrial(base, path, reach)));
  return <Sitting name={plan.name} trials={trials} />;
}
