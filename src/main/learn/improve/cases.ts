// The ledgers under a folder that can serve as evidence, and their entries as one family tree.

import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { LedgerEntry, StoredInput } from '../../../common/decision.ts';
import type { Witness } from '../../../common/formats/improvement.ts';
import type { Survey } from '../../../common/learn/index.ts';
import { Refusal } from '../../../common/refusal.ts';
import { counted } from '../../../common/words.ts';
import type { Work } from '../../../common/work.ts';
import { eachReported } from '../../../common/work.ts';
import { Inspection, inspectLot, lotKey } from '../../catalog/index.ts';
import { describeFault, readAnchoredHistory } from '../../lots/index.ts';
import { canonicalJson, portablePath, sha256 } from '../../system/index.ts';
import { findLedgers, isMadeUp, readMaterial } from '../material.ts';

export interface Case extends LedgerEntry {
  lot: string;
  children: Case[];
}

interface Ledger {
  /** The lot's path from the folder, with forward slashes. */
  name: string;
  isBatch: boolean;
  entries: LedgerEntry[];
}

export interface Ledgers extends Pick<Survey, 'left_out' | 'lot_keys'> {
  sound: Ledger[];
  /** The folders that hold real lots, and so a sweatbox.json each. */
  policyFolders: string[];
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

export function witnessOf({ lot, input, id }: Case): Omit<Witness, 'note'> {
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

/** The ledgers under a folder that can serve as evidence, and why the others cannot. */
export async function readLedgers(folder: string, work: Work): Promise<Ledgers> {
  const { lots: paths, bare } = await findLedgers(folder);
  if (paths.includes(folder))
    throw new Refusal(
      `${folder} is one lot, and a fault must be seen in two. Name the folder that holds it.`,
    );

  bare.delete(folder);
  const found: Ledgers = { sound: [], policyFolders: [], left_out: [], lot_keys: {} };
  const all = [...paths, ...bare.keys()];
  for (const path of eachReported(all, 'Reading the ledgers', work)) {
    const name = portablePath(folder, path);
    const leaveOut = (kind: 'synthetic' | 'faulty', reason: string): number =>
      found.left_out.push({ lot: name, kind, reason });
    const bareLot = bare.get(path);
    const inspection = bareLot ? new Inspection(bareLot) : await inspectLot(path);
    const { lot } = inspection;
    if (!bareLot) found.lot_keys[name] = lotKey(path);
    // An unreadable take is no fault of the ledger's, so its problems are kept apart.
    const material = await readMaterial(new Inspection(lot));
    if (lot.item.synthetic || material.isDemo) {
      leaveOut('synthetic', 'It is synthetic.');
      continue;
    }
    found.policyFolders.push(dirname(path));
    const history = await inspection.attempt(readAnchoredHistory(lot));
    if (history?.fault) inspection.problems.add(describeFault(lot, history.fault));
    if (!history || inspection.problems.size > 0) {
      leaveOut('faulty', [...inspection.problems].join(' '));
      continue;
    }
    const entries = history.entries.filter((entry) => !isMadeUp(entry, material));
    const madeUp = history.entries.length - entries.length;
    if (madeUp > 0)
      leaveOut(
        'synthetic',
        `${counted(madeUp, 'entry of it cites', 'entries of it cite')} something synthetic.`,
      );
    found.sound.push({ name, isBatch: lot.item.kind === 'batch', entries });
  }
  return { ...found, policyFolders: [...new Set(found.policyFolders)].sort() };
}
