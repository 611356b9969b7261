// The entries of many ledgers as one family tree, in which each counts once. Pure.
import { isDeepStrictEqual } from 'node:util';
import type { LedgerEntry, StoredInput } from '../../../common/decision.ts';
import type { Witness } from '../../../common/formats/improvement.ts';
import { canonicalJson } from '../../ledger/index.ts';
import { sha256 } from '../../system/hash.ts';
import type { Ledger } from './ledgers.ts';

export interface Case extends LedgerEntry {
  lot: string;
  children: Case[];
}

/** A copy has another id when it follows other lines, so entries are told apart by their inputs. */
export function casesOf(ledgers: Ledger[]): Case[] {
  const cases = new Map<string, Case>();
  // What a batch shares with a subject's own lot is the subject's.
  for (const { name, entries } of ledgers.toSorted((a, b) => Number(a.isBatch) - Number(b.isBatch))) {
    const byRevision = new Map<string | null, Case>();
    for (const entry of entries) {
      const key = sha256(canonicalJson(entry.input));
      const known = cases.get(key);
      const own = known ?? { ...entry, lot: name, children: [] };
      if (!known) byRevision.get(entry.input.parent)?.children.push(own);
      cases.set(key, own);
      byRevision.set(entry.input.revision, own);
    }
  }
  return [...cases.values()];
}

export function whereIs({ lot, input, id }: Case): Omit<Witness, 'note'> {
  return { lot, revision: input.revision, entry: id };
}

export function countLots(cases: Case[]): number {
  return new Set(cases.map(({ lot }) => lot)).size;
}

/** Each lot's latest, then each one's next latest, so that a list that is cut short still has every lot. */
export function lotsInTurn<T extends { lot: string }>(items: T[]): T[] {
  const byLot = Map.groupBy(items.toReversed(), ({ lot }) => lot);
  const turns = [...byLot.values()].toReversed().flatMap((own) => own.map((item, turn) => ({ item, turn })));
  return turns.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

/** The children that are new work, and not the same take judged again or a corrected record. */
export function repairsOf({ input, children }: Case): Case[] {
  return children.filter(
    (child) => child.input.action.type !== 'reject_source' && !isSameTake(input, child.input),
  );
}

/** The last entry about this one's take, which may have overturned it. */
export function lastWordOn(first: Case): Case {
  const next = ({ input, children }: Case): Case | undefined =>
    children.findLast((child) => isSameTake(input, child.input));
  let last = first;
  for (let later = next(last); later; later = next(last)) last = later;
  return last;
}

/** A path with no hash may have been drawn over, so there the sign is the same figures from the same evidence. */
function isSameTake(parent: StoredInput, child: StoredInput): boolean {
  if (parent.after_refs.every((ref) => ref.includes('#sha256=')))
    return isDeepStrictEqual(parent.after_refs, child.after_refs);
  const evidence = new Set(child.evidence_refs);
  return (
    parent.measured_tests.some(({ value }) => value !== undefined) &&
    isDeepStrictEqual(parent.measured_tests, child.measured_tests) &&
    parent.evidence_refs.every((ref) => evidence.has(ref))
  );
}
