import type { RoundStatus } from './api.ts';

export function isUnfinished({ state }: RoundStatus): boolean {
  return state === 'open' || state === 'closing';
}
