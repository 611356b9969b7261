import type { LedgerEntry } from '../../../common/decision.ts';
import type { Advice } from '../../../common/formats/policy.ts';
import type { Lot } from '../../lots/lot.ts';
import { readPolicy } from '../../lots/policy.ts';
import { failuresOf } from './faults.ts';
import { reportedPasses } from './reported.ts';

/** The studio's advice on what a round found wrong with its take, and on what other tools report of it. */
export async function adviceAfter(lot: Lot, take: string, { input }: LedgerEntry): Promise<Advice[]> {
  const { advice } = await readPolicy(lot);
  const failures = failuresOf(input);
  const reported = await reportedPasses(
    lot,
    take,
    advice.map(({ fault }) => fault),
  );
  return advice.filter(({ fault }) => failures.includes(fault) || reported.get(fault) === false);
}
