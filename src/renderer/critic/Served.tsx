import { type ReactElement, useEffect, useState } from 'react';
import type { SittingPlan } from '../../common/api.ts';
import { Sitting } from './Sitting.tsx';
import { fetchSitting, servedTrial } from './server.ts';
import type { Failure } from './trial.ts';
import { Waiting } from './Waiting.tsx';

/** The critic's page as a studio serves it. */
export function Served(): ReactElement {
  const [plan, setPlan] = useState<SittingPlan | Failure | null>(null);
  const load = (): void => void fetchSitting().then(setPlan);
  useEffect(load, []);
  if (!plan || 'error' in plan) return <Waiting failure={plan} onRetry={load} />;
  return <Sitting name={plan.name} trials={plan.trials.map(({ path }) => servedTrial(path))} />;
}
