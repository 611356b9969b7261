// What a ledger says about a lot's takes.
import { basename, join } from 'node:path';
import type { LedgerEntry } from '../../common/decision.ts';
import type { EntrySummary } from '../../common/lot.ts';
import { explainReasons } from '../../common/review/index.ts';
import { readLedger } from '../ledger/index.ts';
import {
  BATCH_LEDGER_FILE,
  fieldText,
  type Lot,
  ownBatchFolderOf,
  reach,
  roundOfEntry,
  type TakeOf,
} from '../lots/index.ts';
import { lackedFootage } from '../results/index.ts';

/** A first-wave subject's earlier decisions, which are lines of its batch's ledger. */
export async function batchEntries(lot: Lot): Promise<LedgerEntry[]> {
  const folder = await ownBatchFolderOf(lot);
  const path = folder && (await reach(lot, join(folder, '../..'), BATCH_LEDGER_FILE));
  if (!path) return [];
  const { entries } = await readLedger(path);
  return entries.filter(({ input }) =>
    input.after_refs.some((ref) => ref.includes(`subjects/${basename(folder)}/`)),
  );
}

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
