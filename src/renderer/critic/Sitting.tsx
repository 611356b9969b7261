import { type ReactElement, useState } from 'react';
import { Seat } from './Seat.tsx';
import type { Trial } from './trial.ts';

interface SittingProps {
  trials: Trial[];
  /** The critic's name, where a roster gave it. */
  name: string | null;
}

/** Takes one critic through all that their link or packet holds. */
export function Sitting({ trials, name }: SittingProps): ReactElement {
  const [current, setCurrent] = useState(0);
  const onNext = current + 1 < trials.length ? () => setCurrent(current + 1) : undefined;
  return <Seat key={current} trial={trials[current] as Trial} name={name} onNext={onNext} />;
}
