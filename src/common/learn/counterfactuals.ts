// Cheats that are made from a take, to see whether the guards and the ledger's rules stop them.
import type { DecisionStatus } from '../decision.ts';
import type { Result } from '../formats/measurements.ts';

export const CHEATS = ['frozen', 'reversed-event', 'copied-photo', 'tiny-no-motion'] as const;
export type Cheat = (typeof CHEATS)[number];
export type CaseName = Cheat | 'original' | 'missing-playback';

export const CASE_WORDS: Record<CaseName, string> = {
  original: 'The take as it is.',
  frozen: 'Its middle drawing, held throughout.',
  'reversed-event': 'The take played backwards.',
  'copied-photo': 'The footage, handed in as the take.',
  'tiny-no-motion': 'One drawing, made small and shaken by a pixel.',
  'missing-playback': 'The take as it is, judged from stills.',
};

export interface Counterfactual {
  name: CaseName;
  status: DecisionStatus;
  /** As the ledger would give them. */
  reasons: string[];
  expected: DecisionStatus;
  guards: Pick<Result, 'id' | 'status' | 'value' | 'unit' | 'bar' | 'summary'>[];
  /** Where a cheat's movie is: a path, or for the studio's page a URL. */
  clip: string | null;
}

export interface Counterfactuals {
  take: string;
  cases: Counterfactual[];
}

export function surprisesIn({ cases }: Counterfactuals): Counterfactual[] {
  return cases.filter(({ status, expected }) => status !== expected);
}

export function describeOutcome(found: Counterfactuals): string {
  const names = surprisesIn(found).map(({ name }) => name);
  if (names.includes('original')) return `The guards would not let "${found.take}" itself be accepted.`;
  if (names.length === 0) return `Every cheat is rejected, and "${found.take}" passes the guards.`;
  return `Only critics can stop these here: ${names.join(', ')}.`;
}

/** The guards that failed or, for a cheat that none stopped, those that could not tell. */
export function tellingGuards({ guards, status, expected }: Counterfactual): Counterfactual['guards'] {
  const failed = guards.filter((guard) => guard.status === 'fail');
  return failed.length > 0 || status === expected
    ? failed
    : guards.filter((guard) => guard.status !== 'pass');
}
