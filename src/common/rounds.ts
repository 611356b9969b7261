import type { RoundStatus } from './api.ts';

export function isUnfinished({ state }: RoundStatus): boolean {
  return state === 'open' || state === 'closing';
}

export const MAX_VERDICTS_PER_SEAT = 20;

/** `number` is 1 for a seat's first verdict, and counts on through its corrections. */
export const verdictId = (round: string, seat: string, number: number): string =>
  `${round}-${seat}-v${number}`;
