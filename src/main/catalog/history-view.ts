// What a ledger says about a lot's takes.
import type { LedgerEntry } from '../../common/decision.ts';
import type { EntrySummary } from '../../common/lot.ts';
import { explainReasons } from '../../common/review/index.ts';
import { fieldText, roundOfEntry, type TakeOf } from '../lots/index.ts';
import { lackedFootage } from '../results/index.ts';

export function summariseEntries(
  entries: LedgerEntry[],
  takeOf: TakeOf,
  isFromBatch: boolean,
): EntrySummary[] {
  const ids = new Map(entries.map(({ input, id }) => [input.revision as string | null, id]));
  return entries.map((entry) => {
    const { id, sequence, input, decision } = entry;
    return {
      id,
      sequence,
      revision: input.revision,
      parent: ids.get(input.parent) ?? null,
      take: takeOf(entry),
      round: roundOfEntry(entry),
      status: decision.status,
      reasons: explainReasons(decision, { lackedFootage: lackedFootage(entry) }),
      gap: fieldText(input.critic.gap),
      failed_tests: input.measured_tests.filter(({ status }) => status === 'fail').map(({ name }) => name),
      is_from_batch: isFromBatch,
    };
  });
}

/** The entry that each take stands on: its last that claims motion or, with none, its last. */
export function takeStanding(entries: LedgerEntry[], takeOf: TakeOf): Map<string | null, LedgerEntry> {
  return new Map([...entries, ...entries.filter(claimsMotion)].map((entry) => [takeOf(entry), entry]));
}

/** Unlike the ledger's own selection, this passes over an approval of stills and one that was overturned. */
export function currentTake(entries: LedgerEntry[], takeOf: TakeOf): string | null {
  const standing = [...takeStanding(entries, takeOf)].filter(
    ([take, entry]) => take !== null && claimsMotion(entry) && entry.decision.status === 'accepted',
  );
  return standing.sort(([, a], [, b]) => entries.indexOf(a) - entries.indexOf(b)).at(-1)?.[0] ?? null;
}

function claimsMotion({ input }: LedgerEntry): boolean {
  return input.claims.includes('motion');
}
