import type { Measured } from '../finding.ts';
import { judged } from '../finding.ts';
import type { Verdicts } from './types.ts';

/** As in the ledger, a majority is of the seats: an empty one never helps a take. */
export function byMajority({ round, seats }: Verdicts, votes: number, what: string): Measured {
  const needed = Math.floor(seats / 2) + 1;
  return {
    ...judged((100 * votes) / seats, { min: (100 * needed) / seats }),
    summary: `${votes} of ${seats} ${seats === 1 ? 'seat' : 'seats'} ${what}.`,
    details: { round, seats, votes },
  };
}
