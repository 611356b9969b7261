import type { LedgerEntry } from '../../../common/decision.ts';

/**
 * The acceptances that a later entry took back: by not accepting the same take, or by rejecting its source. A look
 * at stills that merely left a question open takes nothing back.
 */
export function overturnedIn(entries: LedgerEntry[]): LedgerEntry[] {
  const doubted = new Set<string>();
  const rejectedSources = new Set<string>();
  const overturned: LedgerEntry[] = [];
  for (const entry of entries.toReversed()) {
    const { action, after_refs, source, claims, critic } = entry.input;
    const { status } = entry.decision;
    // Another tool lists shared files beside the take, so the whole list names it.
    const take = after_refs.toSorted().join('\n');
    if (action.type === 'reject_source') rejectedSources.add(source.identity);
    else if (status === 'accepted') {
      if (doubted.has(take) || rejectedSources.has(source.identity)) overturned.push(entry);
    } else if (status === 'rejected' || claims.includes('motion') || critic.verdict === 'bar_not_met')
      doubted.add(take);
  }
  return overturned;
}
